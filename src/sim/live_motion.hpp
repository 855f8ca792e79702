#pragma once

#include <span>

#include "model/command.hpp"
#include "model/rules.hpp"

namespace carom {

/// `rules` come from the scene that the commands have made, and so have the poses of its start.
/// This gives them the poses of `now`, except for those that the commands set. What has stalled
/// stays still, unless they set one of its motion keys.
void continue_motion(const Snapshot& now, std::span<const Command> commands, Rules& rules);

}  // namespace carom
