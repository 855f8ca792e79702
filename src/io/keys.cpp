#include "carom/keys.hpp"

#include <fmt/format.h>

#include "io/importer.hpp"
#include "io/scene_reader.hpp"
#include "model/fixtures.hpp"

namespace carom {
namespace {

void refuse_late_import_key(const std::string& key, const Scene& scene) {
    if (!key.starts_with("import.") || (acts_after_reading(key) && scene.imported)) return;
    throw Error(fmt::format(
        "{} comes too late, as files are read when a scene is loaded; give it while loading", key));
}

}  // namespace

void set_key(Scene& scene, const Setting& setting) {
    refuse_late_import_key(setting.key, scene);
    Scene changed = scene;
    const Command command = command_for(setting, scene);
    if (const auto* set = std::get_if<SetKey>(&command)) {
        const KeyRef key = KeyRef::at(set->path, changed);
        key.set(changed, set->value);
        if (set->mesh) changed.obstacles.at(key.entry()).mesh = set->mesh;
    } else {
        change_scene(changed, command);
    }
    scene = std::move(changed);
}

std::string key_value(const Scene& scene, std::string_view key) {
    const KeyRef found = KeyRef::at(key, scene);
    return found.entry() < found.section().entries(scene) ? found.get(scene).text() : "";
}

std::vector<std::string> key_names(const Scene& scene) {
    std::vector<std::string> names;
    for (const Section& section : sections()) {
        for (std::size_t entry = 0; entry < section.entries(scene); ++entry) {
            for (const Key& key : section.keys) {
                const KeyRef found(section, entry, key.name);
                if (!found.get(scene).text().empty()) names.push_back(found.path());
            }
        }
    }
    return names;
}

std::string partner_name(Partner partner, std::span<const Obstacle> obstacles) {
    if (partner.kind == Partner::Kind::sphere) return std::to_string(partner.id);
    if (may_exist(partner, obstacles.size())) return boundary_name(partner, obstacles);
    throw Error(
        fmt::format("there is no boundary {}; give the obstacles of its scene", partner.id));
}

}  // namespace carom
