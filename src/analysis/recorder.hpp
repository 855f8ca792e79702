#pragma once

#include "analysis/chart.hpp"
#include "analysis/running_mean.hpp"
#include "analysis/time_series.hpp"

namespace carom {

/// A frame of a run or of a file.
struct Observation {
    std::shared_ptr<const Snapshot> snapshot;
    Measurements measurements;
    std::uint64_t run = 0;  ///< A new number starts the plots afresh.
    /// If it has stopped at the very moment of an impact, those spheres as they were before.
    std::vector<Particle> before_impact;
    double averaged_time = 0;  ///< What the averages in `measurements` cover, if that is known.
};

/// Which chart is wanted.
struct ChartChoice {
    Plot plot = Plot::none;
    std::optional<Axis> up;

    bool operator==(const ChartChoice&) const = default;
};

/// Turns the frames of a run into charts.
class ChartRecorder {
public:
    /// If time has gone back, what lay ahead is forgotten.
    void record(Observation observation);
    /// Forgets what came after `time`, if a frame that was skipped has gone back that far.
    void cut_back(double time);
    /// Not before the first `record`. A chart of one moment is averaged with those made before it.
    [[nodiscard]] Chart chart(const ChartChoice& choice);

private:
    void record_moment_before_impact();
    [[nodiscard]] Chart averaged(Chart moment);

    Observation last_;
    std::optional<Mixture> mixture_;
    TimeSeries time_series_;
    RunningMean mean_;
    std::uint64_t draws_ = 0;
};

}  // namespace carom
