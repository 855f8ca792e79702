#pragma once

#include <span>
#include <variant>

#include "carom/simulation.hpp"
#include "model/value.hpp"

// Every change to a run, from the window or from a program, is a batch of these plain values.

namespace carom {

/// Sets a scene key, as `--set` does: the next index of a list appends an entry. An empty value
/// removes the key. Giving `box.size`, or removing `box.packing`, starts from the box as the
/// packing has made it.
struct SetKey {
    std::string path;  ///< It gives an entry of a list by its index, never by its name.
    Value value;
    /// With an obstacle's `file`, the mesh in it, from `read_mesh_for`.
    std::shared_ptr<const TriangleMesh> mesh;
};

/// Removes an entry of a list, such as an obstacle.
struct RemoveEntry {
    std::string section;
    std::size_t index = 0;
};

/// Gives the box a new size, and moves all that the scene places in it in proportion. It always
/// needs a restart.
struct StretchBox {
    Vec3 size;
};

/// Sets an obstacle's `center`. The running obstacle travels there in `duration` of simulated time,
/// and pushes the spheres on its way. It jumps instead if it has a motion of its own, or if the
/// scene asks for the exact solver.
struct GlideObstacle {
    std::size_t index = 0;
    Vec3 center{0};
    double duration = 0;
};

/// They go last, and get fresh ids. Others are pushed out of their way.
struct AddSpheres {
    std::vector<Particle> spheres;
};

/// Others are pushed out of the way of those that move or grow.
struct UpdateSpheres {
    std::vector<SphereUpdate> updates;
};

struct RemoveSpheres {
    std::vector<std::int64_t> ids;
};

/// Reverses every velocity and spin.
struct ReverseMotion {};

struct ScaleTemperature {
    double factor = 1;
};

using Command = std::variant<SetKey, RemoveEntry, StretchBox, AddSpheres, UpdateSpheres,
                             RemoveSpheres, ReverseMotion, ScaleTemperature, GlideObstacle>;

/// Whether it changes the scene, rather than only the spheres that are running.
[[nodiscard]] inline bool changes_scene(const Command& command) {
    return std::holds_alternative<SetKey>(command) ||
           std::holds_alternative<RemoveEntry>(command) ||
           std::holds_alternative<StretchBox>(command) ||
           std::holds_alternative<GlideObstacle>(command);
}

/// Carries out one command, if it changes the scene, and does not validate the result. Throws
/// `KeyError` for one that makes no sense.
void change_scene(Scene& scene, const Command& command);

/// The scene after those commands that change it. Throws `KeyError` unless it is valid.
[[nodiscard]] Scene edited(Scene scene, std::span<const Command> commands);

/// The first key or entry among the commands that only a new start can follow, such as
/// `fill.0.count`. Throws `KeyError` for a command that makes no sense.
[[nodiscard]] std::optional<std::string> needs_restart(const Scene& scene,
                                                       std::span<const Command> commands);

}  // namespace carom
