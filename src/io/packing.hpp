#pragma once

#include "base/saved_fields.hpp"
#include "carom/scene.hpp"

namespace carom {

/// The scene that a `.carom` file of this state would give. `run` is the engine's `saved_fields`.
[[nodiscard]] Scene continuation_of(const Snapshot& state, const Scene& recipe, SavedFields run);

}  // namespace carom
