#pragma once

#include <optional>
#include <vector>

#include "camera/pane.hpp"
#include "model/space.hpp"

namespace carom {

/// The snapshot's box or, if that is tilted, the least upright box around it.
[[nodiscard]] Space outer_box(const Snapshot& snapshot);
/// As the view says, or else along the axis that most opposes gravity.
[[nodiscard]] Vec3 up_direction(const View& view, Vec3 gravity);

/// Looks at a target from a distance, turned by an arcball. Pixels count from the viewport's top
/// left corner. When split, it has two panes that get the same input: the left turns by quaternion
/// and the right by matrix.
class OrbitCamera {
public:
    static constexpr double glide_seconds = 0.4;

    /// As the scene's view says, and otherwise a three-quarter view that frames the box.
    OrbitCamera(const Scene& scene, const Space& box, Vec2 viewport);

    // When split, these three are of the pane whose mode is the chosen one.
    [[nodiscard]] const Arcball& arcball() const { return arcball(leading_); }
    [[nodiscard]] Lens lens() const { return pane(leading_).lens; }
    /// Writes the camera into a scene's view. A glide counts as finished.
    void store(View& view) const;

    [[nodiscard]] bool split() const { return sides_.size() == 2; }
    [[nodiscard]] std::size_t pane_count() const { return sides_.size(); }
    [[nodiscard]] Pane pane(std::size_t index) const;
    [[nodiscard]] std::size_t pane_at(Vec2 pixel) const;
    [[nodiscard]] const Arcball& arcball(std::size_t pane) const { return sides_[pane].arcball; }
    /// The drag that last turned a pane, until a new rule or a glide outdates it.
    [[nodiscard]] const std::optional<Arcball::Drag>& last_drag(std::size_t pane) const {
        return sides_[pane].last_drag;
    }
    [[nodiscard]] const std::optional<Arcball::Drag>& last_drag() const {
        return last_drag(leading_);
    }
    /// The turn, in radians, from the left pane's view to the right one's.
    [[nodiscard]] double angle_between_panes() const;

    void set_viewport(Vec2 viewport);
    void set_projection(Projection projection) { projection_ = projection; }
    void toggle_projection();
    void set_split(bool wanted);
    void set_mode(RotationMode mode);
    void toggle_mode();
    /// When split, turning it on also brings the matrix's pane to the quaternion's.
    void set_equalized(bool equalized);
    /// Moves so that a new box looks as large as the old one did.
    void refit(const Space& box);
    /// Learns what is up and what to frame, without moving.
    void set_scene(const Scene& scene, const Space& box);

    void press(Vec2 pixel);
    void drag_to(Vec2 pixel);
    void release();
    void pan(Vec2 pixels);
    /// Moves the target, without ending a glide or a drag.
    void shift(Vec3 offset);
    /// Each step comes 15% closer, and what is under the pixel stays there.
    void zoom(double steps, Vec2 pixel);

    void frame_box();
    void orbit_around(Vec3 point);
    void glide_to(Quat orientation, Vec3 target, double distance);
    void look_along(Axis axis);
    void reset();

    [[nodiscard]] bool gliding() const;
    /// Moves a glide on. Only the total time matters, not how it is cut into frames.
    void advance(double seconds);

private:
    struct Pose {
        Quat orientation;
        Vec3 target;
        double distance;
    };
    struct Glide {
        Pose from;
        Pose to;
        double elapsed = 0;
    };
    /// What each pane has of its own.
    struct Side {
        Arcball arcball;
        Vec3 target;
        double distance;
        std::optional<Glide> glide;
        std::optional<Arcball::Drag> last_drag;

        [[nodiscard]] Pose pose() const { return {arcball.orientation(), target, distance}; }
        [[nodiscard]] Pose goal() const { return glide ? glide->to : pose(); }
        void show(const Pose& pose);
        void glide_to(const Pose& end);
        void advance(double seconds);
    };

    void grip(Vec2 pixel);
    [[nodiscard]] Vec2 pointer_at(Vec2 pixel) const;
    [[nodiscard]] Pose home() const;
    [[nodiscard]] Vec2 pane_size() const;
    [[nodiscard]] double framing_distance() const;
    [[nodiscard]] Vec3 in_target_plane(const Side& side, Vec2 pixels) const;

    Space box_;
    Vec3 up_;
    Vec2 viewport_;
    Projection projection_;
    std::vector<Side> sides_{Side{}};
    std::size_t leading_ = 0;
    std::size_t pressed_pane_ = 0;
    bool resized_since_press_ = false;
};

}  // namespace carom
