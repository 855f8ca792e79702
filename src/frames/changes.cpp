#include "frames/changes.hpp"

#include <algorithm>

#include "model/groups.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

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

}  // namespace

std::optional<std::vector<Command>> live_changes(const Scene& before, const Scene& after) {
    if (imported_particles(before).data() != imported_particles(after).data()) return std::nullopt;
    std::vector<Command> commands;
    if (before.box.packing && !after.box.packing) commands.emplace_back(SetKey{"box.packing", {}});
    const Scene from = edited(before, commands);
    for (const Section& section : sections()) {
        const std::size_t entries = section.entries(after);
        if (section.name == "view" || !differ_in(section, from, after)) continue;
        if (!section.holds_rules && section.entries(from) != entries) return std::nullopt;
        for (std::size_t entry = section.entries(from); entry-- > entries;)
            commands.emplace_back(RemoveEntry{std::string(section.name), entry});
        for (std::size_t entry = 0; entry < entries; ++entry) {
            for (const Key& key : section.keys) {
                const Value value = key.get(after, entry);
                if (entry < section.entries(from) && value == key.get(from, entry)) continue;
                // A key that gave way to its alternative leaves the matter to that one.
                if (value.empty() && !key.traits.alternative.empty() &&
                    !KeyRef(section, entry, key.traits.alternative).get(after).empty())
                    continue;
                commands.emplace_back(SetKey{KeyRef(section, entry, key.name).path(), value});
            }
        }
    }
    if (needs_restart(before, commands)) return std::nullopt;
    return commands;
}

bool differ(const Scene& a, const Scene& b) {
    return std::ranges::any_of(sections(), [&](const Section& section) {
        return section.name != "view" && differ_in(section, a, b);
    });
}

}  // namespace carom
