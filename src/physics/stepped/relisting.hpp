#pragma once

#include "physics/stepped/state.hpp"
#include "physics/stepped/verlet_list.hpp"

namespace carom::stepped {

/// Chooses the skins of the spheres and the boundaries, and makes the neighbour list anew. Returns
/// the longest substep that it allows. The contacts must be unpacked.
double relist(State& state, VerletListBuilder& builder, const Workers& workers);

/// Adds a few spheres to the present list, which is far quicker than making a new one. Their
/// neighbours' contacts stay packed. Returns false, and changes nothing, where that will not do.
[[nodiscard]] bool insert_into_list(State& state, std::span<const Particle> entering);

/// Whether a sphere or a boundary would leave its skin in a substep of this length.
[[nodiscard]] bool needs_relisting(const State& state, double substep);

}  // namespace carom::stepped
