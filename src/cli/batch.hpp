#pragma once

#include "cli/commands.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "io/trajectory.hpp"
#include "sim/engine.hpp"

// The steps that commands share.

namespace carom::cli {

/// Thrown after an interrupt while there is nothing to save yet.
struct Interrupted {};

/// Loads the scene and prints its notes.
[[nodiscard]] LoadedScene open_scene(const SceneArguments& arguments);

/// Null for a scene that has to be simulated. An interrupt throws until its progress is set anew.
[[nodiscard]] std::unique_ptr<Trajectory> open_frames(const SceneArguments& arguments);

/// Whether `--frame` or `--set` chooses a frame.
[[nodiscard]] bool names_a_frame(const SceneArguments& arguments, const Trajectory& trajectory);

/// Hands each frame from `first` on to `use`, under a progress bar. Returns whether it got through
/// all of them before an interrupt.
bool for_each_frame(Trajectory& trajectory, std::size_t first, const std::string& label,
                    const std::function<void(Snapshot)>& use);

/// While the spheres are being placed, these show the bar, and an interrupt throws.
[[nodiscard]] EngineOptions engine_options(int threads, ProgressBar& placing);

/// Places the spheres, with a progress bar, and prints the notes.
[[nodiscard]] Engine start_engine(const LoadedScene& loaded, int threads);

/// Goes toward `time` for a few milliseconds, prints any new notes, and returns whether it arrived.
bool advance_with_notes(Engine& engine, double time);

}  // namespace carom::cli
