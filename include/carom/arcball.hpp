#pragma once

#include <optional>

#include "carom/vector.hpp"

namespace carom {

/// How an arcball builds and accumulates its rotations.
enum class RotationMode {
    quaternion,  ///< Turns by twice the arc dragged.
    matrix,      ///< Turns by the arc itself, or by twice the arc when equalized.
};

/// Turns pointer drags into an orientation. Pointers are given in units of the ball's radius, with
/// x to the right and y up; one outside the ball stands for the nearest point of its rim.
class Arcball {
public:
    /// A drag in progress, in view axes.
    struct Drag {
        Vec3 from;     ///< The point of the ball where the button went down.
        Vec3 to;       ///< The point of the ball under the pointer.
        Vec3 axis;     ///< The unit axis of the turn.
        double arc;    ///< Radians between the two points.
        double angle;  ///< Radians turned.
    };

    /// The ball's radius in a viewport: 0.45 of its shorter side.
    [[nodiscard]] static double radius_in(Vec2 viewport);
    /// The pointer for a pixel counted from the viewport's top left corner.
    [[nodiscard]] static Vec2 pointer_at(Vec2 pixel, Vec2 viewport);

    /// Starts a drag.
    void press(Vec2 pointer);
    /// Turns from the orientation at the press. Does nothing unless pressed.
    void drag_to(Vec2 pointer);
    /// Ends the drag, and keeps its turn.
    void release();
    /// Empty unless pressed.
    [[nodiscard]] const std::optional<Drag>& drag() const { return drag_; }

    /// Never moves the view.
    void set_mode(RotationMode mode);
    [[nodiscard]] RotationMode mode() const { return mode_; }
    /// Makes matrix mode turn as far as quaternion mode. Turning it on also selects matrix mode.
    void set_equalized(bool equalized);
    [[nodiscard]] bool equalized() const { return equalized_; }

    /// The rotation from world axes to view axes.
    void set_orientation(Quat orientation);
    [[nodiscard]] Quat orientation() const;
    /// The same rotation. Its columns are ex, ey and ez as the viewer sees them.
    [[nodiscard]] Mat3 matrix() const;

private:
    void anchor_at(Vec3 point);
    void reanchor();

    RotationMode mode_ = RotationMode::quaternion;
    bool equalized_ = false;
    std::optional<Drag> drag_;
    // Only the pair that belongs to the mode is current.
    Quat quaternion_{1, 0, 0, 0};
    Quat quaternion_at_press_{1, 0, 0, 0};
    Mat3 matrix_{1};
    Mat3 matrix_at_press_{1};
};

}  // namespace carom
