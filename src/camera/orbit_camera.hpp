#pragma once

#include <optional>
#include <vector>

#include "camera/pane.hpp"
#include "camera/pane_camera.hpp"
#include "model/space.hpp"

namespace carom {

/// The snapshot's box or, if that is tilted, the least upright box around it.
[[nodiscard]] Space outer_box(const Snapshot& snapshot);
/// As the view says, or else along the axis that most opposes gravity.
[[nodiscard]] Vec3 up_direction(const View& view, Vec3 gravity);

/// Looks at a target from a distance, turned by an arcball or led along the path through a scene's
/// keyframes. Pixels count from the viewport's top left corner. When split, it has panes that get
/// the same input: the first turns by quaternion, the second by matrix, and a third by Euler
/// angles.
class OrbitCamera {
public:
    static constexpr double glide_seconds = 0.4;
    static constexpr std::size_t euler_pane = 2;

    /// As the scene's view says, and otherwise a three-quarter view that frames the box. It starts
    /// on the path unless the scene is paused with an orientation of its own.
    OrbitCamera(const Scene& scene, const Space& box, Vec2 viewport);

    // When split, these three are of the pane whose mode is the chosen one.
    [[nodiscard]] const Arcball& arcball() const { return arcball(leading_); }
    [[nodiscard]] Lens lens() const { return pane(leading_).lens; }
    /// A glide counts as finished, here and in `store`.
    [[nodiscard]] CameraPose pose() const { return panes_[leading_].goal(); }
    /// Writes the camera into a scene's view.
    void store(View& view) const;
    /// A copy for a viewport of another shape, of which the box fills as much.
    [[nodiscard]] OrbitCamera fitted_to(Vec2 viewport) const;

    [[nodiscard]] bool split() const { return panes_.size() > 1; }
    [[nodiscard]] Pane pane(std::size_t index) const;
    /// All of them, for a viewport whose top left corner lies there.
    [[nodiscard]] std::vector<Pane> panes(Vec2 corner = Vec2{0}) const;
    [[nodiscard]] std::size_t pane_at(Vec2 pixel) const;
    [[nodiscard]] const Arcball& arcball(std::size_t pane) const { return panes_[pane].arcball; }
    /// Those of the Euler pane, if there is one.
    [[nodiscard]] const std::optional<EulerAngles>& angles() const {
        return panes_.back().angles();
    }
    /// The drag that last turned a pane, until a new rule or a glide outdates it.
    [[nodiscard]] const std::optional<Arcball::Drag>& last_drag(std::size_t pane) const {
        return panes_[pane].last_drag;
    }
    [[nodiscard]] const std::optional<Arcball::Drag>& last_drag() const {
        return last_drag(leading_);
    }
    /// The turn, in radians, from the first pane's view to another's.
    [[nodiscard]] double angle_between_panes(std::size_t other = 1) const;

    void set_viewport(Vec2 viewport);
    void toggle_projection();
    void set_split(bool wanted, bool with_euler = false);
    void set_mode(RotationMode mode);
    void toggle_mode();
    /// When split, turning it on also brings the matrix's pane to the quaternion's.
    void set_equalized(bool equalized);
    /// Moves so that a new box looks as large as the old one did.
    void refit(const Space& box);
    /// Learns what is up and what to frame, without moving.
    void set_scene(const Scene& scene, const Space& box);
    /// Takes over the scene's panes and keyframes. On the path, it also plays and pauses with it.
    void follow(const Scene& scene);

    void press(Vec2 pixel);
    void drag_to(Vec2 pixel);
    void release();
    void pan(Vec2 pixels);
    /// Moves the target, without ending a glide or a drag.
    void shift(Vec3 offset);
    /// Each step comes 15% closer, and what is under the pixel stays there.
    void zoom(double steps, Vec2 pixel);
    /// As on a turntable, in radians.
    void turn_about_up(double angle);

    void frame_box();
    void orbit_around(Vec3 point);
    void glide_to(Quat orientation, Vec3 target, double distance);
    void turn_to(Quat orientation);
    /// All panes come to that orientation, and the gimbals to those very angles.
    void turn_to(const EulerAngles& angles, double seconds = 0);
    /// From the side to which the axis points, or from the `opposite` one.
    void look_along(Axis axis, bool opposite = false);
    void reset();

    [[nodiscard]] const CameraPath& path() const { return path_; }
    /// Any other way of moving the camera takes it off the path, but leaves this time.
    [[nodiscard]] double path_time() const { return path_time_; }
    [[nodiscard]] bool on_path() const { return on_path_; }
    [[nodiscard]] bool plays_path() const { return plays_path_; }
    /// When split, each pane goes its own way.
    [[nodiscard]] Interpolation interpolation(std::size_t pane) const;
    /// Puts it on the path, if there is one. Playing ends at the last keyframe.
    void go_to_path(double time, bool plays = false);

    [[nodiscard]] bool gliding() const;
    /// Whether `advance` would move it.
    [[nodiscard]] bool moving() const { return plays_path_ || gliding(); }
    /// Moves a glide or the path on. Only the total time matters, not how it is cut into frames.
    void advance(double seconds);

private:
    void grip(Vec2 pixel);
    void leave_path();
    void show_path();
    /// Sends each pane from its goal to what `change` makes of that.
    template <class Change>
    void glide(Change change);
    [[nodiscard]] Vec2 pointer_at(Vec2 pixel) const;
    [[nodiscard]] CameraPose home() const;
    [[nodiscard]] Vec2 pane_size() const { return pane(0).size; }
    [[nodiscard]] double framing_distance() const;
    [[nodiscard]] Vec3 in_target_plane(const PaneCamera& camera, Vec2 pixels) const;

    Space box_;
    Vec3 up_;
    Vec2 viewport_;
    Projection projection_;
    std::vector<PaneCamera> panes_{PaneCamera{}};
    std::size_t leading_ = 0;
    std::size_t pressed_pane_ = 0;
    bool resized_since_press_ = false;

    CameraPose usual_;  // For what keyframes leave out.
    CameraPath path_;
    Interpolation interpolation_ = Interpolation::slerp;
    double path_time_ = 0;
    bool on_path_ = false;
    bool plays_path_ = false;
    bool scene_paused_ = false;
};

}  // namespace carom
