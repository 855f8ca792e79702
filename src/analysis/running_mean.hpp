#pragma once

#include <deque>

#include "analysis/census.hpp"
#include "analysis/chart.hpp"

namespace carom {

/// Averages the charts of recent moments. It follows a change at once, and then grows smoother for
/// as long as conditions hold.
class RunningMean {
public:
    void add(Chart chart, const Snapshot& snapshot, const Census& census);
    /// Forgets all from `time` on.
    void cut_back(double time);

    /// Not before the first `add`.
    [[nodiscard]] Chart mean() const;
    [[nodiscard]] double bin_width() const {
        return moments_.empty() ? 0 : moments_.back().chart.bin_width;
    }

private:
    struct Moment {
        Chart chart;
        double time;
        double temperature;
        double count;
        Vec3 gravity;
    };

    [[nodiscard]] static bool alike(const Moment& a, const Moment& b);

    std::deque<Moment> moments_;
    double steady_since_ = 0;
};

}  // namespace carom
