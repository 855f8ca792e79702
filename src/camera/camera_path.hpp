#pragma once

#include <optional>
#include <span>
#include <vector>

#include "camera/euler_angles.hpp"
#include "camera/pose.hpp"
#include "carom/scene.hpp"

namespace carom {

/// The camera's way through a scene's keyframes. Times are seconds of playback. It stands still
/// before the first keyframe and after the last.
class CameraPath {
public:
    struct Stop {
        double time;
        CameraPose pose;
        std::size_t keyframe;  ///< Its place in the scene's list, which need not be in order.

        bool operator==(const Stop&) const = default;
    };

    struct Sample {
        CameraPose pose;
        /// Matrices that are mixed entry by entry give no rotation, but this. The pose then has the
        /// rotation that is nearest to it.
        std::optional<Mat3> mixed_matrix;
        std::optional<EulerAngles> angles;  ///< If those were mixed.

        /// From world axes to view axes.
        [[nodiscard]] Mat3 matrix() const;
        /// What is left of lengths across the axis of the turn.
        [[nodiscard]] double scale() const;
    };

    CameraPath() = default;
    /// A keyframe without a target or a distance takes that of `usual`.
    CameraPath(std::span<const Keyframe> keyframes, const CameraPose& usual);

    /// In the order of time.
    [[nodiscard]] std::span<const Stop> stops() const { return stops_; }
    [[nodiscard]] bool empty() const { return stops_.empty(); }
    [[nodiscard]] double duration() const { return empty() ? 0 : stops_.back().time; }

    // These need a stop.
    [[nodiscard]] std::size_t stop_nearest(double time) const;
    [[nodiscard]] Sample at(double time, Interpolation way) const;
    /// Radians a second.
    [[nodiscard]] double turning_rate(double time, Interpolation way) const;
    /// A direction of the scene whose way over the ball shows the turns well: long, and in front.
    [[nodiscard]] Vec3 telling_direction() const;

    bool operator==(const CameraPath&) const = default;

private:
    /// The stop that ends the stretch in which a time lies, among two or more.
    [[nodiscard]] std::size_t stop_after(double time) const;

    std::vector<Stop> stops_;
};

}  // namespace carom
