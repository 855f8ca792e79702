#pragma once

#include "physics/stepped/state.hpp"

// An obstacle that slides through a wall, or into another, changes the free volume. That is too
// slow to find in each substep, so it is found once for each short stretch of the way.

namespace carom::stepped {

/// After the drives have moved, or have changed their rates.
void follow_free_space(State& state, bool has_new_rates);

/// Gives the world of a state that has been loaded the free space that it had.
void restore_free_space(State& state);

}  // namespace carom::stepped
