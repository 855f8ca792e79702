#pragma once

#include <memory>
#include <span>

#include "model/space.hpp"

namespace carom {

/// What pressures are measured over.
struct OpenSpace {
    double volume = 0;     ///< That obstacles leave in the box; an area in 2D.
    double wall_area = 0;  ///< That they leave open; a length in 2D.
    int dimensions = 3;
};

/// The part of the box, and of its walls, that obstacles leave free. The obstacles keep the poses
/// that they are given in. The walls may move, so it is a table over their way.
class FreeSpace {
public:
    FreeSpace() = default;
    /// `target_size` is where the walls of `start` are going, all at one speed.
    FreeSpace(std::span<const Obstacle> obstacles, const Space& start, Vec3 target_size);

    [[nodiscard]] OpenSpace in(const Space& box) const;

private:
    struct Covered {
        double volume = 0;
        double wall_area = 0;
    };

    Vec3 start_size_{0};
    double travel_ = 0;  // Of the walls, from one entry to the next.
    std::shared_ptr<const std::vector<Covered>> covered_;
};

}  // namespace carom
