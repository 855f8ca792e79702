#include "base/utf8.hpp"

#include <bit>

namespace carom {
namespace {

/// Removes a character from the front: one of UTF-8 if it is well formed, or else one byte.
std::uint32_t take_character(std::string_view& text) {
    const auto lead = static_cast<unsigned char>(text.front());
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length >= 2 && length <= 4 && length <= text.size()) {
        std::uint32_t code = lead & (0x7FU >> length);
        for (const char byte : text.substr(1, length - 1)) code = code << 6U | (byte & 0x3FU);
        std::string again;
        append_utf8(again, code);
        if (again == text.substr(0, length) && code <= 0x10FFFF && code >> 11U != 0x1B) {
            text.remove_prefix(length);
            return code;
        }
    }
    text.remove_prefix(1);
    return lead;
}

}  // namespace

void append_utf8(std::string& text, std::uint32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const unsigned trailing = 1U + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xFF80U >> trailing | code >> (6 * trailing));
    for (unsigned i = trailing; i-- > 0;)
        text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::string as_utf8(std::string_view text) {
    std::string sound;
    while (!text.empty()) append_utf8(sound, take_character(text));
    return sound;
}

std::string printable(std::string_view text, std::size_t most) {
    std::string sound;
    for (; most > 0 && !text.empty(); --most) {
        const std::uint32_t code = take_character(text);
        append_utf8(sound, code < ' ' || (code >= 0x7F && code < 0xA0) ? '?' : code);
    }
    return sound;
}

}  // namespace carom
