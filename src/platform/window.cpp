#include "platform/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <glm/common.hpp>
#include <utility>

#include "carom/error.hpp"

namespace carom {
namespace {

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

glm::ivec2 default_size() {
    glm::vec2 wanted{1320, 870};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glm::vec2 scale{1};
        glm::ivec2 room{0};
        glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        if (room.x > 0 && room.y > 0)
            wanted = min(wanted * max(scale, 1.0F), glm::vec2(room) * 0.92F);
    }
    return wanted;
}

int symbol_of(int key, int scancode) {
    const char* name = glfwGetKeyName(key, scancode);
    const bool is_letter = name && name[0] >= 'a' && name[0] <= 'z';
    return is_letter ? GLFW_KEY_A + (name[0] - 'a') : key;
}

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Window::Window(const std::string& title, std::optional<glm::ivec2> size) : title_(title) {
    if (glfwInit() == GLFW_FALSE) {
        throw Error(
            fmt::format("cannot open a window, as there is no display ({}); start carom from "
                        "a desktop or over ssh -X, or use carom render or carom run, which "
                        "need none",
                        last_error()));
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "carom");
    const glm::ivec2 chosen = size ? *size : default_size();
    handle_ = glfwCreateWindow(chosen.x, chosen.y, title.c_str(), nullptr, nullptr);
    if (handle_) glfwMakeContextCurrent(handle_);
    if (!handle_ || gladLoadGL(glfwGetProcAddress) == 0) {
        const std::string reason = last_error();
        glfwTerminate();
        throw Error(
            fmt::format("cannot start OpenGL 3.3 ({}); update the graphics driver, or install "
                        "Mesa (libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1",
                        reason));
    }
    glfwSwapInterval(1);
    listen();
}

Window::~Window() {
    glfwTerminate();
}

void Window::listen() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).pointer_known_ = true;
        owner_of(handle).events_.emplace_back(PointerMoved{{x, y}});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        if (entered == GLFW_FALSE) owner_of(handle).events_.emplace_back(PointerLeft{});
    });
    glfwSetMouseButtonCallback(
        handle_, [](GLFWwindow* handle, int button, int action, int modifiers) {
            Window& window = owner_of(handle);
            // The window may have opened under a pointer that has not moved since.
            if (!std::exchange(window.pointer_known_, true)) {
                Vec2 place{0};
                glfwGetCursorPos(handle, &place.x, &place.y);
                window.events_.emplace_back(PointerMoved{place});
            }
            window.events_.emplace_back(
                ButtonChanged{button, action == GLFW_PRESS, modifiers, glfwGetTime()});
        });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events_.emplace_back(WheelTurned{{x, y}});
    });
    glfwSetKeyCallback(
        handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
            if (key == GLFW_KEY_UNKNOWN) return;
            owner_of(handle).events_.emplace_back(
                KeyChanged{key, symbol_of(key, scancode), scancode, action, modifiers});
        });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned code) {
        owner_of(handle).events_.emplace_back(CharacterTyped{code});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        if (count > 0) owner_of(handle).dropped_ = paths[0];
    });
    glfwSetWindowRefreshCallback(handle_,
                                 [](GLFWwindow* handle) { owner_of(handle).damaged_ = true; });
    glfwSetFramebufferSizeCallback(
        handle_, [](GLFWwindow* handle, int, int) { owner_of(handle).damaged_ = true; });
    glfwSetWindowContentScaleCallback(
        handle_, [](GLFWwindow* handle, float, float) { owner_of(handle).damaged_ = true; });
}

void Window::wait(double seconds) {
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

void Window::wake() {
    glfwPostEmptyEvent();
}

bool Window::take_damage() {
    return std::exchange(damaged_, false);
}

bool Window::take_close_request() {
    const bool requested = glfwWindowShouldClose(handle_) == GLFW_TRUE;
    glfwSetWindowShouldClose(handle_, GLFW_FALSE);
    return requested;
}

std::optional<std::filesystem::path> Window::take_dropped_file() {
    return std::exchange(dropped_, std::nullopt);
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

void Window::swap_buffers() {
    glfwSwapBuffers(handle_);
}

bool Window::minimized() const {
    const glm::ivec2 least = min(size(), size_in_pixels());
    return least.x <= 0 || least.y <= 0 ||
           glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

glm::ivec2 Window::size() const {
    glm::ivec2 size{0};
    glfwGetWindowSize(handle_, &size.x, &size.y);
    return size;
}

glm::ivec2 Window::size_in_pixels() const {
    glm::ivec2 size{0};
    glfwGetFramebufferSize(handle_, &size.x, &size.y);
    return size;
}

glm::dvec2 Window::pixel_density() const {
    // Each size is a question to the display, and the window may be resized between the two.
    for (int attempt = 0; attempt < 8; ++attempt) {
        const glm::ivec2 before = size();
        const glm::ivec2 pixels = size_in_pixels();
        if (size() == before) return glm::dvec2(pixels) / glm::dvec2(glm::max(before, 1));
    }
    return glm::dvec2{1};
}

double Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return glm::clamp(scale, 1.0F, 4.0F);
}

}  // namespace carom
