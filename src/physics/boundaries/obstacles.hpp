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

/// A scene's obstacles, listed in a grid by all the room that they sweep. A copy of this object
/// shares the shapes and the grid, and has only the present poses to itself.
class Obstacles {
public:
    struct Overlap {
        ObstacleCopy obstacle;
        double depth = 0;
        Vec3 normal{0};  ///< The way out.
    };

    struct Pose {
        Mat3 rotation{1};
        Vec3 center{0};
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
    [[nodiscard]] const PosedShape& at_start(std::uint32_t number) const {
        return index_->shapes[number];
    }
    [[nodiscard]] bool slides(std::uint32_t number) const {
        return std::ranges::binary_search(index_->sliders, number, {}, &Slider::number);
    }

    [[nodiscard]] const Pose& pose(std::uint32_t number) const {
        return (poses_.empty() ? index_->poses : poses_)[number];
    }
    /// Its pose at the start, displaced, and turned about its centre.
    [[nodiscard]] Pose moved(std::uint32_t number, Vec3 displacement, const Mat3& turn) const {
        return {turn * index_->poses[number].rotation, index_->poses[number].center + displacement};
    }
    /// Makes that its present pose. It must be one that its motion keys lead to.
    void move(std::uint32_t number, Vec3 displacement, const Mat3& turn) {
        if (poses_.empty()) poses_ = index_->poses;
        poses_[number] = moved(number, displacement, turn);
    }
    /// From the centre of a copy to a point.
    [[nodiscard]] Vec3 offset_of(const ObstacleCopy& copy, const Pose& pose, Vec3 point) const {
        Vec3 offset = point - Vec3(copy.shift) * index_->space.size - pose.center;
        if (index_->space.dimensions == 2) offset.z = 0;
        return offset;
    }
    /// A point in the frame of a copy.
    [[nodiscard]] Vec3 to_own(const ObstacleCopy& copy, const Pose& pose, Vec3 point) const {
        return offset_of(copy, pose, point) * pose.rotation;
    }
    /// A normal in the world's frame.
    [[nodiscard]] Vec3 from_own(const Pose& pose, Vec3 normal) const {
        const Vec3 turned = pose.rotation * normal;
        return {turned.x, turned.y, index_->space.dimensions == 2 ? 0 : turned.z};
    }

    /// Calls `visit(copy)` for each whose bounds meet the region; in a crowd, maybe more than once.
    template <class Visit>
    void visit_near(const Region& region, Visit visit) const;
    /// Appends the parts of a copy that come within `reach` of a point.
    void parts_near(const ObstacleCopy& copy, Vec3 point, double reach,
                    std::vector<std::uint32_t>& parts) const;

    [[nodiscard]] geometry::Clearance clearance(const ObstacleCopy& copy, const Pose& pose,
                                                Vec3 point, const geometry::Hint& hint) const;

    /// When a sphere in free flight first touches and is closing. `limit` only ends the search
    /// early.
    [[nodiscard]] Approach approach(const ObstacleCopy& copy, const Pose& pose,
                                    const geometry::Sphere& sphere, Vec3 velocity, Vec3 gravity,
                                    double limit, const geometry::Hint& hint) const;
    [[nodiscard]] Approach approach(const ObstacleCopy& copy, const geometry::Sphere& sphere,
                                    Vec3 velocity, Vec3 gravity, double limit) const {
        return approach(copy, pose(copy.number), sphere, velocity, gravity, limit,
                        geometry::no_hint);
    }

    /// The deepest; its depth is 0 for a sphere that is clear of all.
    [[nodiscard]] Overlap overlap(Vec3 center, double radius) const;
    /// Over the diameter.
    [[nodiscard]] double deepest_overlap(std::span<const Particle> spheres) const;

private:
    /// So many are sooner tested one by one than looked up in the grid.
    static constexpr std::uint32_t few = 4;

    /// One with a velocity sweeps room without end, so it is not listed in the grid.
    struct Slider {
        std::uint32_t number;
        Region around_center;
    };

    struct Index {
        Space space;
        std::vector<PosedShape> shapes;
        std::vector<Pose> poses;
        std::vector<geometry::Box> bounds;
        std::vector<Slider> sliders;
        std::vector<int> materials;
        std::optional<Grid> grid;
        std::vector<std::uint32_t> first_listed;  // By cell.
        std::vector<ObstacleCopy> listed;

        /// Allows for the motion of the obstacle that was added last.
        void sweep_last(const Motion& motion);
        void choose_grid();
        void list();
        /// Calls `visit(cell, image)` for each cell that meets the region.
        template <class Visit>
        void visit_cells(const Region& region, Visit visit) const;
    };

    template <class Visit>
    void visit_slider(const Slider& slider, const Region& region, Visit& visit) const;

    std::shared_ptr<const Index> index_;
    std::vector<Pose> poses_;  // Empty until one has moved.
};

template <class Visit>
void Obstacles::Index::visit_cells(const Region& region, Visit visit) const {
    grid->visit_cells(
        region, [&](glm::ivec3 cell, glm::ivec3 image) { visit(grid->number_of(cell), image); });
}

template <class Visit>
void Obstacles::visit_slider(const Slider& slider, const Region& region, Visit& visit) const {
    const Space& space = index_->space;
    const Vec3 center = pose(slider.number).center;
    // The shifts that make it meet the region lie between these.
    const Vec3 least = region.low - center - slider.around_center.high;
    const Vec3 greatest = region.high - center - slider.around_center.low;
    glm::ivec3 first{0};
    glm::ivec3 last{0};
    for (int axis = 0; axis < 3; ++axis) {
        if (space.periodic[axis]) {
            first[axis] = static_cast<int>(std::ceil(least[axis] / space.size[axis]));
            last[axis] = static_cast<int>(std::floor(greatest[axis] / space.size[axis]));
        } else if (least[axis] > 0 || greatest[axis] < 0) {
            return;
        }
    }
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(ObstacleCopy{slider.number, {x, y, z}});
        }
    }
}

template <class Visit>
void Obstacles::visit_near(const Region& region, Visit visit) const {
    if (!index_) return;
    const Index& index = *index_;
    for (const Slider& slider : index.sliders) visit_slider(slider, region, visit);
    if (size() <= few && !any(index.space.periodic)) {
        for (std::uint32_t number = 0; number < size(); ++number) {
            if (geometry::overlap(index.bounds[number], geometry::Box{region.low, region.high}))
                visit(ObstacleCopy{number});
        }
        return;
    }
    Vec3 low = region.low;
    const glm::ivec3 crossed = index.space.wrap(low);
    std::array<glm::ivec4, 8> seen;  // Bare numbers, which no constructor clears.
    auto seen_end = seen.begin();
    index.visit_cells({low, low + (region.high - region.low)}, [&](std::uint32_t cell,
                                                                   glm::ivec3 image) {
        for (std::uint32_t i = index.first_listed[cell]; i < index.first_listed[cell + 1]; ++i) {
            const ObstacleCopy copy{index.listed[i].number,
                                    index.listed[i].shift + image + crossed};
            const glm::ivec4 key{copy.shift, copy.number};
            const Vec3 shift = Vec3(copy.shift) * index.space.size;
            if (!geometry::overlap(index.bounds[copy.number],
                                   geometry::Box{region.low - shift, region.high - shift}) ||
                std::find(seen.begin(), seen_end, key) != seen_end)
                continue;
            if (seen_end != seen.end()) *seen_end++ = key;
            visit(copy);
        }
    });
}

}  // namespace carom
