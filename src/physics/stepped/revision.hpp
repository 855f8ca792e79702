#pragma once

#include "physics/solver.hpp"
#include "physics/stepped/grains.hpp"

namespace carom::stepped {

/// The spheres after an edit, by row, with no skins yet. Those that it has left in place keep their
/// pairs and loads from `before`, and sleep on unless they or their neighbours have changed.
[[nodiscard]] Grains revised(const Grains& before, const World& world, const Snapshot& state,
                             const Revision& revision);

}  // namespace carom::stepped
