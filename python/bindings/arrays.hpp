#pragma once

#include <nanobind/ndarray.h>

#include <span>

#include "carom/simulation.hpp"
#include "interpreter.hpp"

// Lists of structs as dictionaries of NumPy arrays, and back.

namespace carom::python {

/// Read-only views into the snapshot, which keep `owner` alive. Nothing is copied.
[[nodiscard]] nb::dict sphere_arrays(const Snapshot& snapshot, nb::handle owner);
[[nodiscard]] nb::dict column_arrays(std::span<const Column> columns);
[[nodiscard]] nb::dict contact_arrays(const Snapshot& snapshot);
[[nodiscard]] nb::dict collision_arrays(std::span<const CollisionEvent> collisions,
                                        std::span<const Obstacle> obstacles);

using Ids = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

/// `arrays` has a row for each, under the names of the members that are given.
[[nodiscard]] std::vector<Particle> spheres_from(std::size_t count, const nb::dict& arrays);
[[nodiscard]] std::vector<SphereUpdate> updates_from(const Ids& ids, const nb::dict& arrays);

[[nodiscard]] nb::object array_of(std::vector<std::int64_t> numbers);

}  // namespace carom::python
