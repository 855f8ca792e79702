#pragma once

#include "carom/scene.hpp"

namespace carom {

/// All of a scene that acts on its spheres or watches them. `Scene` and `Snapshot` have the same
/// members, and this is the one place that lists them.
struct Rules {
    Box box;
    Physics physics;
    std::vector<Material> materials;
    std::vector<MaterialPair> pairs;
    std::vector<Obstacle> obstacles;
    std::vector<Sensor> sensors;
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;

    template <class Holder>
    [[nodiscard]] static Rules of(const Holder& from) {
        return {from.box,       from.physics, from.materials, from.pairs,
                from.obstacles, from.sensors, from.inlets,    from.outlets};
    }

    /// The holder, with these in place of its own.
    template <class Holder>
    [[nodiscard]] Holder in(Holder holder) const {
        holder.box = box;
        holder.physics = physics;
        holder.materials = materials;
        holder.pairs = pairs;
        holder.obstacles = obstacles;
        holder.sensors = sensors;
        holder.inlets = inlets;
        holder.outlets = outlets;
        return holder;
    }
};

}  // namespace carom
