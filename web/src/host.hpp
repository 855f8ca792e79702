#pragma once

#include <emscripten/val.h>

#include "platform/window.hpp"

namespace carom::page {

/// The page's JavaScript: the `Host` of page/viewer.d.ts.
[[nodiscard]] inline emscripten::val host() {
    return emscripten::val::module_property("host");
}

/// The only one, while it lives.
inline Window* window = nullptr;

}  // namespace carom::page
