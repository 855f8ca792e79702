#pragma once

#include <deque>

#include "frames/frame.hpp"
#include "frames/sphere_edits.hpp"
#include "sim/engine.hpp"

namespace carom {

/// A run at one time, with all that it takes to go on from there.
struct Checkpoint {
    Engine engine;
    std::uint64_t run = 0;
    std::uint64_t edit = 0;  ///< The last edit or restart. It grows along the timeline.
    // As in `Frame`.
    std::uint64_t scene_edit = 0;
    std::uint64_t sphere_edit = 0;
    std::shared_ptr<const SphereEdits> sphere_edits = std::make_shared<SphereEdits>();
    std::optional<Collision> collision;  ///< The one that the run has stopped on.

    [[nodiscard]] double time() const { return engine.goal(); }
};

/// The history of a run, as checkpoints within a budget of memory. Each edit leaves one, so going
/// from a checkpoint to any time before the next is plain simulation, and gives the same bits.
class History {
public:
    /// A page in a browser has 32-bit addresses, and may be on a phone.
    static constexpr std::size_t default_budget = (sizeof(void*) > 4 ? 512U : 128U) << 20U;

    History(const Checkpoint& start, std::size_t budget);

    /// Lets the timeline reach as far as a time.
    void extend_to(double time) { end_ = std::max(end_, time); }
    void end_at(double time) {
        cut(std::nextafter(time, HUGE_VAL));
        end_ = time;
    }
    /// Keeps a checkpoint, which makes the times after it quicker to reach.
    void keep(const Checkpoint& now);
    /// Whether `record` needs the moment before an edit. Edits of one gesture, unless that is 0,
    /// are undone together.
    [[nodiscard]] bool needs_before(const Checkpoint& now, std::uint64_t gesture) const;
    /// Replaces the future, or with a restart the whole timeline.
    void record(std::optional<Checkpoint> before, const Checkpoint& after, bool restarted,
                std::uint64_t gesture);
    /// These exchange `now` for the moment of an edit, and return whether there was one.
    bool undo(Checkpoint& now) { return turn(now, undo_, redo_); }
    bool redo(Checkpoint& now) { return turn(now, redo_, undo_); }

    /// The last checkpoint at or before a time, if there is one.
    [[nodiscard]] const Checkpoint* before(double time) const;
    [[nodiscard]] const Checkpoint* edit_after(const Checkpoint& now) const;
    [[nodiscard]] Timeline timeline(const Checkpoint& now) const;

private:
    using Checkpoints = std::deque<Checkpoint>;

    /// What an edit replaced: the present, and the timeline from a time on.
    struct Replaced {
        Checkpoint present;
        Checkpoints edits;
        double from;
        double end;
    };

    [[nodiscard]] bool fits(const Checkpoint& checkpoint) const;
    [[nodiscard]] bool continues(std::uint64_t gesture) const;
    [[nodiscard]] bool is_edit(std::size_t place) const;
    [[nodiscard]] std::size_t timeline_bytes() const;
    [[nodiscard]] std::size_t undo_bytes() const;
    Checkpoints cut(double from);
    bool turn(Checkpoint& now, std::deque<Replaced>& source, std::deque<Replaced>& sink);
    void thin_out();
    void trim();

    std::size_t budget_;
    Checkpoints checkpoints_;
    double end_;
    std::deque<Replaced> undo_;
    std::deque<Replaced> redo_;
    std::uint64_t gesture_ = 0;
};

}  // namespace carom
