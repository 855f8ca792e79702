#pragma once

#include "sim/engine.hpp"

namespace carom {

/// What the user has done to a run's spheres that a restart does again: all that was done before
/// the clock moved and, of later edits, those that say which spheres there are and what they are
/// made of. A later push or heating belongs to its moment, and so is left behind.
class SphereEdits {
public:
    /// Takes note of commands that `engine` has just applied. `added` are the ids that it gave.
    void note(std::span<const Command> commands, std::span<const std::int64_t> added,
              const Engine& engine);
    /// Applies them to an engine that has just started, and returns those that still had their
    /// spheres and their room. `notes` is told of what was lost.
    [[nodiscard]] SphereEdits replay(Engine& engine, Notes& notes) const;
    /// A key of a fill or of a sphere wins over earlier edits of the same thing.
    void yield_to(const SetKey& set, const Engine& engine);

    [[nodiscard]] bool empty() const { return entries_.empty(); }

private:
    struct Entry {
        Command command;
        std::vector<std::int64_t> added;
        double time = 0;
    };

    void note(SphereUpdate update, double time, bool at_start);

    std::vector<Entry> entries_;
    bool left_any_behind_ = false;
};

}  // namespace carom
