#include "frames/changes.hpp"

#include "model/materials.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"
#include "physics/placement/roster.hpp"

namespace carom {
namespace {

/// Walls can move to a new size, but a periodic side cannot.
bool walls_can_follow(const Scene& before, const Scene& after) {
    for (int axis = 0; axis < 3; ++axis) {
        if (before.box.size[axis] != after.box.size[axis] && !Space(after).has_walls(axis))
            return false;
    }
    return !after.box.packing;
}

bool is_live(const KeyRef& key, const Scene& before, const Scene& after) {
    if (key.path() == "box.size") return walls_can_follow(before, after);
    const KeyTraits& traits = key.key().traits;
    if (!key.get(after).empty()) return traits.effect == Effect::live;
    // A key that gave way to its alternative leaves the matter to that one.
    if (!traits.alternative.empty())
        return !KeyRef(key.section(), key.entry(), traits.alternative).get(after).empty();
    return traits.effect == Effect::live && key.section().name != "import";
}

enum class Difference { none, in_rules, needs_restart };

/// Whether any key differs, or the number of entries.
bool differ_in(const Section& section, const Scene& a, const Scene& b) {
    if (section.entries(a) != section.entries(b)) return true;
    for (const Key& key : section.keys) {
        for (std::size_t entry = 0; entry < section.entries(a); ++entry) {
            if (key.get(a, entry) != key.get(b, entry)) return true;
        }
    }
    return false;
}

Difference compare(const Scene& before, const Scene& after) {
    if (imported_particles(before).data() != imported_particles(after).data())
        return Difference::needs_restart;
    Difference difference = Difference::none;
    for (const Section& section : sections()) {
        if (section.name == "obstacle" || section.name == "sensor") {
            if (differ_in(section, before, after)) difference = Difference::in_rules;
            continue;
        }
        const std::size_t entries = section.entries(before);
        // A material added at the end is one that nothing running is made of yet.
        const bool grew = section.name == "material" && section.entries(after) > entries;
        if (grew) difference = Difference::in_rules;
        if (!grew && section.entries(after) != entries) return Difference::needs_restart;
        const bool holds_rules = section.name == "box" || section.name == "physics" ||
                                 section.name == "material" || section.name == "pair";
        for (const Key& key : section.keys) {
            for (std::size_t entry = 0; entry < entries; ++entry) {
                if (key.get(before, entry) == key.get(after, entry)) continue;
                if (!is_live({section, entry, key.name}, before, after))
                    return Difference::needs_restart;
                if (holds_rules) difference = Difference::in_rules;
            }
        }
    }
    return difference;
}

template <class Recipe>
void add_changes(const Recipe& before, const Recipe& after, Group group, bool thermal,
                 std::vector<Command>& commands) {
    if (after.mass && after.mass != before.mass) {
        commands.emplace_back(SetMass{group, *after.mass, thermal});
    }
    if (after.temperature && after.temperature != before.temperature) {
        commands.emplace_back(SetTemperature{group, *after.temperature});
    }
}

}  // namespace

std::optional<std::vector<Command>> live_changes(const Scene& before, const Scene& after) {
    // A size that replaces a packing is compared with the size that the packing gave.
    if (before.box.packing && !after.box.packing && !before.imported)
        return live_changes(with_packing_applied(before), after);
    const Difference difference = compare(before, after);
    if (difference == Difference::needs_restart) return std::nullopt;
    std::vector<Command> commands;
    if (before.imported && after.imported) {
        add_changes(*before.imported, *after.imported, import_group(after),
                    after.imported->temperature.has_value(), commands);
    }
    for (std::size_t i = 0; i < after.fills.size(); ++i) {
        add_changes(before.fills[i], after.fills[i], fill_group(after, i), !after.fills[i].speed,
                    commands);
        if (after.fills[i].material != before.fills[i].material) {
            commands.emplace_back(
                SetMaterial{fill_group(after, i),
                            material_number(after.materials, after.fills[i].material, "fill")});
        }
    }
    if (difference == Difference::in_rules) {
        // Other edits must not start a stalled piston again.
        const bool resized =
            after.box.size != before.box.size || after.box.target_size != before.box.target_size;
        const bool has_places = resized || !after.obstacles.empty() || !after.sensors.empty();
        const Scene placed = has_places ? with_packing_applied(after) : after;
        Box box = placed.box;
        box.target_size =
            resized ? std::optional(box.target_size.value_or(box.size)) : std::nullopt;
        commands.emplace_back(SetRules{box, after.physics, after.materials, after.pairs,
                                       placed.obstacles, placed.sensors});
    }
    return commands;
}

bool differ(const Scene& a, const Scene& b) {
    return std::ranges::any_of(sections(), [&](const Section& section) {
        return section.name != "view" && differ_in(section, a, b);
    });
}

}  // namespace carom
