#pragma once

#include <optional>

#include "camera/camera_path.hpp"

namespace carom {

/// What each pane of an `OrbitCamera` has of its own. An arcball turns it, or three gimbals do.
class PaneCamera {
public:
    /// Finds the drag's arc in any case, but holds the orientation only without gimbals.
    Arcball arcball;
    Vec3 target{0};
    double distance = 1;
    /// The drag that last turned it, until a new rule or a glide outdates that.
    std::optional<Arcball::Drag> last_drag;

    /// From now on it is turned by Euler angles.
    void mount_in_gimbals();
    [[nodiscard]] const std::optional<EulerAngles>& angles() const { return angles_; }

    [[nodiscard]] CameraPose pose() const;
    /// Where a glide will leave it.
    [[nodiscard]] CameraPose goal() const { return glide_ ? glide_->to : pose(); }
    /// From world axes to view axes. It is a rotation, unless it shows a mixed matrix.
    [[nodiscard]] Mat3 matrix() const;
    [[nodiscard]] bool gliding() const { return glide_.has_value(); }

    /// Gimbals take the `angles`, if there are any, which must mean the pose's orientation.
    void show(const CameraPose& pose, const std::optional<EulerAngles>& angles = {});
    void show_sample(const CameraPath::Sample& sample);
    void glide_to(const CameraPose& end, double seconds,
                  const std::optional<EulerAngles>& angles = {});
    /// Stays where it is, as a true rotation.
    void stop();
    void advance(double seconds);
    /// Moves the target, without ending a glide or a drag.
    void shift(Vec3 offset);
    /// Turns the scene by `turn` before all else.
    void turn_scene(Quat turn);

    void press(Vec2 pointer);
    void drag_to(Vec2 pointer);

private:
    struct Glide {
        CameraPose from;
        CameraPose to;
        double seconds;
        // Where the gimbals are to turn one by one.
        std::optional<EulerAngles> from_angles;
        std::optional<EulerAngles> to_angles;
        double elapsed = 0;
    };

    std::optional<Glide> glide_;
    std::optional<EulerAngles> angles_;
    EulerAngles angles_at_press_;
    std::optional<Mat3> mixed_matrix_;
};

}  // namespace carom
