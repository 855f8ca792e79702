#include "model/command.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "model/roster.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"
#include "model/stretch.hpp"
#include "model/validate.hpp"

namespace carom {
namespace {

void set_in(Scene& scene, const SetKey& command) {
    const KeyRef key = KeyRef::at(command.path, scene);
    const bool resizes = key.path() == "box.size";
    if (resizes || (key.path() == "box.packing" && command.value.empty())) {
        // The stretched positions of an import could not be saved.
        if (!scene.imported) scene = with_packing_applied(std::move(scene));
        scene.box.packing.reset();
    }
    if (resizes) {
        scene.box.target_size.reset();
        scene.box.pressure.reset();
    }
    key.set(scene, command.value);
    if (command.mesh) scene.obstacles.at(key.entry()).mesh = command.mesh;
}

const Section& list_of(const Scene& scene, const RemoveEntry& command) {
    const Section* section = find_section(command.section);
    if (section && section->is_list && command.index < section->entries(scene)) return *section;
    const std::string path = fmt::format("{}.{}", command.section, command.index);
    throw KeyError(path,
                   fmt::format("there is no {} to remove; lists count from 0", in_quotes(path)));
}

/// Walls can move to a new size, but a periodic side cannot.
bool walls_can_follow(Scene scene, const SetKey& resize) {
    if (scene.box.packing && scene.imported) return false;
    const Space before(with_packing_applied(scene));
    set_in(scene, resize);
    for (int axis = 0; axis < 3; ++axis) {
        if (scene.box.size[axis] != before.size[axis] && !before.has_walls(axis)) return false;
    }
    return true;
}

/// `running` is the scene that runs, and `scene` has had the batch's earlier commands.
bool is_live(const Scene& running, const Scene& scene, const SetKey& command) {
    const KeyRef key = KeyRef::at(command.path, scene);
    const Section& section = key.section();
    if (section.holds_view) return true;
    if (key.path() == "box.size") return walls_can_follow(scene, command);
    if (key.entry() >= section.entries(running)) return section.holds_rules;
    if (key.entry() < section.entries(scene) && key.get(scene) == command.value) return true;
    if (key.path() == "box.packing") return command.value.empty() && !scene.imported;
    const KeyTraits& traits = key.key().traits;
    // Running spheres have no way back to what a removed key had replaced.
    const bool has_replaced = !traits.alternative.empty() && !section.holds_rules;
    if (command.value.empty() && (has_replaced || section.name == "import")) return false;
    return traits.effect == Effect::live;
}

}  // namespace

void change_scene(Scene& scene, const Command& command) {
    if (const auto* set = std::get_if<SetKey>(&command)) set_in(scene, *set);
    if (const auto* removal = std::get_if<RemoveEntry>(&command))
        list_of(scene, *removal).erase(scene, removal->index);
    if (const auto* resize = std::get_if<StretchBox>(&command))
        stretch(scene, resize->size / scene.box.size);
    if (const auto* glide = std::get_if<GlideObstacle>(&command)) {
        if (glide->index >= scene.obstacles.size()) {
            const std::string path = fmt::format("obstacle.{}", glide->index);
            throw KeyError(path, fmt::format("there is no {} to move; lists count from 0", path));
        }
        scene.obstacles[glide->index].center = glide->center;
    }
}

Scene edited(Scene scene, std::span<const Command> commands) {
    for (const Command& command : commands) change_scene(scene, command);
    validate(scene);
    return scene;
}

std::optional<std::string> needs_restart(const Scene& scene, std::span<const Command> commands) {
    if (std::ranges::none_of(commands, changes_scene)) return std::nullopt;
    Scene so_far = scene;
    for (const Command& command : commands) {
        if (const auto* set = std::get_if<SetKey>(&command); set && !is_live(scene, so_far, *set))
            return KeyRef::at(set->path, so_far).path();
        if (const auto* removal = std::get_if<RemoveEntry>(&command)) {
            // Spheres know their material by its place in the list.
            const Section& list = list_of(so_far, *removal);
            if (!(list.holds_rules || list.holds_view) || list.name == "material")
                return list.path(removal->index);
        }
        if (std::holds_alternative<StretchBox>(command)) return "box.size";
        change_scene(so_far, command);
    }
    return std::nullopt;
}

}  // namespace carom
