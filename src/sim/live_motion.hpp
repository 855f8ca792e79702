#pragma once

#include <span>

#include "base/text.hpp"
#include "model/command.hpp"
#include "model/rules.hpp"

namespace carom {

/// `rules` come from the scene that the commands have made, and so have the poses of its start.
/// This gives them the poses of `now`, except for those that the commands set. What has stalled
/// stays still, unless they set one of its motion keys.
void continue_motion(const Snapshot& now, std::span<const Command> commands, Rules& rules);

/// Tells that a drive has stalled. One drag of an obstacle gets one note, however often it does.
void note_stalled_drive(const Scene& scene, std::uint32_t boundary, double time, Notes& notes);

}  // namespace carom
