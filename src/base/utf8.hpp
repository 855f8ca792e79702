#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Text from outside, made sound UTF-8. A byte that is no part of a character counts as Latin-1.

namespace carom {

void append_utf8(std::string& text, std::uint32_t code);

[[nodiscard]] std::string as_utf8(std::string_view text);
/// Up to `most` characters, with ? for those that could steer a terminal.
[[nodiscard]] std::string printable(std::string_view text, std::size_t most = std::string::npos);

}  // namespace carom
