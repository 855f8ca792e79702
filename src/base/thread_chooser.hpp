#pragma once

namespace carom {

/// Finds how many threads get through a short, repeated piece of work soonest. More are not always
/// quicker: they must meet, pass data between their caches, and share the machine. So it now and
/// then tries half or twice as many for a few rounds, and keeps whichever was quicker.
class ThreadChooser {
public:
    /// Threads beyond `most` are never tried. Until it has measured anything, it takes `usual`.
    void set_range(int usual, int most);

    [[nodiscard]] int threads() const { return trial_ > 0 ? trial_ : chosen_; }
    [[nodiscard]] bool has_choice() const { return most_ > 1; }

    /// To be called after each round, with the time that it took on `threads()`.
    void record(double seconds);

private:
    static constexpr int timed_rounds = 16;
    static constexpr int least_rest = 64;

    int most_ = 1;
    int chosen_ = 1;
    int trial_ = 0;  // Or 0 between trials.
    bool has_measured_ = false;
    bool tries_more_ = true;
    int rest_ = least_rest;  // Rounds between two trials.
    int rounds_left_ = 2 * timed_rounds;
    double seconds_ = 0;
    double chosen_seconds_ = 0;
};

}  // namespace carom
