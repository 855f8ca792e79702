#include "platform/window.hpp"

#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

#include "../host.hpp"
#include "carom/error.hpp"

// The window is the page's canvas. The browser does the waiting and the swapping.

namespace carom {
namespace {

glm::ivec2 canvas_pair(const char* x, const char* y) {
    const emscripten::val canvas = page::host()["canvas"];
    return {canvas[x].as<int>(), canvas[y].as<int>()};
}

}  // namespace

Window::Window(const std::string& title, std::optional<glm::ivec2> /*size*/) {
    // This finds the context that the page has made, and so its attributes.
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    const auto context = emscripten_webgl_create_context("#view", &attributes);
    if (context == 0) throw Error("cannot start WebGL 2");
    emscripten_webgl_make_context_current(context);
    set_title(title);
    page::window = this;
}

Window::~Window() {
    page::window = nullptr;
}

void Window::wait(double /*seconds*/) {}

void Window::wake() {}

bool Window::take_damage() {
    return page::host().call<bool>("takeDamage");
}

bool Window::take_close_request() {
    return false;
}

std::optional<std::filesystem::path> Window::take_dropped_file() {
    const auto name = page::host().call<std::string>("takeDropped");
    if (name.empty()) return std::nullopt;
    return name;
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title)
        emscripten::val::global("document").set("title", title);
}

void Window::swap_buffers() {}

bool Window::minimized() const {
    return size().x <= 0 || size().y <= 0;
}

glm::ivec2 Window::size() const {
    return canvas_pair("clientWidth", "clientHeight");
}

glm::ivec2 Window::size_in_pixels() const {
    return canvas_pair("width", "height");
}

glm::dvec2 Window::pixel_density() const {
    return glm::dvec2(size_in_pixels()) / glm::dvec2(glm::max(size(), 1));
}

double Window::content_scale() const {
    // Text is then as large in CSS pixels on any screen, for the GUI rounds the density alike.
    return std::max(1.0, std::round(4 * pixel_density().x) / 4);
}

}  // namespace carom
