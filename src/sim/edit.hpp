#pragma once

#include "model/command.hpp"

namespace carom {

/// Carries out commands on a snapshot. It leaves spheres where the commands put them, overlapping
/// or not. An impossible value throws `KeyError`.
struct Edit {
    Snapshot state;
    /// Each sphere's place at the start of the run, which is what groups count. It only rises.
    std::vector<std::size_t> births;
    std::size_t next_birth;
    std::int64_t next_id;
    std::int64_t seed;
    std::vector<std::int64_t> placed;  ///< The ids of spheres that got a new place or size.

    void operator()(const SetRules& command);
    void operator()(const SetMaterial& command);
    void operator()(const SetTemperature& command);
    void operator()(const SetMass& command);
    void operator()(const AddSphere& command);
    void operator()(const RemoveSphere& command);
    void operator()(const SetSphere& command);
    void operator()(const ReverseMotion& command);
    void operator()(const ScaleTemperature& command);
};

/// Throws `KeyError` if there is no such sphere.
[[nodiscard]] std::size_t place_of(std::span<const Particle> spheres, std::int64_t id);

}  // namespace carom
