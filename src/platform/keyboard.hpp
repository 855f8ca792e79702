#pragma once

#include <GLFW/glfw3.h>

namespace carom {

/// The key that shortcuts take a key for. `printed_on(key)` gives the first byte of what the layout
/// prints there, or 0. A letter is found wherever the layout puts it. Only where a layout lacks
/// that letter, as a Russian one does, does its place on a US keyboard stand in for it.
template <class Layout>
[[nodiscard]] int symbol_of(int key, Layout printed_on) {
    const auto letter_on = [&](int place) {
        const char printed = printed_on(place);
        return printed >= 'a' && printed <= 'z' ? GLFW_KEY_A + (printed - 'a') : GLFW_KEY_UNKNOWN;
    };
    if (const int letter = letter_on(key); letter != GLFW_KEY_UNKNOWN) return letter;
    if (key < GLFW_KEY_A || key > GLFW_KEY_Z) return key;
    // These are the keys that print.
    for (int place = GLFW_KEY_APOSTROPHE; place <= GLFW_KEY_WORLD_2; ++place) {
        if (letter_on(place) == key) return GLFW_KEY_UNKNOWN;
    }
    return key;
}

}  // namespace carom
