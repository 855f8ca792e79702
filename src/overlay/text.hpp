#pragma once

#include <string>
#include <string_view>

#include "overlay/theme.hpp"

namespace carom {

/// Over the scene. `anchor` says which part of it lies at `place`, from (0, 0) for its top left
/// corner to (1, 1).
void draw_text(std::string_view text, Vec2 place, Vec2 anchor, ImU32 color);

[[nodiscard]] Vec2 size_of(std::string_view text);
/// With line breaks at its spaces. Dear ImGui would also break a number at its point.
[[nodiscard]] std::string broken_to_fit(std::string_view text, float width);
/// A number to `digits` significant digits, with a true minus sign.
[[nodiscard]] std::string number_text(double number, int digits = 4);
/// With its first letter as a capital, if that is one of a to z.
[[nodiscard]] std::string capitalized(std::string name);

}  // namespace carom
