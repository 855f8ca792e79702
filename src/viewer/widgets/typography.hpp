#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "overlay/text.hpp"

// Text is drawn as it is: nothing in it is taken for a format or a label's markup.

namespace carom {

/// What a user typed into a field, with a decimal point or a decimal comma. Refuses one whose mark
/// might also part the thousands.
[[nodiscard]] std::optional<double> parse_typed_number(std::string_view typed);

void text(std::string_view content, ImU32 color = theme::text);
/// Wrapped at the window's edge, or within a `width`.
void wrapped_text(std::string_view content, ImU32 color = theme::text, float width = 0);
/// Text that ends at `right`, in the window's coordinates, on the same line as the item before.
void right_aligned(std::string_view content, float right, ImU32 color = theme::text);
void heading(std::string_view title, std::string_view remark = {});
/// A rule and a heading.
void section(std::string_view title, std::string_view remark = {});

}  // namespace carom
