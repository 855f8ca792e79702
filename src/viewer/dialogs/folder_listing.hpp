#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace carom {

struct FolderEntry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t bytes = 0;
};

/// Folders, then files, each by name with numbers in their order. Hidden ones are left out. Throws
/// `Error` if the folder cannot be read.
[[nodiscard]] std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

}  // namespace carom
