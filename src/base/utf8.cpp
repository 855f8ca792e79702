#include "base/utf8.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

namespace carom {
namespace {

bool is_control(char32_t code) {
    return code < U' ' || (code >= 0x7F && code < 0xA0);
}

std::u32string characters_of(std::string_view text) {
    return utf8::utf8to32(utf8::replace_invalid(text, U'?'));
}

}  // namespace

bool is_utf8(std::string_view text) {
    return utf8::is_valid(text);
}

std::string as_utf8(std::string_view text) {
    return utf8::replace_invalid(text);
}

std::optional<std::string> from_utf16(std::u16string_view units) try {
    return utf8::utf16to8(units);
} catch (const utf8::exception&) {
    return std::nullopt;
}

bool has_controls(std::string_view text) {
    return std::ranges::any_of(characters_of(text),
                               [](char32_t code) { return is_control(code) && code != U'\t'; });
}

std::string printable(std::string_view text, std::size_t most) {
    std::u32string characters = characters_of(text).substr(0, most);
    std::ranges::replace_if(characters, is_control, U'?');
    return utf8::utf32to8(characters);
}

std::string with_escaped_controls(std::string_view text) {
    std::string escaped;
    for (const char32_t code : characters_of(text)) {
        if (is_control(code) && code != U'\n' && code != U'\t') {
            escaped += fmt::format("\\u{:04X}", static_cast<unsigned>(code));
        } else {
            utf8::append(code, escaped);
        }
    }
    return escaped;
}

}  // namespace carom
