#pragma once

#include <functional>

#include "frames/document.hpp"
#include "model/command.hpp"

// What the window asks of the runner. Edits with the same gesture, unless it is 0, are one step to
// undo.

namespace carom {
namespace request {

/// Replaces all that was there, unless it is refused. A file of one frame is simulated, if it can
/// be.
struct Open {
    Document document;
};

/// Makes the run follow a scene, as `LiveRun::follow` does. It cuts short an earlier one.
struct Follow {
    Scene scene;
    std::uint64_t revision = 0;
    bool restart = false;
    std::optional<Command> repeat;
    std::uint64_t gesture = 0;
};

struct Edit {
    Command command;
    std::uint64_t gesture = 0;
};

/// Changes a sphere as it is when the request is served, which may be later than any frame.
struct ChangeSphere {
    std::int64_t id;
    std::function<void(Particle&)> change;
    std::uint64_t gesture = 0;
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

struct NextCollision {
    std::optional<std::int64_t> id;  ///< Of one sphere, or else of any.
};

struct SimulateFromHere {};
struct ReturnToFile {};

}  // namespace request

using Request =
    std::variant<request::Open, request::Follow, request::Edit, request::ChangeSphere,
                 request::Undo, request::Redo, request::Step, request::Seek, request::NextCollision,
                 request::SimulateFromHere, request::ReturnToFile>;

}  // namespace carom
