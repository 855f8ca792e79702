#include "io/scene_writer.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "io/meshes.hpp"
#include "model/schema.hpp"

namespace carom {

std::string scene_text(Scene scene, const std::filesystem::path& file) {
    if (scene.imported) {
        if (scene.imported->file.empty()) {
            throw Error(fmt::format(
                "cannot write {}: the import names no file; name one, or save a state instead",
                file.string()));
        }
        scene.imported->file = std::filesystem::proximate(
            absolute(scene.imported->file), std::filesystem::absolute(file).parent_path());
    }
    name_meshes_from(scene.obstacles, file);
    std::string text = fmt::format("format = {}\n", scene_format);
    for (const Section& section : sections()) {
        for (std::size_t entry = 0; entry < section.entries(scene); ++entry) {
            if (section.is_list) {
                text += fmt::format("\n[[{}]]\n", section.name);
            } else if (!section.name.empty()) {
                text += fmt::format("\n[{}]\n", section.name);
            }
            for (const Key& key : section.keys) {
                const KeyRef ref(section, entry, key.name);
                const std::string value = ref.get(scene).text();
                if (value.empty() || (key.traits.terse && value == ref.default_value().text()))
                    continue;
                if (!is_utf8(value)) {
                    throw Error(
                        fmt::format("cannot write {}: {} is not UTF-8, so the scene would not open "
                                    "again; change it",
                                    file.string(), ref.path()));
                }
                text += fmt::format("{} = {}\n", key.name, value);
            }
        }
    }
    return text;
}

}  // namespace carom
