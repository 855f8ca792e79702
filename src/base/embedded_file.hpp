#pragma once

#include <span>
#include <string_view>

namespace carom {

/// A file compiled into the program by cmake/Embed.cmake.
struct EmbeddedFile {
    std::string_view name;
    std::string_view content;
};

}  // namespace carom
