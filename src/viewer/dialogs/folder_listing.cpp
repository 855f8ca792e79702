#include "viewer/dialogs/folder_listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

/// Numbers are padded, so that dump.200 comes before dump.1000.
std::string sort_key(const FolderEntry& entry) {
    constexpr const char* digits = "0123456789";
    const std::string name = lowercase(entry.name);
    std::string key = entry.is_folder ? "0" : "1";
    for (std::size_t at = 0; at < name.size();) {
        const std::size_t start = std::min(name.find_first_of(digits, at), name.size());
        const std::size_t end = std::min(name.find_first_not_of(digits, start), name.size());
        key += name.substr(at, start - at);
        if (end > start) key += fmt::format("{:0>20}", name.substr(start, end - start));
        at = end;
    }
    return key;
}

}  // namespace

std::vector<FolderEntry> list_folder(const std::filesystem::path& folder) {
    std::vector<std::pair<std::string, FolderEntry>> keyed;
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end;
         next.increment(error)) {
        std::error_code ignored;
        FolderEntry entry{next->path().filename().string(), next->is_directory(ignored)};
        // Opening a pipe or a device could wait for ever.
        if (entry.name.starts_with('.') || !(entry.is_folder || next->is_regular_file(ignored)))
            continue;
        if (!entry.is_folder) entry.bytes = next->file_size(ignored);
        keyed.emplace_back(sort_key(entry), entry);
    }
    if (error) throw Error(tr("cannot read {}: {}", folder.string(), error.message()));
    std::ranges::sort(keyed, {},
                      [](const auto& pair) { return std::tie(pair.first, pair.second.name); });
    std::vector<FolderEntry> entries;
    entries.reserve(keyed.size());
    for (auto& pair : keyed) entries.push_back(std::move(pair.second));
    return entries;
}

}  // namespace carom
