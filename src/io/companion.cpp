#include "io/companion.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "io/line_reader.hpp"

namespace carom {
namespace {

/// By lines, so that a copy with other line endings is still the same file.
bool has_checksum(const std::filesystem::path& file, std::string_view checksum) try {
    LineReader reader(file);
    std::uint32_t sum = 0;
    while (const auto line = reader.next()) sum = checksum_of("\n", checksum_of(*line, sum));
    return checksum_text(sum) == checksum;
} catch (const Error&) {
    return false;
}

std::string start_of_name(const std::filesystem::path& state, std::string_view kind) {
    return fmt::format("{}.{}", as_utf8(state.stem().string()), kind);
}

}  // namespace

std::string checksum_text(std::uint32_t checksum) {
    return fmt::format("crc32:{:08x}", checksum);
}

std::optional<std::filesystem::path> find_companion(const CompanionFile& companion) {
    if (!companion.checksum) return companion.file;
    for (const std::filesystem::path& version : versions_of(companion.file)) {
        if (has_checksum(version, *companion.checksum)) return version;
    }
    return std::nullopt;
}

bool is_named_after(const std::filesystem::path& state, std::string_view kind,
                    const std::filesystem::path& file) {
    const std::string start = start_of_name(state, kind);
    const std::string stem = file.stem().string();
    return (stem == start || stem.starts_with(start + "-")) &&
           is_same_file(state.parent_path() / ".", file.parent_path() / ".");
}

std::filesystem::path name_companion(const std::filesystem::path& state, std::string_view kind,
                                     std::string_view extension,
                                     const std::optional<CompanionFile>& older, Notes& notes) {
    const std::filesystem::path folder = state.parent_path();
    // Without a checksum, a copy of the older state could not tell that its spheres had changed.
    if (older && older->checksum && is_named_after(state, kind, older->file) &&
        !is_being_written(older->file)) {
        const auto found = find_companion(*older);
        std::error_code error;
        // This finishes a save that was killed between its renames.
        if (found == part_of(older->file)) rename(*found, target_of(older->file), error);
        if (!error && (found == older->file || found == part_of(older->file)))
            return folder / older->file.filename();
    }
    const std::string start = start_of_name(state, kind);
    const std::filesystem::path usual = folder / fmt::format("{}{}", start, extension);
    std::filesystem::path name = usual;
    for (int number = 2; is_taken(name) || is_being_written(name); ++number)
        name = folder / fmt::format("{}-{}{}", start, number, extension);
    if (name != usual) {
        notes.push_back(fmt::format("{} is not this state's own file, so its {} go to {}",
                                    usual.filename().string(), kind, name.filename().string()));
    }
    return name;
}

}  // namespace carom
