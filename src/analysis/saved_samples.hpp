#pragma once

#include <mutex>
#include <set>

#include "analysis/time_series.hpp"
#include "base/archive.hpp"

// How a checkpoint holds the samples of `--plot`. The structured bindings refuse to compile when a
// struct gains a member, which must then be listed here.

namespace carom {

template <class Archive>
void serialize(Archive& archive, SensorCount& count) {
    auto& [name, inside, entered] = count;
    archive(name, inside, entered);
}

/// Enough to name it and to plot it.
template <class Archive>
void serialize(Archive& archive, Particle& sphere) {
    archive(sphere.position, sphere.velocity, sphere.radius, sphere.mass, sphere.id,
            sphere.material);
}

/// Those that a chart may show.
template <class Archive>
void serialize(Archive& archive, Measurements& m) {
    archive(m.time, m.spheres, m.solver, m.collisions, m.wall_collisions, m.kinetic_energy,
            m.potential_energy, m.dissipated_energy, m.added_energy, m.energy_error, m.momentum,
            m.temperature, m.mean_temperature, m.pressure, m.wall_pressure, m.compressibility,
            m.volume, m.packing, m.msd, m.sensors, m.free_volume, m.inserted, m.removed);
}

template <class Archive>
void serialize(Archive& archive, Sample::OfSpecies& species) {
    auto& [material, kinetic_energy, temperature, msd, expected_msd] = species;
    archive(material, kinetic_energy, temperature, msd, expected_msd);
}

template <class Archive>
void serialize(Archive& archive, Sample::Followed& sphere) {
    auto& [id, position, velocity, mass] = sphere;
    archive(id, position, velocity, mass);
}

template <class Archive>
void serialize(Archive& archive, Sample::Peak& peak) {
    auto& [id, time, position, edit] = peak;
    archive(id, time, position, edit);
}

template <class Archive>
void serialize(Archive& archive, Sample::MeanState& state) {
    auto& [from, volume, count] = state;
    archive(from, volume, count);
}

template <class Archive>
void serialize(Archive& archive, Sample& sample) {
    auto& [measured, species, temperature, pressure, averaged_time, edit, followed, peaks,
           mean_state] = sample;
    archive(measured, species, temperature, pressure, averaged_time, edit, followed, peaks,
            mean_state);
}

namespace theory {

template <class Archive>
void save(Archive& archive, const Prediction& prediction) {
    archive(std::string(prediction.law), prediction.value);
}

template <class Archive>
void load(Archive& archive, Prediction& prediction) {
    // A prediction only points to its law's name.
    static std::set<std::string> laws;
    static std::mutex mutex;
    std::string law;
    archive(law, prediction.value);
    const std::scoped_lock lock(mutex);
    prediction.law = *laws.insert(std::move(law)).first;
}

}  // namespace theory
}  // namespace carom
