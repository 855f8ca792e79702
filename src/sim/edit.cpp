#include "sim/edit.hpp"

#include <fmt/format.h>

#include <utility>

#include "model/schema.hpp"
#include "model/totals.hpp"
#include "model/validate.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/thermal.hpp"

namespace carom {
namespace {

std::span<Particle> survivors(Edit& edit, Group group) {
    const auto first = std::ranges::lower_bound(edit.births, group.first);
    const auto end = std::ranges::lower_bound(edit.births, group.first + group.count);
    return std::span(edit.state.spheres).subspan(first - edit.births.begin(), end - first);
}

/// The sphere as the scene can hold it.
Particle admitted(Particle sphere, const Snapshot& state) {
    validate(
        {.spheres = {{sphere.position, sphere.velocity, sphere.spin, sphere.radius, sphere.mass}}});
    if (sphere.material < 0 || sphere.material > std::ssize(state.materials)) {
        throw KeyError("sphere.0.material", "the scene has no such material; add it first");
    }
    const Space space(state);
    check_sizes(space, {&sphere, 1});
    if (space.dimensions == 2) flatten(sphere, space);
    sphere.image += space.wrap(sphere.position);
    return sphere;
}

}  // namespace

std::size_t place_of(std::span<const Particle> spheres, std::int64_t id) {
    const auto found = std::ranges::find(spheres, id, &Particle::id);
    if (found == spheres.end())
        throw KeyError("view.selected", fmt::format("there is no sphere {}; select another", id));
    return found - spheres.begin();
}

void Edit::operator()(const SetRules& command) {
    state.box.material = command.box.material;
    state.box.temperature = command.box.temperature;
    if (command.box.target_size) state.box.target_size = command.box.target_size;
    state.box.wall_speed = command.box.wall_speed;
    state.physics = command.physics;
    state.materials = command.materials;
    state.pairs = command.pairs;
    state.obstacles = command.obstacles;
    state.sensors = command.sensors;
    for (Particle& sphere : state.spheres) {
        if (sphere.material > std::ssize(state.materials)) sphere.material = 0;
    }
}

void Edit::operator()(const SetMaterial& command) {
    for (Particle& sphere : survivors(*this, command.group)) sphere.material = command.material;
}

void Edit::operator()(const SetTemperature& command) {
    const std::span<Particle> spheres = survivors(*this, command.group);
    const int dimensions = state.physics.dimensions;
    // What little motion is left in a pile is in a few spheres, which scaling would make bullets.
    const bool nearly_still = temperature_of(translational_energy(spheres), spheres.size(),
                                             dimensions) < command.temperature / 100;
    (nearly_still ? draw_velocities : set_temperature)(
        spheres, command.temperature, dimensions,
        Random(seed, Random::velocities, command.group.first));
}

void Edit::operator()(const SetMass& command) {
    for (Particle& sphere : survivors(*this, command.group)) {
        if (command.keep_temperature) sphere.velocity *= std::sqrt(sphere.mass / command.mass);
        sphere.mass = command.mass;
    }
}

void Edit::operator()(const AddSphere& command) {
    state.spheres.push_back(admitted(command.sphere, state));
    placed.push_back(state.spheres.back().id = next_id++);
    births.push_back(next_birth++);
}

void Edit::operator()(const RemoveSphere& command) {
    const auto place = static_cast<std::ptrdiff_t>(place_of(state.spheres, command.id));
    state.spheres.erase(state.spheres.begin() + place);
    births.erase(births.begin() + place);
}

void Edit::operator()(const SetSphere& command) {
    Particle& sphere = state.spheres[place_of(state.spheres, command.sphere.id)];
    const Particle before = std::exchange(sphere, admitted(command.sphere, state));
    if (sphere.position != before.position || sphere.radius != before.radius)
        placed.push_back(sphere.id);
}

void Edit::operator()(const ReverseMotion& /*command*/) {
    for (Particle& sphere : state.spheres) {
        sphere.velocity = 0.0 - sphere.velocity;  // No −0.
        sphere.spin = 0.0 - sphere.spin;
    }
}

void Edit::operator()(const ScaleTemperature& command) {
    const double factor = std::sqrt(command.factor);
    for (Particle& sphere : state.spheres) {
        sphere.velocity = sphere.velocity * factor + 0.0;
        if (length(sphere.velocity) <= greatest_magnitude) continue;
        throw KeyError(
            "fill.0.temperature",
            fmt::format(
                "the temperature cannot be multiplied by {:g}; use a smaller factor above 0",
                command.factor));
    }
}

}  // namespace carom
