#pragma once

#include "carom/scene.hpp"

namespace carom::test {

/// The plainest event-driven solver: before each impact it tries every pair in every image, then
/// moves every sphere. It shares no code with the real one.
struct AllPairsSolver {
    Snapshot state;
    std::int64_t collisions = 0;
    std::int64_t wall_collisions = 0;

    /// Goes on until so many more impacts have happened, or to `time` if that comes first.
    void advance(double time, int impacts);
};

}  // namespace carom::test
