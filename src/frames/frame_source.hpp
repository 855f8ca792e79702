#pragma once

#include <atomic>

#include "base/text.hpp"
#include "frames/frame.hpp"

namespace carom {

/// A number above all that it gave before.
[[nodiscard]] inline std::uint64_t fresh_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

/// How much of a run a frame holds. Each takes more time and memory than the one before.
enum class FrameDetail { spheres, contacts, engine };

[[nodiscard]] inline FrameDetail detail_for(const View& view) {
    return view.forces ? FrameDetail::contacts : FrameDetail::spheres;
}

struct FrameOptions {
    bool playing = false;
    FrameDetail detail = FrameDetail::spheres;
    std::vector<Particle> memory;  ///< Of an earlier frame's spheres, to be used again.
};

/// Where frames come from: a live run, or a file. Positions are those of its `Timeline`.
class FrameSource {
public:
    FrameSource() = default;
    FrameSource(const FrameSource&) = delete;
    FrameSource& operator=(const FrameSource&) = delete;
    virtual ~FrameSource() = default;

    [[nodiscard]] virtual double position() const = 0;
    [[nodiscard]] virtual Timeline timeline() const = 0;
    /// How far a second of playback goes.
    [[nodiscard]] virtual double pace(double speed) const = 0;
    /// The position a number of frames after `from`, or before it.
    [[nodiscard]] virtual double frames_from(double from, int count, double speed) const = 0;
    [[nodiscard]] virtual bool has_ended() const { return false; }

    /// Works toward a position for a few milliseconds, and returns whether it arrived.
    virtual bool go_to(double position) = 0;
    /// Whether more of a file's frames are still to be found, which goes on even while paused.
    [[nodiscard]] virtual bool is_indexing() const { return false; }
    virtual void index_more() {}

    /// Whether `read` would give something new.
    [[nodiscard]] virtual bool has_changed() const = 0;
    [[nodiscard]] virtual Frame read(FrameOptions options) = 0;
    [[nodiscard]] virtual Notes take_notes() = 0;
};

}  // namespace carom
