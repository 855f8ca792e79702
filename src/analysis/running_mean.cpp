#include "analysis/running_mean.hpp"

#include <fmt/core.h>

namespace carom {
namespace {

constexpr std::size_t most_moments = 300;
/// The share of the time since the last change that is averaged. What came before still relaxed.
constexpr double averaged_share = 0.25;

}  // namespace

bool RunningMean::alike(const Moment& a, const Moment& b) {
    // The temperature of a few spheres swings by itself.
    const double leeway = 0.05 + 2 / std::sqrt(a.count);
    return a.count == b.count && a.gravity == b.gravity &&
           std::abs(a.temperature - b.temperature) <= leeway * b.temperature &&
           a.chart.x_name == b.chart.x_name && a.chart.x == b.chart.x &&
           std::ranges::equal(a.chart.series, b.chart.series, {}, &Series::name, &Series::name) &&
           std::ranges::equal(a.chart.findings, b.chart.findings, {}, &Finding::name,
                              &Finding::name);
}

void RunningMean::cut_back(double time) {
    while (!moments_.empty() && moments_.back().time >= time) moments_.pop_back();
}

void RunningMean::add(Chart chart, const Snapshot& snapshot, const Census& census) {
    const double time = snapshot.time;
    cut_back(time);
    Moment now{std::move(chart), time, census.temperature(), census.all.count,
               snapshot.physics.gravity};
    if (moments_.empty() || !alike(moments_.back(), now)) {
        moments_.clear();
        steady_since_ = time;
    }
    moments_.push_back(std::move(now));
    const double start = time - averaged_share * (time - steady_since_);
    while (moments_.size() > 1 && (moments_.size() > most_moments || moments_[0].time < start ||
                                   !alike(moments_[0], moments_.back()))) {
        moments_.pop_front();
    }
}

Chart RunningMean::mean() const {
    Chart mean = moments_.back().chart;
    for (std::size_t taken = 1; taken < moments_.size(); ++taken) {
        const Chart& chart = moments_[taken - 1].chart;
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
    if (moments_.size() > 1) {
        mean.remarks.push_back(fmt::format("Averaged over times {:.4g} to {:.4g}.",
                                           moments_.front().time, moments_.back().time));
    }
    return mean;
}

}  // namespace carom
