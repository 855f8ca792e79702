#pragma once

#include <atomic>

#include "frames/document.hpp"
#include "model/command.hpp"

// What the window asks of the runner.

namespace carom {
namespace request {

/// Replaces all that was there, unless it is refused. A file of one frame is simulated, if it can
/// be.
struct Open {
    Document document;
};

/// Reads a file into a document, which may take long. Nothing is opened yet.
struct Read {
    std::filesystem::path file;
    /// Whoever sets it gets no answer.
    std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>();
};

/// Starts the first scene. Unlike `Open`, it is cut short by an edit of that scene.
struct Start {
    Scene scene;
};

/// A batch of commands for `LiveRun::edit`. A long restart is cut short by the next edit of the
/// scene, which takes over its commands.
struct ApplyEdit {
    std::vector<Command> commands;
    std::uint64_t revision = 0;  ///< Counts the window's edits.
    std::uint64_t gesture = 0;
    bool restart = false;  ///< Even if the commands need none.
};

struct Undo {};
struct Redo {};

/// Goes on by some frames, or back.
struct Step {
    int frames = 1;
};

/// Goes to a position on the timeline.
struct Seek {
    double position;
};

/// Goes on by some seconds of playback, as a film does from frame to frame. An update says when.
struct Advance {
    double seconds;
};

struct NextCollision {
    std::optional<std::int64_t> id;  ///< Of one sphere, or else of any.
};

struct SimulateFromHere {
    std::optional<double> radius;  ///< The answer to a `RadiusQuestion`.
};

struct ReturnToFile {};

}  // namespace request

using Request =
    std::variant<request::Open, request::Read, request::Start, request::ApplyEdit, request::Undo,
                 request::Redo, request::Step, request::Seek, request::Advance,
                 request::NextCollision, request::SimulateFromHere, request::ReturnToFile>;

}  // namespace carom
