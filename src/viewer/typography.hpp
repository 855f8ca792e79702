#pragma once

#include <string>
#include <string_view>

#include "viewer/theme.hpp"

// Text is drawn as it is: nothing in it is taken for a format or a label's markup.

namespace carom {

void text(std::string_view content, ImU32 color = theme::text);
/// Wrapped at the window's edge, or within a `width`.
void wrapped_text(std::string_view content, ImU32 color = theme::text, float width = 0);
/// Text that ends at `right`, in the window's coordinates, on the same line as the item before.
void right_aligned(std::string_view content, float right, ImU32 color = theme::text);
void heading(std::string_view title, std::string_view remark = {});
/// A rule and a heading.
void section(std::string_view title, std::string_view remark = {});

/// Over the scene. `anchor` says which part of it lies at `place`, from (0, 0) for its top left
/// corner to (1, 1).
void draw_text(std::string_view text, Vec2 place, Vec2 anchor, ImU32 color);

[[nodiscard]] Vec2 size_of(std::string_view text);
/// With line breaks at its spaces. Dear ImGui would also break a number at its point.
[[nodiscard]] std::string broken_to_fit(std::string_view text, float width);
/// A number to `digits` significant digits, with a true minus sign.
[[nodiscard]] std::string number_text(double number, int digits = 4);

}  // namespace carom
