#pragma once

#include <variant>

#include "carom/vector.hpp"

// Input in the order that it happened. Codes are GLFW's, and places are in window coordinates.

namespace carom {

struct PointerMoved {
    Vec2 place;
};

struct PointerLeft {};

struct ButtonChanged {
    int button;
    bool down;
    double seconds = 0;  ///< When, for telling a double click.
};

struct WheelTurned {
    Vec2 steps;
};

/// Two fingers have moved.
struct Pinched {
    Vec2 middle;
    Vec2 shift;     ///< Of the middle.
    double spread;  ///< The factor by which they are farther apart.
};

struct KeyChanged {
    int key;     ///< By its place on a US keyboard.
    int symbol;  ///< What shortcuts take it for: see `symbol_of`.
    int scancode;
    int action;
    int modifiers;
};

struct CharacterTyped {
    unsigned code;
};

using InputEvent = std::variant<PointerMoved, PointerLeft, ButtonChanged, WheelTurned, KeyChanged,
                                CharacterTyped, Pinched>;

}  // namespace carom
