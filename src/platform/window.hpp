#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>

#include "platform/input_event.hpp"

struct GLFWwindow;

namespace carom {

/// A window with a current OpenGL 3.3 context. It queues all input, so none is lost however long a
/// frame takes.
class Window {
public:
    /// Without a size, it takes one that suits the screen.
    Window(const std::string& title, std::optional<glm::ivec2> size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    [[nodiscard]] std::deque<InputEvent>& events() { return events_; }

    /// Sleeps until something happens, for at most `seconds`.
    static void wait(double seconds);
    /// Ends a `wait`, from any thread.
    static void wake();
    /// Whether the window was resized or uncovered since the last call.
    [[nodiscard]] bool take_damage();

    /// Whether its close button was pressed since the last call.
    [[nodiscard]] bool take_close_request();
    /// The file that was dropped on it since the last call; of several, the first.
    [[nodiscard]] std::optional<std::filesystem::path> take_dropped_file();

    void set_title(const std::string& title);
    void swap_buffers();

    [[nodiscard]] bool minimized() const;
    [[nodiscard]] glm::ivec2 size() const;
    [[nodiscard]] glm::ivec2 size_in_pixels() const;
    /// Pixels in a unit of `size`.
    [[nodiscard]] glm::dvec2 pixel_density() const;
    /// Pixels for each pixel of a classic 96 dpi screen.
    [[nodiscard]] double content_scale() const;

private:
    void listen();

    GLFWwindow* handle_ = nullptr;
    std::deque<InputEvent> events_;
    std::string title_;
    // As the last events gave them, since each question to the display waits for an answer.
    glm::ivec2 size_{0};
    glm::ivec2 pixels_{0};
    std::optional<std::filesystem::path> dropped_;
    double last_swap_ = 0;
    bool pointer_known_ = false;
    bool damaged_ = true;
};

}  // namespace carom
