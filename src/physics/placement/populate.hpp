#pragma once

#include "base/sliced.hpp"
#include "base/text.hpp"
#include "carom/scene.hpp"
#include "physics/placement/progress.hpp"

namespace carom {

/// The start of a valid scene: every sphere in the box, moving, and overlapping no other.
/// Throws `KeyError` where they do not fit.
[[nodiscard]] Snapshot populate(const Scene& recipe, Notes& notes, const Progress& progress);
Sliced<Snapshot> populate_in_slices(const Scene& recipe, Notes& notes);

}  // namespace carom
