#pragma once

#include <map>

#include "analysis/mean_chart.hpp"
#include "analysis/profiles.hpp"
#include "analysis/recorder.hpp"

namespace carom {

/// Without `--every`, a run's plots look at it after each of this many equal intervals.
inline constexpr int default_plot_intervals = 100;

/// By its word in `view.plot`. Throws `Error` for any other.
[[nodiscard]] Plot plot_named(std::string_view name);

/// Throws `Error` for a plot that a run of this scene could never fill.
void check_plot(Plot plot, const Scene& scene);

/// The charts of a whole run or file, for use without a window. Unlike the window's, they skip no
/// frame, and their averages cover all frames alike.
class RunCharts {
public:
    RunCharts(std::span<const Plot> plots, View view, int threads);

    /// A run's frame, whose averages cover the time since the one before. A frame at the same time
    /// as that one is left out.
    void add(Snapshot snapshot, Measurements lap);
    /// A frame that comes without its run's measurements, as those of a file do. Throws `Error` if
    /// a plot needs them.
    void add(Snapshot snapshot);

    [[nodiscard]] bool has_frame_at(double time) const { return last_time_ == time; }
    /// Without series if there was nothing to measure; its remarks then say why.
    [[nodiscard]] Chart chart(Plot plot) const;

    /// All that has been recorded, for this release's `restore`.
    [[nodiscard]] std::string saved() const;
    /// `now` is the run when it was saved. Throws `BadData`.
    void restore(std::string_view bytes, Snapshot now);

private:
    void record(Snapshot snapshot, Measurements measured, double averaged_time);
    [[nodiscard]] Chart chart_over_time(Plot plot) const;
    [[nodiscard]] Chart moment(Plot plot, const Snapshot& snapshot, const Mixture& mixture) const;

    std::vector<Plot> plots_;
    View view_;
    Effort effort_;
    std::map<Plot, MeanChart> means_;
    ChartRecorder over_time_;
    std::uint64_t frames_ = 0;
    // Of the last frame.
    std::optional<double> last_time_;
    Measurements measured_;
    std::shared_ptr<const Snapshot> last_;
    std::optional<Particle> last_seen_;  // The selected sphere, or any, when it was last there.
};

}  // namespace carom
