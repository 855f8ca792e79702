#pragma once

#include "analysis/recorder.hpp"
#include "support/scenes.hpp"

namespace carom::test {

[[nodiscard]] inline Observation observation_of(const Simulation& simulation,
                                                std::uint64_t run = 0) {
    return {std::make_shared<Snapshot>(simulation.snapshot()), simulation.measure(), run};
}

/// A file's frame of two spheres that fly apart at speed 1 each.
[[nodiscard]] inline Observation flight(double time, std::uint64_t run = 0) {
    auto snapshot = std::make_shared<Snapshot>(Snapshot{.time = time});
    snapshot->spheres = {{.position = {time, 0, 0}, .velocity = {1, 0, 0}, .id = 1},
                         {.position = {-time, 0, 0}, .velocity = {-1, 0, 0}, .id = 2}};
    return {snapshot, {.time = time}, run};
}

/// The chart after watching a run for `duration`, in `looks` equal steps.
inline Chart watch(Simulation& simulation, Plot plot, double duration, int looks) {
    ChartRecorder recorder;
    Chart chart;
    for (int look = 0; look <= looks; ++look) {
        if (look > 0) simulation.advance(duration / looks);
        recorder.record(observation_of(simulation));
        // Only the last part of a run is averaged, but the first chart marks its start.
        if (look == 0 || 2 * look >= looks) chart = recorder.chart({plot});
    }
    return chart;
}

[[nodiscard]] inline Chart watch(const Scene& scene, Plot plot, double duration, int looks) {
    Simulation simulation(scene);
    return watch(simulation, plot, duration, looks);
}

/// Undefined values are NaN, which fails every comparison.
[[nodiscard]] inline std::vector<double> column(const Chart& chart, const std::string& name) {
    const auto found = std::ranges::find(chart.series, name, &Series::name);
    if (found == chart.series.end()) throw Error("the chart has no series " + name);
    std::vector<double> values;
    for (const std::optional<double>& value : found->values) values.push_back(defined(value));
    return values;
}

/// A finding's measured value over the theory's.
[[nodiscard]] inline double against_theory(const Chart& chart, std::size_t finding = 0) {
    return chart.findings.at(finding).value / defined(chart.findings.at(finding).theory);
}

}  // namespace carom::test
