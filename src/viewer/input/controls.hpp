#pragma once

#include "platform/input_event.hpp"
#include "viewer/dialogs/dialogs.hpp"
#include "viewer/input/tools.hpp"
#include "viewer/scene_view.hpp"

namespace carom {

/// The mouse over the scene, and the keyboard's shortcuts.
class Controls {
public:
    /// What the GUI keeps for itself.
    struct Capture {
        bool pointer;
        bool keys;
    };

    Controls(Session& session, const SceneView& view, Tools& tools, Dialogs& dialogs)
        : session_(session), view_(view), tools_(tools), dialogs_(dialogs) {}

    void handle(const InputEvent& event, Capture capture);

private:
    /// A press of the left button that has not become a drag.
    struct Click {
        Vec2 place;
        double seconds;
        std::optional<Pick> pick;
    };

    void move_pointer(Vec2 place);
    void zoom(double steps, Vec2 place);
    void press_left(double seconds);
    void release_left();
    void change_button(const ButtonChanged& change, Capture capture);
    void change_key(const KeyChanged& key, bool typing);
    void escape();
    void press_with_control(const KeyChanged& key, bool typing);
    void press_edit_key(int symbol);

    Session& session_;
    const SceneView& view_;
    Tools& tools_;
    Dialogs& dialogs_;
    Vec2 pointer_{0};
    std::optional<int> held_button_;
    std::optional<Click> click_;
    std::optional<Click> last_click_;
    bool shift_held_ = false;
};

}  // namespace carom
