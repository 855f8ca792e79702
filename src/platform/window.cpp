#include "platform/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <glm/common.hpp>
#include <thread>
#include <utility>

#include "carom/error.hpp"
#include "platform/first_size.hpp"
#include "platform/keyboard.hpp"

namespace carom {
namespace {

std::string last_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description ? description : "no reason given";
}

bool is_on_wayland() {
#if GLFW_VERSION_MAJOR > 3 || GLFW_VERSION_MINOR >= 4
    return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
    // This version is built for one system.
    return std::strstr(glfwGetVersionString(), "Wayland") != nullptr;
#endif
}

glm::ivec2 default_size() {
    glm::vec2 scale{1};
    glm::ivec2 room{0};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorContentScale(monitor, &scale.x, &scale.y);
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    }
    return first_window_size(room, scale, is_on_wayland());
}

double seconds_between_refreshes() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
    return 1.0 / std::max(60, mode ? mode->refreshRate : 0);
}

char printed_on(int key) {
    // Not every code is a key, and GLFW calls the others an error.
    const bool prints = (key >= GLFW_KEY_COMMA && key <= GLFW_KEY_9) ||
                        (key >= GLFW_KEY_A && key <= GLFW_KEY_RIGHT_BRACKET) ||
                        key == GLFW_KEY_APOSTROPHE || key == GLFW_KEY_SEMICOLON ||
                        key == GLFW_KEY_EQUAL || key == GLFW_KEY_GRAVE_ACCENT ||
                        key == GLFW_KEY_WORLD_1 || key == GLFW_KEY_WORLD_2;
    const char* name = prints && glfwGetKeyScancode(key) >= 0 ? glfwGetKeyName(key, 0) : nullptr;
    return name ? name[0] : '\0';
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
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "carom");
#endif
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
    // Under Wayland a hidden window would wait for ever for its turn, and nothing tears anyway.
    glfwSwapInterval(is_on_wayland() ? 0 : 1);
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
        handle_, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
            Window& window = owner_of(handle);
            // The window may have opened under a pointer that has not moved since.
            if (!std::exchange(window.pointer_known_, true)) {
                Vec2 place{0};
                glfwGetCursorPos(handle, &place.x, &place.y);
                window.events_.emplace_back(PointerMoved{place});
            }
            window.events_.emplace_back(ButtonChanged{button, action == GLFW_PRESS, glfwGetTime()});
        });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        owner_of(handle).events_.emplace_back(WheelTurned{{x, y}});
    });
    glfwSetKeyCallback(
        handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
            if (key == GLFW_KEY_UNKNOWN) return;
            owner_of(handle).events_.emplace_back(
                KeyChanged{key, symbol_of(key, printed_on), scancode, action, modifiers});
        });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned code) {
        owner_of(handle).events_.emplace_back(CharacterTyped{code});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        if (count > 0) owner_of(handle).dropped_ = paths[0];
    });
    glfwSetWindowRefreshCallback(handle_,
                                 [](GLFWwindow* handle) { owner_of(handle).damaged_ = true; });
    glfwSetWindowSizeCallback(handle_, [](GLFWwindow* handle, int width, int height) {
        owner_of(handle).size_ = {width, height};
        owner_of(handle).damaged_ = true;
    });
    glfwSetFramebufferSizeCallback(handle_, [](GLFWwindow* handle, int width, int height) {
        owner_of(handle).pixels_ = {width, height};
        owner_of(handle).damaged_ = true;
    });
    glfwGetWindowSize(handle_, &size_.x, &size_.y);
    glfwGetFramebufferSize(handle_, &pixels_.x, &pixels_.y);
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
    if (!is_on_wayland()) return;
    const double rest = last_swap_ + seconds_between_refreshes() - glfwGetTime();
    std::this_thread::sleep_for(std::chrono::duration<double>(rest));
    last_swap_ = glfwGetTime();
}

bool Window::minimized() const {
    const glm::ivec2 least = min(size(), size_in_pixels());
    return least.x <= 0 || least.y <= 0 ||
           glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE;
}

glm::ivec2 Window::size() const {
    return size_;
}

glm::ivec2 Window::size_in_pixels() const {
    return pixels_;
}

glm::dvec2 Window::pixel_density() const {
    return glm::dvec2(pixels_) / glm::dvec2(glm::max(size_, 1));
}

double Window::content_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return glm::clamp(scale, 1.0F, 4.0F);
}

}  // namespace carom
