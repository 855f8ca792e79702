#include "physics/boundaries/obstacles.hpp"

#include <numeric>

#include "model/materials.hpp"

namespace carom {
namespace {

constexpr double cells_an_obstacle = 8;
constexpr double most_listings_an_obstacle = 64;
/// Only a graze converges slowly, and it halves its error in each round.
constexpr int most_rounds = 100;

}  // namespace

Obstacles::Obstacles(const Snapshot& state) {
    if (state.obstacles.empty()) return;
    auto index = std::make_shared<Index>();
    index->space = Space(state);
    for (const Obstacle& obstacle : state.obstacles) {
        index->shapes.push_back(posed_shape(obstacle, index->shapes.size(), index->space));
        index->bounds.push_back(index->shapes.back().bounds());
        index->materials.push_back(material_number(state.materials, obstacle.material, "obstacle"));
    }
    index->choose_grid();
    index->list();
    index_ = std::move(index);
}

void Obstacles::Index::choose_grid() {
    Region region{space.high(), space.low};
    for (const geometry::Box& box : bounds) region = spanning(region, {box.low, box.high});
    region = {max(region.low, space.low), min(region.high, space.high())};
    const auto count = static_cast<double>(shapes.size());
    // Many large obstacles would each fill a fine grid.
    for (double cells = cells_an_obstacle * count;; cells /= 2) {
        grid.emplace(space, region,
                     Vec3{largest_part(space.extent()) / (cells_an_obstacle * count)},
                     std::max(cells, 1.0));
        double listings = 0;
        for (const geometry::Box& box : bounds) {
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
        visit_cells({box.low, box.high},
                    [&](std::uint32_t cell, glm::ivec3) { ++first_listed[cell]; });
    }
    std::partial_sum(first_listed.begin(), first_listed.end(), first_listed.begin());
    listed.resize(first_listed.back());
    for (std::uint32_t number = 0; number < bounds.size(); ++number) {
        visit_cells({bounds[number].low, bounds[number].high},
                    [&](std::uint32_t cell, glm::ivec3 image) {
                        listed[--first_listed[cell]] = {number, -image};
                    });
    }
}

geometry::Clearance Obstacles::clearance(const ObstacleCopy& copy, Vec3 point) const {
    const PosedShape& posed = index_->shapes[copy.number];
    const bool flat = index_->space.dimensions == 2;
    Vec3 offset = point - Vec3(copy.shift) * index_->space.size - posed.center;
    if (flat) offset.z = 0;
    geometry::Clearance nearest = geometry::clearance(posed.shape, offset * posed.rotation);
    nearest.normal = posed.rotation * nearest.normal;
    if (flat) nearest.normal.z = 0;
    return nearest;
}

// A convex shape lies wholly behind the tangent plane at its nearest point, so the sphere can
// safely fly to that plane and look again. That is Newton's method: exact at once for a face, and
// in a few rounds for an edge or a corner. It never oversteps, so no plate is too thin.
Approach Obstacles::approach(const ObstacleCopy& copy, const geometry::Sphere& sphere,
                             Vec3 velocity, Vec3 gravity, double limit) const {
    double time = 0;
    bool touched = false;
    for (int round = 0;; ++round) {
        const Vec3 position = sphere.center + time * (velocity + gravity * (time / 2));
        const Vec3 moving = velocity + gravity * time;
        const auto [distance, normal] = clearance(copy, position);
        const double gap = distance - sphere.radius;
        double closing = -dot(moving, normal);
        // An approach within rounding of the velocity is one that no impulse could undo.
        if (std::abs(closing) <= 0x1p-49 * largest_part(moving)) closing = 0;

        const bool touches = gap <= 0x1p-51 * (largest_part(position) + sphere.radius);
        const double next = time + time_to_plane(gap, closing, -dot(gravity, normal));
        const bool has_arrived = touches || next == time || round == most_rounds;
        if (has_arrived && closing > 0) return {time, closing};
        if ((has_arrived && touched) || round == most_rounds || !(next < limit)) return {};
        touched = has_arrived;
        time = next;
    }
}

Obstacles::Overlap Obstacles::overlap(Vec3 center, double radius) const {
    Overlap deepest;
    visit_near({center - radius, center + radius}, [&](const ObstacleCopy& copy) {
        const auto [distance, normal] = clearance(copy, center);
        if (radius - distance > deepest.depth) deepest = {copy, radius - distance, normal};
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
