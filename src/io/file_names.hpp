#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Files' names, and those that an output goes by before it is finished.

namespace carom {

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);
/// The same without a last .gz: ".xyz" for "a.xyz.gz".
[[nodiscard]] std::string unpacked_extension_of(const std::filesystem::path& file);

/// Where a link leads, even if that file is yet to be made; any other name as it is.
[[nodiscard]] std::filesystem::path target_of(std::filesystem::path file);

/// Whether anything has this name, even a link that leads nowhere.
[[nodiscard]] bool is_taken(const std::filesystem::path& name);
[[nodiscard]] bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// NAME.EXT.part, where a file is written.
[[nodiscard]] std::filesystem::path part_of(const std::filesystem::path& file);

/// NAME.LABEL-N.EXT, with the least N that is free.
[[nodiscard]] std::filesystem::path name_beside(const std::filesystem::path& file,
                                                std::string_view label = "unfinished");

/// Where unfinished work goes: under its own name only if that replaces nothing.
[[nodiscard]] std::filesystem::path name_if_unfinished(const std::filesystem::path& file);

/// Every file that may hold what was once written for `file`: the file itself, its part, and the
/// unfinished and older ones beside it, in that order.
[[nodiscard]] std::vector<std::filesystem::path> versions_of(const std::filesystem::path& file);

}  // namespace carom
