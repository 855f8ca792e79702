#include "cli/plot_outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "base/text.hpp"
#include "cli/batch.hpp"
#include "cli/output.hpp"

namespace carom::cli {
namespace {

std::vector<Plot> plots_in(const std::vector<PlotRequest>& requests) {
    std::vector<Plot> plots(requests.size());
    std::ranges::transform(requests, plots.begin(), &PlotRequest::plot);
    return plots;
}

std::string value_of(const Finding& finding) {
    if (finding.kind == Finding::Kind::count) return with_commas(std::llround(finding.value));
    if (finding.kind == Finding::Kind::share) return fmt::format("{:.3g}%", 100 * finding.value);
    return fmt::format("{:.6g}", finding.value);
}

/// What the window says beside a plot.
void add_findings(const Chart& chart, const std::string& file, Notes& notes) {
    if (chart.series.empty())
        notes.push_back(fmt::format("{} is empty. {}", file, fmt::join(chart.remarks, " ")));
    for (const Finding& finding : chart.findings) {
        notes.push_back(
            fmt::format("{}: {}: {}{}", file, finding.name, value_of(finding),
                        finding.theory ? fmt::format("; theory has {:.6g}", *finding.theory) : ""));
    }
    if (chart.series.empty() || chart.remarks.empty()) return;
    notes.push_back(fmt::format("{}: {}", file, fmt::join(chart.remarks, " ")));
}

}  // namespace

PlotOutputs::PlotOutputs(const RunArguments& arguments, const LoadedScene& loaded)
    : requests_(arguments.plots),
      charts_(plots_in(requests_), loaded.scene.view, arguments.scene.threads) {
    const Inputs inputs(loaded.name, loaded.scene);
    for (const PlotRequest& request : requests_) {
        check_plot(request.plot, loaded.scene);
        check_csv_output(request.file, inputs);
        print_notes(files_.emplace_back(request.file).take_notes());
    }
}

void PlotOutputs::write() {
    auto file = files_.begin();
    for (const PlotRequest& request : requests_) {
        const Chart chart = charts_.chart(request.plot);
        file->write(chart.series.empty() ? "" : to_csv(chart));
        file++->sync();
        add_findings(chart, request.file, findings_);
    }
}

void PlotOutputs::commit() {
    for (; !files_.empty(); files_.pop_front()) files_.front().commit();
    print_notes(findings_);
}

bool PlotOutputs::keep(const RunCharts& charts, std::vector<std::filesystem::path>& names) {
    const std::span<const PlotRequest> left = std::span(requests_).last(files_.size());
    files_.clear();
    bool kept_all = true;
    for (const PlotRequest& request : left) {
        kept_all &= reporting_failure([&] {
            const Chart chart = charts.chart(request.plot);
            if (chart.series.empty()) return;
            const std::filesystem::path name = name_if_unfinished(request.file);
            print_notes(save_file(name, to_csv(chart)));
            if (name != request.file) names.push_back(name);
            report_kept("the plot so far", request.file, name);
        });
    }
    return kept_all;
}

int plot_frames(const RunArguments& arguments) {
    catch_interrupts();
    const auto trajectory = open_frames(arguments.scene);
    if (!trajectory) {
        throw UsageError(
            fmt::format("--time is required, as {} has to be simulated; only a particle file is "
                        "plotted without",
                        load_recipe(arguments.scene.source, arguments.scene.options).name));
    }
    const std::size_t first =
        names_a_frame(arguments.scene, *trajectory) ? trajectory->chosen_frame() : 0;
    PlotOutputs plots(arguments, trajectory->recipe());
    bool is_finished = false;
    const bool went_well = reporting_failure([&] {
        is_finished = for_each_frame(*trajectory, first, "measuring",
                                     [&](Snapshot frame) { plots.charts().add(std::move(frame)); });
        print_notes(trajectory->take_notes());
        if (!is_finished) return print_notes({"interrupted"});
        for (const PlotRequest& request : arguments.plots) {
            const Chart chart = plots.charts().chart(request.plot);
            if (!chart.series.empty()) continue;
            throw Error(
                fmt::format("{} would be empty. {}", request.file, fmt::join(chart.remarks, " ")));
        }
        plots.write();
        plots.commit();
    });
    std::vector<std::filesystem::path> kept;
    return plots.keep(plots.charts(), kept) && went_well ? exit_status() : exit_failure;
}

}  // namespace carom::cli
