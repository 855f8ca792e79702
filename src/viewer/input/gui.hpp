#pragma once

#include <vector>

#include "platform/window.hpp"
#include "viewer/state/preferences.hpp"

namespace carom {

/// Dear ImGui on a window. Its older versions look at the input once a frame, and so merge quick
/// clicks; this feeds it the window's queue no faster than it can see.
class Gui {
public:
    explicit Gui(Window& window);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Returns the input that this frame handles. The rest waits in the window's queue.
    std::vector<InputEvent> begin_frame(const Preferences& preferences);
    static void end_frame();
    /// The next frame makes its shaders and textures again.
    void renew_graphics() { scale_ = Vec2{0}; }

private:
    void follow_look(const Preferences& preferences);
    std::vector<InputEvent> take_input();
    void feed(const InputEvent& event);

    Window& window_;
    Vec2 scale_{0};
    Preferences applied_;
    Vec2 pointer_{-1e9};
    unsigned buttons_ = 0;
};

}  // namespace carom
