#pragma once

#include <string>

#include "base/utf8.hpp"

namespace carom {

/// As the value of an attribute in double quotes.
[[nodiscard]] inline std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text, text.size())) {
        const bool is_markup = std::string_view("<>&\"").find(letter) != std::string_view::npos;
        escaped += is_markup ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
    }
    return escaped;
}

}  // namespace carom
