#pragma once

#include "render/pick.hpp"
#include "viewer/state/edits.hpp"

namespace carom {

/// A press that moves by fewer pixels is a click.
inline constexpr double click_slack = 4;

enum class Tool { orbit, move, fling, turn, add_sphere, add_obstacle };

/// What the left button does to the things in the scene. The clock stands still while it holds
/// one.
class Tools {
public:
    /// Returns whether the tool takes this drag. Otherwise it turns the view.
    bool press(Session& session, const Pane& pane, Vec2 pointer, const std::optional<Pick>& pick);
    /// With `coarse`, turns go in steps of 15 degrees.
    void drag_to(Session& session, Vec2 pointer, bool coarse);
    void release(Session& session);
    void cancel() { drag_.reset(); }

    [[nodiscard]] bool is_holding() const { return drag_.has_value(); }
    [[nodiscard]] bool is_aiming() const {
        return drag_ && drag_->tool == Tool::fling && drag_->has_moved;
    }
    /// How to use the chosen tool.
    [[nodiscard]] std::string_view hint() const;
    /// What a release would do.
    void draw(const Session& session) const;

    Tool chosen = Tool::orbit;
    NewObstacle new_obstacle = NewObstacle::block;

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
        std::size_t place = 0;  // Of the obstacle.
        double degrees = 0;

        [[nodiscard]] Vec3 under(Vec2 pointer) const;
        [[nodiscard]] Vec3 aim(double speed) const;
    };

    void turn(Session& session, bool coarse);

    std::optional<ToolDrag> drag_;
};

}  // namespace carom
