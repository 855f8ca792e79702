#pragma once

#include <memory>

#include "geometry/solids.hpp"
#include "geometry/surface.hpp"
#include "physics/boundaries/surface.hpp"
#include "physics/neighbors/grid.hpp"

namespace carom {

/// One copy of an obstacle, or a part of it. There are several copies only across periodic sides.
struct ObstacleCopy {
    std::uint32_t number = 0;
    glm::ivec3 shift{0};  ///< In periods.
    std::uint32_t part = geometry::whole;

    bool operator==(const ObstacleCopy&) const = default;
};

/// A scene's obstacles, listed in a grid. Copies share it.
class Obstacles {
public:
    struct Overlap {
        ObstacleCopy obstacle;
        double depth = 0;
        Vec3 normal{0};  ///< The way out.
    };

    Obstacles() = default;
    /// Throws `KeyError` for a flat hull.
    explicit Obstacles(const Snapshot& state);

    [[nodiscard]] bool empty() const { return !index_; }
    [[nodiscard]] std::uint32_t size() const {
        return index_ ? static_cast<std::uint32_t>(index_->shapes.size()) : 0;
    }
    [[nodiscard]] int material(std::uint32_t number) const { return index_->materials[number]; }
    [[nodiscard]] const geometry::Form& form(std::uint32_t number) const {
        return index_->shapes[number].shape;
    }
    /// Whether any is not convex.
    [[nodiscard]] bool any_parts() const { return index_ && index_->any_parts; }

    /// Calls `visit(copy)` for each whose bounds meet the region; in a crowd, maybe more than once.
    template <class Visit>
    void visit_near(const Region& region, Visit visit) const;
    /// Appends the parts of a copy that come within `reach` of a point.
    void parts_near(const ObstacleCopy& copy, Vec3 point, double reach,
                    std::vector<std::uint32_t>& parts) const;

    [[nodiscard]] geometry::Clearance clearance(const ObstacleCopy& copy, Vec3 point) const;

    /// When a sphere in free flight first touches and is closing. `limit` only ends the search
    /// early.
    [[nodiscard]] Approach approach(const ObstacleCopy& copy, const geometry::Sphere& sphere,
                                    Vec3 velocity, Vec3 gravity, double limit) const;

    /// The deepest; its depth is 0 for a sphere that is clear of all.
    [[nodiscard]] Overlap overlap(Vec3 center, double radius) const;
    /// Over the diameter.
    [[nodiscard]] double deepest_overlap(std::span<const Particle> spheres) const;

private:
    struct Index {
        Space space;
        std::vector<PosedShape> shapes;
        std::vector<geometry::Box> bounds;
        std::vector<int> materials;
        bool any_parts = false;
        std::optional<Grid> grid;
        std::vector<std::uint32_t> first_listed;  // By cell.
        std::vector<ObstacleCopy> listed;

        void choose_grid();
        void list();
        /// Calls `visit(cell, image)` for each cell that meets the region.
        template <class Visit>
        void visit_cells(const Region& region, Visit visit) const;
    };

    /// A point in the frame of a copy.
    [[nodiscard]] Vec3 to_own(const ObstacleCopy& copy, Vec3 point) const;
    [[nodiscard]] geometry::Clearance from_own(const ObstacleCopy& copy,
                                               geometry::Clearance nearest) const;

    std::shared_ptr<const Index> index_;
};

template <class Visit>
void Obstacles::Index::visit_cells(const Region& region, Visit visit) const {
    grid->visit_cells(
        region, [&](glm::ivec3 cell, glm::ivec3 image) { visit(grid->number_of(cell), image); });
}

template <class Visit>
void Obstacles::visit_near(const Region& region, Visit visit) const {
    if (!index_) return;
    const Index& index = *index_;
    Vec3 low = region.low;
    const glm::ivec3 crossed = index.space.wrap(low);
    std::array<ObstacleCopy, 8> seen;
    auto seen_end = seen.begin();
    index.visit_cells({low, low + (region.high - region.low)}, [&](std::uint32_t cell,
                                                                   glm::ivec3 image) {
        for (std::uint32_t i = index.first_listed[cell]; i < index.first_listed[cell + 1]; ++i) {
            const ObstacleCopy copy{index.listed[i].number,
                                    index.listed[i].shift + image + crossed};
            const Vec3 shift = Vec3(copy.shift) * index.space.size;
            if (!geometry::overlap(index.bounds[copy.number],
                                   geometry::Box{region.low - shift, region.high - shift}) ||
                std::find(seen.begin(), seen_end, copy) != seen_end)
                continue;
            if (seen_end != seen.end()) *seen_end++ = copy;
            visit(copy);
        }
    });
}

}  // namespace carom
