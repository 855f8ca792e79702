#include "analysis/running_mean.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

constexpr std::size_t most_entries = 300;
/// The share of the time since the last change that is averaged. What came before still relaxed.
constexpr double averaged_share = 0.25;

}  // namespace

bool RunningMean::alike(const TimedChart& a, const TimedChart& b) {
    // The temperature of a few spheres swings by itself.
    const double tolerance = 0.05 + 2 / std::sqrt(a.count);
    return std::abs(a.count - b.count) <= 0.02 * b.count && a.gravity == b.gravity &&
           std::abs(a.temperature - b.temperature) <= tolerance * b.temperature &&
           a.chart.x_name == b.chart.x_name && a.chart.x == b.chart.x &&
           std::ranges::equal(a.chart.series, b.chart.series, {}, &Series::name, &Series::name) &&
           std::ranges::equal(a.chart.findings, b.chart.findings, {}, &Finding::name,
                              &Finding::name);
}

void RunningMean::cut_back(double time) {
    while (!entries_.empty() && entries_.back().time >= time) entries_.pop_back();
}

void RunningMean::add(Chart chart, const Snapshot& snapshot, const Mixture& mixture) {
    const double time = snapshot.time;
    cut_back(time);
    TimedChart now{std::move(chart), time, mixture.temperature(), mixture.all.count(),
                   snapshot.physics.gravity};
    if (entries_.empty() || !alike(entries_.back(), now)) {
        entries_.clear();
        steady_since_ = time;
    }
    entries_.push_back(std::move(now));
    const double start = time - averaged_share * (time - steady_since_);
    while (entries_.size() > 1 && (entries_.size() > most_entries || entries_[0].time < start ||
                                   !alike(entries_[0], entries_.back()))) {
        entries_.pop_front();
    }
}

Chart RunningMean::mean() const {
    Chart mean = entries_.back().chart;
    for (std::size_t taken = 1; taken < entries_.size(); ++taken) {
        const Chart& chart = entries_[taken - 1].chart;
        const auto blend = [&](double& into, double value) {
            into += (value - into) / static_cast<double>(taken + 1);
        };
        for (std::size_t i = 0; i < mean.series.size(); ++i) {
            for (std::size_t row = 0; row < mean.x.size(); ++row) {
                auto& into = mean.series[i].values[row];
                if (into) blend(*into, chart.series[i].values[row].value_or(*into));
            }
        }
        for (std::size_t i = 0; i < mean.findings.size(); ++i) {
            Finding& into = mean.findings[i];
            blend(into.value, chart.findings[i].value);
            if (into.theory) blend(*into.theory, chart.findings[i].theory.value_or(*into.theory));
        }
    }
    if (entries_.size() > 1) {
        mean.remarks.push_back(tr("Averaged over times {:.4g} to {:.4g}.", entries_.front().time,
                                  entries_.back().time));
    }
    return mean;
}

}  // namespace carom
