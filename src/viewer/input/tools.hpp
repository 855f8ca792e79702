#pragma once

#include "render/pick.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/state/object_edits.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// A press that moves by fewer pixels is a click.
inline constexpr double click_slack = 4;

enum class Tool { orbit, move, fling, turn, add_sphere, add_obstacle };

/// What the left button does to the things in the scene. The clock stands still while it holds
/// one, unless that is the piston, or an obstacle that stirs.
class Tools {
public:
    /// Returns whether the tool takes this drag. Otherwise it turns the view.
    bool press(Session& session, const Pane& pane, Vec2 pointer, const std::optional<Pick>& pick);
    /// With `coarse`, turns go in steps of 15 degrees.
    void drag_to(Session& session, Vec2 pointer, bool coarse);
    void release(Session& session);
    void cancel() { drag_.reset(); }

    [[nodiscard]] bool is_holding() const { return drag_.has_value(); }
    [[nodiscard]] bool stops_the_clock() const { return drag_ && !drag_->stirs && !drag_->width; }
    [[nodiscard]] bool is_aiming() const {
        return drag_ && drag_->tool == Tool::fling && drag_->has_moved;
    }
    /// How to use the chosen tool.
    [[nodiscard]] std::string_view hint() const;
    /// What a release would do, and how the piston's handle can be moved.
    void draw(const Session& session, Widgets& widgets) const;

    Tool chosen = Tool::orbit;
    NewObject new_object = NewObject::block;

private:
    /// The pointer moves what it holds in a plane that faces the eye, or in that of the discs.
    struct ToolDrag {
        Tool tool;
        Pane pane;
        Vec3 normal;
        Vec3 start;
        Vec3 now;
        Vec2 pressed_at;
        bool has_moved = false;
        std::optional<Particle> sphere;
        std::optional<Obstacle> obstacle;
        std::optional<Region> region;  // Of a sensor, an inlet or an outlet.
        SceneEntry entry;              // Of that, or of the obstacle.
        Vec3 pivot{0};                 // Of a turn.
        bool stirs = false;
        std::optional<double> width;  // Of the box, when its piston was taken hold of.
        double degrees = 0;

        [[nodiscard]] Vec3 under(Vec2 pointer) const;
        [[nodiscard]] Vec3 aim(double speed) const;
    };

    static bool take_hold(Session& session, ToolDrag& drag, const Pick& pick);
    static void hold_entry(Session& session, ToolDrag& drag, SceneEntry entry);
    void turn(Session& session, bool coarse);
    void move(Session& session);
    void draw_handle(const Session& session, Widgets& widgets) const;

    std::optional<ToolDrag> drag_;
};

}  // namespace carom
