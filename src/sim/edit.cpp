#include "sim/edit.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "model/flow.hpp"
#include "model/materials.hpp"
#include "model/roster.hpp"
#include "model/rules.hpp"
#include "model/totals.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/make_room.hpp"
#include "physics/placement/thermal.hpp"
#include "sim/live_motion.hpp"

namespace carom {
namespace {

/// Brings a sphere into the scene's plane and periods. Throws for one that it cannot hold.
void admit(Particle& sphere, const Snapshot& state) {
    static const std::array keys{KeyRef::at("sphere.position"), KeyRef::at("sphere.velocity"),
                                 KeyRef::at("sphere.spin"), KeyRef::at("sphere.radius"),
                                 KeyRef::at("sphere.mass")};
    const std::array values{sphere.position, sphere.velocity, sphere.spin, Vec3{sphere.radius},
                            Vec3{sphere.mass}};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        for (int axis = 0; axis < 3; ++axis) {
            if (!keys[i].key().traits.range.holds(values[i][axis]))
                keys[i].check_range({values[i][axis]});
        }
    }
    if (sphere.material < 0 || sphere.material > std::ssize(state.materials)) {
        throw KeyError("sphere.0.material",
                       fmt::format("the scene has no material {}; add it first", sphere.material));
    }
    const Space space(state);
    check_sizes(space, {&sphere, 1});
    if (space.dimensions == 2) flatten(sphere, space);
    sphere.image += space.wrap(sphere.position);
}

void reheat(std::span<Particle> spheres, double temperature, int dimensions, Random random) {
    // What little motion is left in a pile is in a few spheres, which scaling would make bullets.
    const bool nearly_still = temperature_of(translational_energy(spheres), spheres.size(),
                                             dimensions) < temperature / 100;
    (nearly_still ? draw_velocities : set_temperature)(spheres, temperature, dimensions, random);
}

/// The scene's inlets know only how far they had come at the start. One whose timing is edited
/// starts it afresh, and so does one that had nothing more to add.
void keep_progress(std::vector<Inlet>& inlets, std::vector<Inlet> running,
                   std::span<const Command> commands, double now) {
    for (const Command& command : commands) {
        const auto* removal = std::get_if<RemoveEntry>(&command);
        if (removal && removal->section == "inlet" && removal->index < running.size())
            running.erase(running.begin() + static_cast<std::ptrdiff_t>(removal->index));
    }
    for (std::size_t index = 0; index < running.size(); ++index) {
        const Inlet& old = running[index];
        Inlet& inlet = inlets[index];
        const bool keeps_time = has_more(old, now) && inlet.from == old.from && inlet.rate > 0;
        inlet.inserted = old.inserted;
        inlet.next_at = keeps_time ? old.next_at : std::nullopt;
        if (!keeps_time || inlet.rate == old.rate) continue;
        const double opening = std::max(now, inlet.from.value_or(now));
        inlet.next_at =
            opening + std::clamp((*old.next_at - opening) * old.rate, 0.0, 1.0) / inlet.rate;
    }
}

bool same_motion_and_matter(const Particle& a, const Particle& b) {
    return a.velocity == b.velocity && a.spin == b.spin && a.mass == b.mass &&
           a.material == b.material;
}

}  // namespace

Edit::Edit(std::shared_ptr<const Scene> running, Snapshot before, SphereTable spheres,
           std::span<const Command> commands)
    : scene(std::move(running)), state(std::move(before)), table(std::move(spheres)) {
    revision = Revision::unchanged(state, false);
    if (std::ranges::any_of(commands, changes_scene)) {
        if (const auto path = needs_restart(*scene, commands)) {
            throw KeyError(*path, tr("{} cannot change while the scene runs; set it in "
                                     "the scene, and start again",
                                     *path));
        }
        scene = std::make_shared<const Scene>(edited(*scene, commands));
        follow_rules(commands);
    }
    for (const Command& command : commands)
        std::visit([&](const auto& one) { carry_out(one); }, command);
}

/// The box keeps its size. Its walls move only toward a target, and other edits must not start a
/// stalled piston again.
void Edit::follow_rules(std::span<const Command> commands) {
    bool resized = false;
    for (const Command& command : commands) {
        revision.new_rules |= std::holds_alternative<RemoveEntry>(command) ||
                              std::holds_alternative<GlideObstacle>(command);
        const auto* set = std::get_if<SetKey>(&command);
        if (!set) continue;
        const std::string_view section = std::string_view(set->path).substr(0, set->path.find('.'));
        revision.new_rules |= find_section(section) && find_section(section)->holds_rules;
        resized |= set->path == "box.size" || set->path == "box.target_size";
    }
    if (!revision.new_rules) return;
    Rules rules = scene->box.packing ? Rules::of(with_packing_applied(*scene)) : Rules::of(*scene);
    rules.box.target_size =
        resized ? rules.box.target_size.value_or(rules.box.size) : state.box.target_size;
    if (rules.box.pressure) rules.box.target_size.reset();
    rules.box.size = state.box.size;
    continue_motion(state, commands, rules);
    keep_progress(rules.inlets, state.inlets, commands, state.time);
    state = rules.in(std::move(state));
}

/// Passes a key of a fill, or of the import, on to those of its spheres that are left.
void Edit::follow_group(const KeyRef& key) {
    const Fill* fill = key.section().is_list ? &scene->fills[key.entry()] : nullptr;
    const Group group = fill ? fill_group(*scene, key.entry()) : import_group(*scene);
    const std::span<Particle> spheres = table.rows_of(group).in(state.spheres);
    const std::optional<double> mass = fill ? fill->mass : scene->imported->mass;
    const std::optional<double> temperature =
        fill ? fill->temperature : scene->imported->temperature;
    if (key.key().name == "temperature" && temperature) {
        reheat(spheres, *temperature, state.physics.dimensions,
               Random(scene->seed, Random::velocities, group.first));
    } else if (key.key().name == "mass" && mass) {
        const bool keeps_temperature = fill ? !fill->speed : temperature.has_value();
        for (Particle& sphere : spheres) {
            if (keeps_temperature) sphere.velocity *= std::sqrt(sphere.mass / *mass);
            sphere.mass = *mass;
        }
    } else if (key.key().name == "material" && fill) {
        const int material = material_number(state.materials, fill->material, key.path());
        for (Particle& sphere : spheres) sphere.material = material;
    }
}

std::vector<std::size_t> Edit::rows_for(std::span<const std::int64_t> ids) const {
    std::vector<std::size_t> rows = table.find(ids);
    const auto missing = std::ranges::find(rows, table.size());
    if (missing == rows.end()) return rows;
    throw KeyError("view.selected",
                   fmt::format("there is no sphere {}; give the id of one that is present",
                               ids[missing - rows.begin()]));
}

void Edit::carry_out(const SetKey& command) {
    if (command.path.starts_with("fill.") || command.path.starts_with("import."))
        follow_group(KeyRef::at(command.path, *scene));
}

void Edit::carry_out(const RemoveEntry& command) {
    std::vector<std::uint32_t>& kept = revision.obstacles_kept;
    if (command.section == "obstacle" && command.index < kept.size())
        kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(command.index));
}

void Edit::carry_out(const AddSpheres& command) {
    const std::size_t first = state.spheres.size();
    if (first + command.spheres.size() > most_spheres) {
        throw KeyError("fill.0.count", tr("a scene may hold up to {} spheres; add fewer",
                                          with_commas(most_spheres)));
    }
    state.spheres.insert(state.spheres.end(), command.spheres.begin(), command.spheres.end());
    const std::span<Particle> spheres = std::span(state.spheres).subspan(first);
    for (Particle& sphere : spheres) admit(sphere, state);
    table.insert(spheres, Space(state));
    revision.spheres.resize(state.spheres.size());
    for (const Particle& sphere : spheres) {
        added.push_back(sphere.id);
        placed_.push_back(sphere.id);
    }
}

void Edit::carry_out(const UpdateSpheres& command) {
    std::vector<std::int64_t> ids(command.updates.size());
    std::ranges::transform(command.updates, ids.begin(), &SphereUpdate::id);
    const std::vector<std::size_t> rows = rows_for(ids);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const SphereUpdate& update = command.updates[i];
        Particle& sphere = state.spheres[rows[i]];
        const Particle before = sphere;
        sphere.position = update.position.value_or(sphere.position);
        sphere.velocity = update.velocity.value_or(sphere.velocity);
        sphere.spin = update.spin.value_or(sphere.spin);
        sphere.radius = update.radius.value_or(sphere.radius);
        sphere.mass = update.mass.value_or(sphere.mass);
        sphere.material = update.material.value_or(sphere.material);
        if (update.type) table.set_type(rows[i], sphere.type = *update.type);
        admit(sphere, state);
        if (sphere.position != before.position || sphere.radius != before.radius)
            placed_.push_back(sphere.id);
    }
}

void Edit::carry_out(const RemoveSpheres& command) {
    std::vector<bool> removed(table.size());
    for (const std::size_t row : rows_for(command.ids)) removed[row] = true;
    std::vector<std::size_t> kept;
    for (std::size_t row = 0; row < removed.size(); ++row) {
        if (removed[row]) continue;
        state.spheres[kept.size()] = state.spheres[row];
        revision.spheres[kept.size()] = revision.spheres[row];
        kept.push_back(row);
    }
    state.spheres.resize(kept.size());
    revision.spheres.resize(kept.size());
    table.keep(kept);
}

void Edit::carry_out(const ReverseMotion& /*command*/) {
    for (Particle& sphere : state.spheres) {
        sphere.velocity = 0.0 - sphere.velocity;  // No −0.
        sphere.spin = 0.0 - sphere.spin;
    }
}

void Edit::carry_out(const ScaleTemperature& command) {
    const double factor = std::sqrt(command.factor);
    for (Particle& sphere : state.spheres) {
        sphere.velocity = sphere.velocity * factor + 0.0;
        if (length(sphere.velocity) <= greatest_magnitude) continue;
        throw KeyError(
            "fill.0.temperature",
            tr("the temperature cannot be multiplied by {:g}; use a smaller factor above 0",
               command.factor));
    }
}

void Edit::make_room(const World& world, double allowance) {
    if (placed_.empty() && !revision.new_rules) return;
    std::vector<std::size_t> rows = table.find(placed_);
    std::erase(rows, table.size());
    carom::make_room(state.spheres, rows, world, allowance);
}

void Edit::note_changes(const Snapshot& before) {
    const Space space(state);
    for (std::size_t row = 0; row < state.spheres.size(); ++row) {
        const Particle& sphere = state.spheres[row];
        Revision::Sphere& entry = revision.spheres[row];
        if (!entry.row_before) {
            table.shift_origin(row, space.unwrapped(sphere) - table.origins()[row]);
            continue;
        }
        const Particle& old = before.spheres[*entry.row_before];
        entry.moved = sphere.position != old.position || sphere.radius != old.radius;
        entry.changed = entry.moved || !same_motion_and_matter(sphere, old);
        if (entry.moved || sphere.image != old.image)
            table.shift_origin(row, space.unwrapped(sphere) - space.unwrapped(old));
    }
    changes_run = revision.new_rules || state.spheres.size() != before.spheres.size() ||
                  std::ranges::any_of(revision.spheres, &Revision::Sphere::changed);
}

}  // namespace carom
