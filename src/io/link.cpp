#include "io/link.hpp"

#include <zlib.h>

#include <algorithm>
#include <cctype>
#include <cereal/external/base64.hpp>

#include "base/translation.hpp"
#include "io/presets.hpp"
#include "io/scene_reader.hpp"

namespace carom {
namespace {

constexpr std::string_view scene_mark = "#scene=";
constexpr std::string_view preset_mark = "#preset=";
constexpr std::size_t longest_linked_scene = 4U << 20U;
/// Linux takes no longer argument than 128 kB, and browsers little more.
constexpr std::size_t longest_fragment = 100'000;

std::string unpacked_scene(std::string letters) {
    std::ranges::replace(letters, '-', '+');
    std::ranges::replace(letters, '_', '/');
    const std::string packed = cereal::base64::decode(letters);
    std::string toml(longest_linked_scene, 0);
    uLongf size = toml.size();
    if (uncompress(reinterpret_cast<Bytef*>(toml.data()), &size,
                   reinterpret_cast<const Bytef*>(packed.data()), packed.size()) != Z_OK) {
        throw Error(tr("This link is cut short or damaged. Copy all of it, or ask for it again."));
    }
    toml.resize(size);
    return toml;
}

LoadedScene linked_preset(std::string_view rest) {
    // Sites add their own parameters to the links that they pass on.
    const std::string name(trimmed(rest.substr(0, rest.find_first_of("&?"))));
    if (const auto text = preset_text(name)) return parse_scene(*text, name);
    throw Error(tr("This link names no preset, as there is no {}; {}", in_quotes(name),
                   suggestion(name, preset_names())));
}

}  // namespace

bool is_link(std::string_view text) {
    const std::string_view end = text.substr(std::min(text.find('#'), text.size()));
    return end.starts_with(scene_mark) || end.starts_with(preset_mark);
}

LoadedScene read_link(std::string_view link) {
    link.remove_prefix(link.find('#'));
    if (link.starts_with(preset_mark)) return linked_preset(link.substr(preset_mark.size()));
    LoadedScene loaded =
        parse_scene(unpacked_scene(std::string(link.substr(scene_mark.size()))), "link");
    if (const auto files = files_named_by(loaded); !files.empty()) {
        throw Error(
            tr("A link may not open files, and this one asks for {}. Ask for the scene and "
               "its files instead.",
               in_quotes(files.front().string())));
    }
    return loaded;
}

std::string link_fragment(std::string_view toml) {
    std::vector<Bytef> packed(compressBound(toml.size()));
    uLongf size = packed.size();
    if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(toml.data()), toml.size(),
                  Z_BEST_COMPRESSION) != Z_OK) {
        throw std::bad_alloc();
    }
    std::string letters = cereal::base64::encode(packed.data(), size);
    if (toml.size() > longest_linked_scene || letters.size() > longest_fragment)
        throw Error(tr("This scene is too long for a link. Use Save as page."));
    std::ranges::replace(letters, '+', '-');
    std::ranges::replace(letters, '/', '_');
    std::erase(letters, '=');
    return std::string(scene_mark) + letters;
}

std::vector<std::filesystem::path> files_named_by(const LoadedScene& loaded) {
    std::vector<std::filesystem::path> files;
    if (loaded.scene.imported) files.push_back(loaded.scene.imported->file);
    if (loaded.contacts_file) files.push_back(loaded.contacts_file->file);
    for (const Obstacle& obstacle : loaded.scene.obstacles) {
        if (obstacle.file && std::ranges::count(files, *obstacle.file) == 0)
            files.push_back(*obstacle.file);
    }
    return files;
}

}  // namespace carom
