#pragma once

#include <variant>

#include "model/groups.hpp"

// Changes to a running scene, as plain values.

namespace carom {

/// All that acts on the spheres. The box keeps its size, origin and sides; its walls move only
/// toward `target_size`, and without one they go on as they were.
struct SetRules {
    Box box;
    Physics physics;
    std::vector<Material> materials;
    std::vector<MaterialPair> pairs;
    std::vector<Obstacle> obstacles;
    std::vector<Sensor> sensors;
};

struct SetMaterial {
    Group group;
    int material;
};

struct SetTemperature {
    Group group;
    double temperature;
};

struct SetMass {
    Group group;
    double mass;
    bool keep_temperature;  ///< Otherwise the velocities are kept.
};

/// It goes last, and gets a fresh id. Others are pushed out of its way.
struct AddSphere {
    Particle sphere;
};

struct RemoveSphere {
    std::int64_t id;
};

/// Replaces the sphere that has the same id. Others are pushed out of its way.
struct SetSphere {
    Particle sphere;
};

/// Reverses every velocity and spin.
struct ReverseMotion {};

struct ScaleTemperature {
    double factor;
};

using Command = std::variant<SetRules, SetMaterial, SetTemperature, SetMass, AddSphere,
                             RemoveSphere, SetSphere, ReverseMotion, ScaleTemperature>;

}  // namespace carom
