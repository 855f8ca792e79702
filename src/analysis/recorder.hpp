#pragma once

#include "analysis/chart.hpp"
#include "analysis/running_mean.hpp"
#include "analysis/time_series.hpp"
#include "model/unit_labels.hpp"
#include "model/waypoint.hpp"

namespace carom {

/// A frame of a run or of a file.
struct Observation {
    std::shared_ptr<const Snapshot> snapshot;
    Measurements measurements;
    std::uint64_t run = 0;  ///< A new number starts the plots afresh, and an old one resumes them.
    /// If it has stopped at the very moment of an impact, those spheres as they were before.
    std::vector<Particle> before_impact;
    double averaged_time = 0;  ///< What the averages in `measurements` cover, if that is known.
    std::optional<std::int64_t> selected;  ///< Among many spheres, only its path is kept.
    std::uint64_t edit = 0;                ///< Names the last edit before it.
    Waypoints passed;                      ///< On the way to it. Some may have been seen before.
};

/// Which chart is wanted.
struct ChartChoice {
    Plot plot = Plot::none;
    std::optional<Axis> up;
    std::optional<std::int64_t> selected;
    UnitNames units;
    std::optional<int> axis;  ///< Of the momentum or the path.
    /// Holds the histogram's axis, so that heating shows. A new number fits it again.
    std::optional<int> fitting;

    /// What a scene shows as it opens.
    [[nodiscard]] static ChartChoice of(const View& view) {
        return {view.plot, view.up, view.selected, view.units, std::nullopt, 0};
    }

    bool operator==(const ChartChoice&) const = default;
};

/// Turns the frames of a run into charts.
class ChartRecorder {
public:
    /// If time has gone back, what lay ahead leaves the charts.
    void record(Observation observation);
    /// Forgets what came after `time`, if a frame that was skipped has gone back that far.
    void cut_back(double time);
    /// Not before the first `record`. A chart of one moment is averaged with those made before it.
    [[nodiscard]] Chart chart(const ChartChoice& choice);
    [[nodiscard]] TimeSeries& time_series() { return time_series_; }
    [[nodiscard]] const TimeSeries& time_series() const { return time_series_; }

private:
    void switch_to(std::uint64_t run);
    void record_waypoints();
    void record_moment_before_impact();
    [[nodiscard]] SampleOptions sample_options() const;
    [[nodiscard]] Chart chart_without_units(const ChartChoice& choice);
    [[nodiscard]] Chart histogram(std::optional<int> fitting);
    [[nodiscard]] Chart averaged(Chart moment);

    Observation last_;
    std::optional<Mixture> mixture_;
    TimeSeries time_series_;
    RunningMean mean_;
    std::uint64_t draws_ = 0;
    double bin_width_ = 0;
    std::optional<int> fitting_;
    std::map<std::uint64_t, TimeSeries> other_runs_;  // Undo may bring one back.
};

}  // namespace carom
