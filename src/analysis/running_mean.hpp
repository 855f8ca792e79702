#pragma once

#include <deque>

#include "analysis/chart.hpp"
#include "analysis/mixture.hpp"

namespace carom {

/// Averages the charts of recent moments. It follows a change at once, and then grows smoother for
/// as long as conditions hold.
class RunningMean {
public:
    void add(Chart chart, const Snapshot& snapshot, const Mixture& mixture);
    /// Forgets all from `time` on.
    void cut_back(double time);

    /// Not before the first `add`.
    [[nodiscard]] Chart mean() const;

private:
    struct TimedChart {
        Chart chart;
        double time;
        double temperature;
        double count;
        Vec3 gravity;
    };

    [[nodiscard]] static bool alike(const TimedChart& a, const TimedChart& b);

    std::deque<TimedChart> entries_;
    double steady_since_ = 0;
};

}  // namespace carom
