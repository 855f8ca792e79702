#include "io/file_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace carom {
namespace {

std::filesystem::path without_gz(const std::filesystem::path& file) {
    return extension_of(file) == ".gz" ? file.stem() : file;
}

/// "a" and ".xyz.gz" for "a.xyz.gz".
std::pair<std::string, std::string> stem_and_extensions(const std::filesystem::path& file) {
    const std::string stem = without_gz(file).stem().string();
    return {stem, file.filename().string().substr(stem.size())};
}

}  // namespace

std::string extension_of(const std::filesystem::path& file) {
    return lowercase(file.extension().string());
}

std::string unpacked_extension_of(const std::filesystem::path& file) {
    return extension_of(without_gz(file));
}

std::filesystem::path target_of(std::filesystem::path file) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links; ++links) {
        const std::filesystem::path target = std::filesystem::read_symlink(file, error);
        if (error) break;
        file = file.parent_path() / target;
    }
    return file;
}

bool is_taken(const std::filesystem::path& name) {
    std::error_code ignored;
    return exists(symlink_status(name, ignored));
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code ignored;
    return equivalent(a, b, ignored);
}

std::filesystem::path part_of(const std::filesystem::path& file) {
    return target_of(file).string() + ".part";
}

std::filesystem::path name_beside(const std::filesystem::path& file, std::string_view label) {
    const std::filesystem::path folder = target_of(file).parent_path();
    const auto [stem, extensions] = stem_and_extensions(file);
    for (int number = 1;; ++number) {
        std::filesystem::path name =
            folder / fmt::format("{}.{}-{}{}", stem, label, number, extensions);
        if (!is_taken(name) && !is_taken(part_of(name))) return name;
    }
}

std::filesystem::path name_if_unfinished(const std::filesystem::path& file) {
    return is_taken(target_of(file)) ? name_beside(file) : file;
}

std::vector<std::filesystem::path> versions_of(const std::filesystem::path& file) {
    const std::filesystem::path folder = target_of(file).parent_path();
    const auto [stem, extensions] = stem_and_extensions(file);
    std::vector<std::filesystem::path> versions;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder / ".", ignored)) {
        const std::string name = entry.path().filename().string();
        const bool is_aside =
            name.starts_with(stem + ".unfinished-") || name.starts_with(stem + ".older-");
        if (is_aside && name.ends_with(extensions)) versions.push_back(folder / name);
    }
    std::ranges::sort(versions);
    versions.insert(versions.begin(), {file, part_of(file)});
    std::erase_if(versions, [&](const auto& name) { return !is_regular_file(name, ignored); });
    return versions;
}

}  // namespace carom
