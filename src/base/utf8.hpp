#pragma once

#include <optional>
#include <string>
#include <string_view>

// Text from outside, which may hold bytes that are no UTF-8, or characters that steer a terminal.

namespace carom {

/// U+FFFD, which stands for a stray byte.
inline constexpr std::string_view replacement_character = "\uFFFD";

[[nodiscard]] bool is_utf8(std::string_view text);
/// With the replacement character for each stray byte.
[[nodiscard]] std::string as_utf8(std::string_view text);
/// Nothing if the units are no UTF-16.
[[nodiscard]] std::optional<std::string> from_utf16(std::u16string_view units);

/// Whether it has a control character other than a tab.
[[nodiscard]] bool has_controls(std::string_view text);
/// Up to `most` characters, with ? for stray bytes and control characters.
[[nodiscard]] std::string printable(std::string_view text, std::size_t most = std::string::npos);
/// Keeps lines and tabs, and spells other control characters as JSON and TOML do.
[[nodiscard]] std::string with_escaped_controls(std::string_view text);

}  // namespace carom
