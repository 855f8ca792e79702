#include "frames/sphere_edits.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/translation.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

/// Calls `visit` with the name of each key of a sphere, and with that member of each update.
template <class Visit, class... Updates>
void for_each_member(Visit visit, Updates&... updates) {
    visit("position", updates.position...);
    visit("velocity", updates.velocity...);
    visit("spin", updates.spin...);
    visit("radius", updates.radius...);
    visit("mass", updates.mass...);
    visit("material", updates.material...);
    visit("type", updates.type...);
}

/// The ids of the spheres that a key of a fill, of the import or of a listed sphere is about.
std::vector<std::int64_t> ids_under(const KeyRef& key, const Engine& engine) {
    const Scene& scene = *engine.scene();
    const std::string_view section = key.section().name;
    const Group group = section == "fill"     ? fill_group(scene, key.entry())
                        : section == "import" ? import_group(scene)
                                              : Group{key.entry(), 1};
    const Snapshot now = engine.snapshot();
    std::vector<std::int64_t> ids;
    for (const Particle& sphere : engine.places_of(group).in(now.spheres)) ids.push_back(sphere.id);
    return ids;
}

}  // namespace

void SphereEdits::note(SphereUpdate update, double time, bool at_start) {
    const auto has_just_added_it = [&](const Entry& entry) {
        return entry.time == time && std::ranges::count(entry.added, update.id) > 0;
    };
    if (!at_start && std::ranges::none_of(entries_, has_just_added_it)) {
        left_any_behind_ |= update.position || update.velocity || update.spin;
        update.position = update.velocity = update.spin = std::nullopt;
    }
    if (update == SphereUpdate{update.id}) return;
    // A drag is hundreds of updates of one sphere.
    auto* last = entries_.empty() ? nullptr : std::get_if<UpdateSpheres>(&entries_.back().command);
    if (!last || last->updates.front().id != update.id)
        return entries_.push_back({UpdateSpheres{{update}}});
    for_each_member(
        [](std::string_view, auto& kept, const auto& newer) { kept = newer ? newer : kept; },
        last->updates.front(), update);
}

void SphereEdits::note(std::span<const Command> commands, std::span<const std::int64_t> added,
                       const Engine& engine) {
    const double time = engine.goal();
    const bool at_start = time == engine.scene()->time;
    for (const Command& command : commands) {
        if (const auto* set = std::get_if<SetKey>(&command)) yield_to(*set, engine);
        if (changes_scene(command)) continue;
        if (const auto* change = std::get_if<UpdateSpheres>(&command)) {
            for (const SphereUpdate& update : change->updates) note(update, time, at_start);
        } else if (const auto* addition = std::get_if<AddSpheres>(&command)) {
            const auto ids = added.first(addition->spheres.size());
            added = added.subspan(ids.size());
            entries_.push_back({command, {ids.begin(), ids.end()}, time});
        } else if (at_start || std::holds_alternative<RemoveSpheres>(command)) {
            entries_.push_back({command});
        } else {
            left_any_behind_ = true;
        }
    }
}

void SphereEdits::yield_to(const SetKey& set, const Engine& engine) {
    const std::string_view path = set.path;
    if (empty() || !(path.starts_with("fill.") || path.starts_with("import.") ||
                     path.starts_with("sphere."))) {
        return;
    }
    const KeyRef key = KeyRef::at(set.path, *engine.scene());
    const std::vector<std::int64_t> ids = ids_under(key, engine);
    const std::string_view overridden = key.key().name;
    std::erase_if(entries_, [&](const Entry& entry) {
        return overridden == "temperature" &&
               std::holds_alternative<ScaleTemperature>(entry.command);
    });
    for (Entry& entry : entries_) {
        auto* change = std::get_if<UpdateSpheres>(&entry.command);
        if (!change || std::ranges::count(ids, change->updates.front().id) == 0) continue;
        for_each_member(
            [&](std::string_view name, auto& value) {
                if (name == overridden) value.reset();
            },
            change->updates.front());
    }
}

SphereEdits SphereEdits::replay(Engine& engine, Notes& notes) const {
    if (left_any_behind_) {
        notes.emplace_back(tr(
            "A restart keeps the spheres that you made or changed, but not what you did to their "
            "motion along the way. Undo brings that back, and Home rewinds without dropping it."));
    }
    if (empty()) return {};
    const Snapshot start = engine.snapshot();
    std::map<std::int64_t, std::int64_t> new_ids;  // Of added spheres; 0 for one without room.
    const auto renumber = [&](std::int64_t& id) {
        const auto found = new_ids.find(id);
        if (found == new_ids.end()) return std::ranges::count(start.spheres, id, &Particle::id) > 0;
        id = found->second;
        return id != 0;
    };
    SphereEdits replayed;
    for (Entry entry : entries_) {
        auto* change = std::get_if<UpdateSpheres>(&entry.command);
        if (change && !renumber(change->updates.front().id)) continue;
        if (auto* removal = std::get_if<RemoveSpheres>(&entry.command)) {
            for (std::int64_t id : std::exchange(removal->ids, {})) {
                if (renumber(id)) removal->ids.push_back(id);
            }
        }
        for (const std::int64_t id : entry.added) new_ids[id] = 0;
        try {
            const std::vector<std::int64_t> added = engine.apply(entry.command);
            for (std::size_t i = 0; i < added.size(); ++i) new_ids[entry.added[i]] = added[i];
            replayed.note({&entry.command, 1}, added, engine);
        } catch (const Error& error) {
            notes.push_back(tr("One of your edits does not fit the new start: {}", error.what()));
        }
    }
    return replayed;
}

}  // namespace carom
