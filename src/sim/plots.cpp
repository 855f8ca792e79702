#include "carom/plots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "analysis/run_charts.hpp"
#include "carom/error.hpp"

namespace carom {

struct PlotRecorder::Implementation {
    std::vector<std::string> names;
    std::vector<Plot> plots;
    RunCharts charts;
};

PlotRecorder::PlotRecorder(const std::vector<std::string>& names, const Scene& scene, int threads) {
    std::vector<Plot> plots(names.size());
    std::ranges::transform(names, plots.begin(), plot_named);
    implementation_ = std::make_unique<Implementation>(
        Implementation{names, plots, RunCharts(plots, scene.view, threads)});
}

PlotRecorder::~PlotRecorder() = default;

void PlotRecorder::add(Simulation& simulation) {
    for (const Plot plot : implementation_->plots) check_plot(plot, simulation.scene());
    if (implementation_->charts.has_frame_at(simulation.time())) return;
    implementation_->charts.add(simulation.snapshot(), simulation.measure_lap());
}

void PlotRecorder::add(const Snapshot& snapshot) {
    implementation_->charts.add(snapshot);
}

PlotData PlotRecorder::data(std::size_t plot) const {
    Chart chart = implementation_->charts.chart(implementation_->plots.at(plot));
    if (chart.series.empty()) {
        throw Error(fmt::format("the plot {} is empty. {}", implementation_->names[plot],
                                fmt::join(chart.remarks, " ")));
    }
    PlotData data{.columns = {{chart.x_name, std::move(chart.x)}},
                  .row_names = std::move(chart.names),
                  .remarks = std::move(chart.remarks)};
    for (const Series& series : chart.series) {
        Column& column = data.columns.emplace_back(Column{series.name});
        for (const std::optional<double>& value : series.values)
            column.values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    for (const Finding& finding : chart.findings)
        data.findings.push_back({finding.name, finding.value, finding.theory});
    return data;
}

}  // namespace carom
