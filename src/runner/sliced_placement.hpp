#pragma once

#include <chrono>

#include "base/sliced.hpp"
#include "base/text.hpp"
#include "carom/scene.hpp"

namespace carom {

/// Places spheres between a window's frames, where no thread can do it. It serves as
/// `EngineOptions::place`, and makes a start that takes long fail with `Unfinished`. Once `go_on`
/// has done the rest, the same start is tried again, and finds its spheres ready.
class SlicedPlacement {
public:
    using Clock = std::chrono::steady_clock;
    struct Unfinished {};

    [[nodiscard]] Snapshot place(const Scene& scene, Notes& notes);
    /// Works for at least `slice`, and returns whether more is left.
    bool go_on(Clock::duration slice);
    [[nodiscard]] double share() const { return job_->share(); }
    void drop();

private:
    Scene scene_;
    Notes notes_;
    std::optional<Sliced<Snapshot>> job_;
};

}  // namespace carom
