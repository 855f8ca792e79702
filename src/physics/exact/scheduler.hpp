#pragma once

#include "physics/exact/speculation.hpp"

namespace carom::exact {

/// Takes bodies from one impact to the next, window after window. Each window is run by one kernel
/// or run speculatively in tiles, whichever is quicker; the impacts are the same.
class Scheduler {
public:
    Scheduler(const Tuning& tuning, const Workers& workers)
        : tuning_(tuning), threads_(workers.count()), speculation_(workers) {}

    /// To be called before the first impact, and whenever the bodies' clocks have been set back.
    void reset(const Collider& collider);

    /// To be called before `reset` if spheres have come or gone.
    void forget_sizes() { classes_.clear(); }

    [[nodiscard]] const Collider& collider() const { return collider_; }

    /// Is given each committed window, whose impacts the bodies have already had. It may be called
    /// on any thread, and must not touch the bodies.
    using Booker = std::function<void(const Speculation& window)>;

    /// At most one of these.
    struct Found {
        const Event* impact = nullptr;  ///< Valid until the next call.
        bool has_committed = false;
    };

    /// Finds the next impact up to `until`, moving `now` along, and takes the work from `budget`.
    /// Gives nothing on arriving, which leaves some budget, or when the budget is spent. It may
    /// move the bodies to other slots, and commit a window of up to `unobserved` impacts.
    Found advance(Bodies& bodies, double& now, double until, std::size_t& budget,
                  std::size_t unobserved, const Booker& book);

    /// To be called with each impact that was found.
    const Impact& carry_out(Bodies& bodies, const Event& event) {
        if (kernel_.is_open()) return kernel_.carry_out(bodies);
        return replayed_ = collider_.carry_out(bodies, event);
    }

private:
    /// It does the `chore` too, if there is one, and beside its own work if it can.
    void open_window(Bodies& bodies, double now, double until, std::size_t unobserved,
                     const std::function<void()>& chore = {});
    [[nodiscard]] std::optional<TilePlan> plan_tiles(const Bodies& bodies, WindowScale scale,
                                                     double until, bool may_commit) const;
    void open_next_window(Bodies& bodies, double now, double until, std::size_t unobserved,
                          const Booker& book);
    void open_kernel(Bodies& bodies, const WindowScale& scale);
    bool commit(Bodies& bodies, double& now, double until, std::size_t unobserved);
    void learn_from_speculation();
    void learn_from_failure();
    /// Counts a failure, and at least so many in a row.
    void rest_tiles(int least_failures);

    Tuning tuning_;
    int threads_;
    Collider collider_;
    std::vector<SizeClass> classes_;

    Bodies spare_;  // What a window sorts from, or commits to.

    Kernel kernel_;
    std::vector<std::uint32_t> all_slots_;

    Speculation speculation_;
    Impact replayed_;
    double committed_until_ = -HUGE_VAL;  // No impact is left before this time.
    double halo_factor_ = 1;
    double seam_factor_ = 1;
    int failures_in_a_row_ = 0;
    int windows_without_tiles_ = 0;
    bool must_replay_ = false;
    bool is_sorted_ = false;
};

}  // namespace carom::exact
