#include "physics/boundaries/obstacles.hpp"

#include <numeric>

#include "geometry/bounds.hpp"
#include "geometry/revolution.hpp"
#include "model/fixtures.hpp"
#include "model/materials.hpp"
#include "physics/boundaries/approach.hpp"

namespace carom {
namespace {

constexpr double cells_an_obstacle = 8;
constexpr double most_listings_an_obstacle = 64;

}  // namespace

Obstacles::Obstacles(const Snapshot& state) {
    if (state.obstacles.empty()) return;
    auto index = std::make_shared<Index>();
    index->space = Space(state);
    for (const Obstacle& obstacle : state.obstacles) {
        index->shapes.push_back(posed_shape(obstacle, index->shapes.size(), index->space));
        const PosedShape& posed = index->shapes.back();
        index->poses.push_back({posed.rotation, posed.center});
        // Empty bounds keep a gate that has gone out of the grid, while it keeps its number.
        index->bounds.push_back(is_gone(obstacle, state.time) ? geometry::empty_box
                                                              : posed.bounds());
        if (will_move(obstacle, state.time)) index->sweep_last(Motion::of(obstacle));
        index->materials.push_back(material_number(state.materials, obstacle.material, "obstacle"));
    }
    index->choose_grid();
    index->list();
    index_ = std::move(index);
}

void Obstacles::Index::sweep_last(const Motion& motion) {
    const PosedShape& posed = shapes.back();
    const auto [low, high] = revolution_of(posed, motion.spin).bounds;
    if (motion.velocity == Vec3{0}) {
        // It may start at either end of its swing.
        const Vec3 swing = 2.0 * magnitudes(motion.shake);
        bounds.back() = {low - swing, high + swing};
        return;
    }
    sliders.push_back(
        {static_cast<std::uint32_t>(shapes.size() - 1), {low - posed.center, high - posed.center}});
    bounds.back() = geometry::empty_box;
}

void Obstacles::Index::choose_grid() {
    Region region{space.high(), space.low};
    for (const geometry::Box& box : bounds) region = spanning(region, {box.low, box.high});
    if (std::ranges::all_of(bounds, geometry::is_empty)) region = {space.low, space.high()};
    region = {max(region.low, space.low), min(region.high, space.high())};
    const auto count = static_cast<double>(shapes.size());
    // Many large obstacles would each fill a fine grid.
    for (double cells = cells_an_obstacle * count;; cells /= 2) {
        grid.emplace(space, region,
                     Vec3{largest_part(space.extent()) / (cells_an_obstacle * count)},
                     std::max(cells, 1.0));
        double listings = 0;
        for (const geometry::Box& box : bounds) {
            if (is_empty(box)) continue;
            grid->visit_blocks({box.low, box.high},
                               [&](glm::ivec3 first, glm::ivec3 last, glm::ivec3) {
                                   const Vec3 block{last - first + 1};
                                   listings += block.x * block.y * block.z;
                               });
        }
        if (listings <= most_listings_an_obstacle * count || cells <= 1) return;
    }
}

void Obstacles::Index::list() {
    first_listed.assign(grid->cell_count() + 1, 0);
    for (const geometry::Box& box : bounds) {
        if (is_empty(box)) continue;
        visit_cells({box.low, box.high},
                    [&](std::uint32_t cell, glm::ivec3) { ++first_listed[cell]; });
    }
    std::partial_sum(first_listed.begin(), first_listed.end(), first_listed.begin());
    listed.resize(first_listed.back());
    for (std::uint32_t number = 0; number < bounds.size(); ++number) {
        if (is_empty(bounds[number])) continue;
        visit_cells({bounds[number].low, bounds[number].high},
                    [&](std::uint32_t cell, glm::ivec3 image) {
                        listed[--first_listed[cell]] = {number, -image};
                    });
    }
}

void Obstacles::parts_near(const ObstacleCopy& copy, Vec3 point, double reach,
                           std::vector<std::uint32_t>& parts) const {
    geometry::parts_near(form(copy.number), to_own(copy, pose(copy.number), point), reach, parts);
}

geometry::Clearance Obstacles::clearance(const ObstacleCopy& copy, const Pose& pose, Vec3 point,
                                         const geometry::Hint& hint) const {
    const auto [distance, normal] =
        geometry::clearance(form(copy.number), to_own(copy, pose, point), copy.part, hint);
    return {distance, from_own(pose, normal)};
}

Approach Obstacles::approach(const ObstacleCopy& copy, const Pose& pose,
                             const geometry::Sphere& sphere, Vec3 velocity, Vec3 gravity,
                             double limit, const geometry::Hint& hint) const {
    const geometry::Form& shape = form(copy.number);
    if (is_convex(shape)) {
        return approach_convex([&](Vec3 point) { return clearance(copy, pose, point, hint); },
                               sphere, velocity, gravity, limit);
    }
    return carom::approach(shape, copy.part, {to_own(copy, pose, sphere.center), sphere.radius},
                           velocity * pose.rotation, gravity * pose.rotation, limit, hint);
}

Obstacles::Overlap Obstacles::overlap(Vec3 center, double radius) const {
    Overlap deepest;
    visit_near({center - radius, center + radius}, [&](const ObstacleCopy& copy) {
        const Pose& now = pose(copy.number);
        const auto [distance, normal] =
            signed_clearance(form(copy.number), to_own(copy, now, center), radius);
        if (radius - distance > deepest.depth)
            deepest = {copy, radius - distance, from_own(now, normal)};
    });
    return deepest;
}

double Obstacles::deepest_overlap(std::span<const Particle> spheres) const {
    double deepest = 0;
    if (empty()) return deepest;
    for (const Particle& sphere : spheres) {
        deepest =
            std::max(deepest, overlap(sphere.position, sphere.radius).depth / (2 * sphere.radius));
    }
    return deepest;
}

}  // namespace carom
