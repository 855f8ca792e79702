#include "frames/history.hpp"

#include <algorithm>

namespace carom {
namespace {

/// More would make a small scene no quicker to scrub.
constexpr std::size_t most_checkpoints = 2000;
constexpr std::size_t most_undo_steps = 200;

std::size_t bytes_of(const Checkpoint& checkpoint) {
    return checkpoint.engine.checkpoint_bytes() +
           checkpoint.engine.scene()->spheres.size() * sizeof(Sphere);
}

std::size_t bytes_of(const std::deque<Checkpoint>& checkpoints) {
    std::size_t bytes = 0;
    for (const Checkpoint& checkpoint : checkpoints) bytes += bytes_of(checkpoint);
    return bytes;
}

}  // namespace

History::History(const Checkpoint& start, std::size_t budget)
    : budget_(budget), end_(start.time()) {
    keep(start);
}

bool History::fits(const Checkpoint& checkpoint) const {
    return bytes_of(checkpoint) <= budget_ / 2;
}

bool History::continues(std::uint64_t gesture) const {
    return gesture != 0 && gesture == gesture_ && !undo_.empty();
}

bool History::is_edit(std::size_t place) const {
    return place == 0 || checkpoints_[place].edit != checkpoints_[place - 1].edit;
}

std::size_t History::timeline_bytes() const {
    return bytes_of(checkpoints_);
}

std::size_t History::undo_bytes() const {
    std::size_t bytes = 0;
    for (const auto* stack : {&undo_, &redo_}) {
        for (const Replaced& step : *stack) bytes += bytes_of(step.present) + bytes_of(step.edits);
    }
    return bytes;
}

void History::keep(const Checkpoint& now) {
    const auto place = std::ranges::lower_bound(checkpoints_, now.time(), {}, &Checkpoint::time);
    if (!fits(now)) return;
    if (place != checkpoints_.end() && place->time() == now.time()) {
        // Of several collisions at one time, the timeline returns to the last that was shown.
        if (place->collision && now.collision) *place = now;
        return;
    }
    checkpoints_.insert(place, now);
    trim();
}

/// Of what it cuts off it returns only the edits, from which the rest follows.
History::Checkpoints History::cut(double from) {
    Checkpoints edits;
    while (!checkpoints_.empty() && checkpoints_.back().time() >= from) {
        if (is_edit(checkpoints_.size() - 1)) edits.push_front(std::move(checkpoints_.back()));
        checkpoints_.pop_back();
    }
    return edits;
}

bool History::needs_before(const Checkpoint& now, std::uint64_t gesture) const {
    return fits(now) && !continues(gesture);
}

void History::record(std::optional<Checkpoint> before, const Checkpoint& after, bool restarted,
                     std::uint64_t gesture) {
    // Without a checkpoint of the edit, no earlier time could lead across it.
    const double from = restarted || !fits(after) ? -HUGE_VAL : after.time();
    Checkpoints edits = cut(from);
    redo_.clear();
    if (continues(gesture)) {
        Replaced& step = undo_.back();
        for (; !edits.empty(); edits.pop_back()) {
            if (edits.back().time() < step.from) step.edits.push_front(std::move(edits.back()));
        }
        step.from = std::min(step.from, from);
    } else if (before && fits(*before)) {
        undo_.push_back({std::move(*before), std::move(edits), from, end_});
    } else {
        undo_.clear();
    }
    gesture_ = gesture;
    end_ = after.time();
    keep(after);
    trim();
}

bool History::turn(Checkpoint& now, std::deque<Replaced>& source, std::deque<Replaced>& sink) {
    if (source.empty()) return false;
    Replaced step = std::move(source.back());
    source.pop_back();
    // The present may have been rewound to before the edit, and redoing returns there.
    sink.push_back({std::move(now), cut(step.from), step.from, end_});
    now = std::move(step.present);
    std::ranges::move(step.edits, std::back_inserter(checkpoints_));
    end_ = step.end;
    gesture_ = 0;
    if (const Checkpoint* last = before(now.time());
        !last || last->edit != now.edit || now.collision)
        keep(now);
    trim();
    return true;
}

/// Drops the checkpoint that is least missed: the one between the closest neighbours, or the
/// oldest once edits, which cannot be skipped, fill half the room.
void History::thin_out() {
    std::size_t spare = 0;
    std::size_t edits = 0;
    double narrowest = HUGE_VAL;
    for (std::size_t i = 1; i < checkpoints_.size(); ++i) {
        if (is_edit(i)) {
            ++edits;
            continue;
        }
        const double next = i + 1 < checkpoints_.size() ? checkpoints_[i + 1].time() : HUGE_VAL;
        const double gap = next - checkpoints_[i - 1].time();
        if (gap > narrowest) continue;
        narrowest = gap;
        spare = i;
    }
    if (2 * edits >= checkpoints_.size()) spare = 0;
    checkpoints_.erase(checkpoints_.begin() + static_cast<std::ptrdiff_t>(spare));
}

void History::trim() {
    while (undo_bytes() > budget_ / 2 || undo_.size() > most_undo_steps)
        (undo_.empty() ? redo_ : undo_).pop_front();
    const std::size_t room = budget_ - undo_bytes();
    while (timeline_bytes() > room || checkpoints_.size() > most_checkpoints) thin_out();
}

const Checkpoint* History::before(double time) const {
    const auto after = std::ranges::upper_bound(checkpoints_, time, {}, &Checkpoint::time);
    return after == checkpoints_.begin() ? nullptr : &*std::prev(after);
}

const Checkpoint* History::edit_after(const Checkpoint& now) const {
    const auto found = std::ranges::upper_bound(checkpoints_, now.edit, {}, &Checkpoint::edit);
    return found == checkpoints_.end() ? nullptr : &*found;
}

Timeline History::timeline(const Checkpoint& now) const {
    Timeline timeline{.start = now.time(),
                      .end = std::max(end_, now.time()),
                      .position = now.time(),
                      .bytes = timeline_bytes() + undo_bytes(),
                      .can_undo = !undo_.empty(),
                      .can_redo = !redo_.empty()};
    if (!checkpoints_.empty()) timeline.start = std::min(now.time(), checkpoints_.front().time());
    for (std::size_t i = 1; i < checkpoints_.size(); ++i) {
        if (is_edit(i)) timeline.edits.push_back(checkpoints_[i].time());
    }
    return timeline;
}

}  // namespace carom
