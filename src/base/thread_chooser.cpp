#include "base/thread_chooser.hpp"

#include <algorithm>
#include <utility>

namespace carom {
namespace {

/// Not timed, as threads wake and caches fill.
constexpr int warming_rounds = 3;
constexpr int longest_rest = 1024;
/// A thread must gain at least this much, since others could use its core.
constexpr double least_gain = 1.03;

}  // namespace

void ThreadChooser::set_range(int usual, int most) {
    most_ = most;
    chosen_ = has_measured_ && most > 1 ? std::min(chosen_, most) : usual;
    has_measured_ = has_measured_ && most > 1;
    trial_ = std::min(trial_, most);
}

void ThreadChooser::record(double seconds) {
    if (rounds_left_ <= timed_rounds) seconds_ += seconds;
    if (--rounds_left_ > 0) return;
    const double taken = std::exchange(seconds_, 0);
    if (trial_ == 0) {
        chosen_seconds_ = taken;
        tries_more_ = chosen_ == 1 || (chosen_ < most_ && tries_more_);
        trial_ = tries_more_ ? std::min(2 * chosen_, most_) : (chosen_ + 1) / 2;
        rounds_left_ = warming_rounds + timed_rounds;
        return;
    }
    if (taken * (tries_more_ ? least_gain : 1 / least_gain) < chosen_seconds_) {
        chosen_ = trial_;
        rest_ = least_rest;
    } else {
        tries_more_ = !tries_more_;
        rest_ = std::min(3 * rest_, longest_rest);
    }
    has_measured_ = true;
    trial_ = 0;
    rounds_left_ = rest_;
}

}  // namespace carom
