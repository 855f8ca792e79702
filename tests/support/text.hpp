#pragma once

#include <string>
#include <string_view>

namespace carom::test {

/// With every `old` replaced.
[[nodiscard]] inline std::string replaced(std::string text, std::string_view old,
                                          std::string_view fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size())
        text.replace(at, old.size(), fresh);
    return text;
}

/// With a byte order mark.
[[nodiscard]] inline std::string utf16(const std::string& ascii, bool little) {
    std::string wide = little ? "\xFF\xFE" : "\xFE\xFF";
    for (const char letter : ascii)
        wide += little ? std::string{letter, 0} : std::string{0, letter};
    return wide;
}

}  // namespace carom::test
