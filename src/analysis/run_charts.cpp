#include "analysis/run_charts.hpp"

#include <fmt/format.h>

#include "analysis/motion_charts.hpp"
#include "analysis/saved_samples.hpp"
#include "base/text.hpp"
#include "model/codec.hpp"
#include "model/frame_measurements.hpp"
#include "model/groups.hpp"

namespace carom {
namespace {

/// Empty for a chart over time.
std::optional<MeanChart::Kind> kind_of_mean(Plot plot) {
    if (plot == Plot::rdf || plot == Plot::structure_factor) return MeanChart::Kind::correlation;
    if (plot == Plot::speeds) return MeanChart::Kind::distribution;
    if (plot == Plot::density) return MeanChart::Kind::density;
    return std::nullopt;
}

std::string_view word_for(Plot plot) {
    return words_for<Plot>.at(static_cast<std::size_t>(plot));
}

}  // namespace

Plot plot_named(std::string_view name) {
    const std::optional<Plot> plot = Codec<Plot>::decode({std::string(name)});
    if (plot.value_or(Plot::none) != Plot::none) return *plot;
    throw Error(fmt::format("there is no plot {}; {}", in_quotes(name),
                            suggestion(name, std::span(words_for<Plot>).subspan(1))));
}

void check_plot(Plot plot, const Scene& scene) {
    if (plot == Plot::sensors && scene.sensors.empty() && scene.inlets.empty() &&
        scene.outlets.empty())
        throw Error("the plot sensors needs a sensor, and the scene has none; add a [[sensor]]");
    if (plot == Plot::path && !scene.view.selected && sphere_count(scene) > most_named_spheres)
        throw Error("the plot path follows one of many spheres; give its id as view.selected");
}

RunCharts::RunCharts(std::span<const Plot> plots, View view, int threads)
    : plots_(plots.begin(), plots.end()),
      view_(std::move(view)),
      effort_{.thorough = true, .workers = Workers(threads)} {
    over_time_.time_series().keep_all();
    for (const Plot plot : plots) {
        if (const auto kind = kind_of_mean(plot)) means_.try_emplace(plot, *kind);
    }
}

void RunCharts::add(Snapshot snapshot, Measurements lap) {
    if (has_frame_at(snapshot.time)) return;
    const double averaged_time = snapshot.time - last_time_.value_or(snapshot.time);
    record(std::move(snapshot), std::move(lap), averaged_time);
}

void RunCharts::add(Snapshot snapshot) {
    for (const Plot plot : plots_) {
        if (plot != Plot::pressure && plot != Plot::pv && plot != Plot::sensors) continue;
        throw Error(fmt::format(
            "the plot {} is measured while a scene runs, and frames alone do not hold it; simulate "
            "for some time",
            word_for(plot)));
    }
    Measurements measured = measurements_of(snapshot);
    record(std::move(snapshot), std::move(measured), 0);
}

Chart RunCharts::moment(Plot plot, const Snapshot& snapshot, const Mixture& mixture) const {
    if (snapshot.spheres.empty()) return {.remarks = {"There are no spheres to measure."}};
    if (plot == Plot::rdf) return pair_correlation_chart(snapshot, mixture, frames_, effort_);
    if (plot == Plot::speeds) {
        const double suitable = speed_bin_width(snapshot, mixture);
        const double last = means_.at(plot).bin_width();
        const bool stays = suitable == 0 || still_suits(last, suitable);
        // Data must hold the rare fast spheres too, for which the window has no room.
        return speed_chart(snapshot, mixture, stays ? last : suitable, 2 * speed_bins);
    }
    if (plot == Plot::density) return density_chart(snapshot, mixture, view_.up);
    return structure_factor_chart(snapshot, mixture, frames_, effort_);
}

void RunCharts::record(Snapshot snapshot, Measurements measured, double averaged_time) {
    if (!means_.empty()) {
        Mixture mixture(snapshot);
        if (!snapshot.has_laws) mixture.restitution.reset();
        for (auto& [plot, mean] : means_) mean.add(moment(plot, snapshot, mixture));
    }
    ++frames_;
    last_time_ = snapshot.time;
    measured_ = std::move(measured);
    if (std::ranges::all_of(plots_, [&](Plot plot) { return means_.contains(plot); })) return;
    const auto selected = view_.selected
                              ? std::ranges::find(snapshot.spheres, *view_.selected, &Particle::id)
                              : snapshot.spheres.begin();
    if (selected != snapshot.spheres.end()) last_seen_ = *selected;
    last_ = std::make_shared<const Snapshot>(std::move(snapshot));
    over_time_.record({.snapshot = last_,
                       .measurements = measured_,
                       .averaged_time = averaged_time,
                       .selected = view_.selected});
}

Chart RunCharts::chart_over_time(Plot plot) const {
    // The window plots the past only of what is present, and outlets may have taken that.
    auto now = std::make_shared<Snapshot>(*last_);
    const bool is_missed = now->spheres.empty() || (plot == Plot::path && view_.selected);
    if (last_seen_ && is_missed && plot != Plot::pv &&
        last_seen_->material <= std::ssize(now->materials) &&
        std::ranges::count(now->spheres, last_seen_->id, &Particle::id) == 0) {
        now->spheres.push_back(*last_seen_);
    }
    ChartRecorder recorder;
    recorder.record({now, measured_});
    recorder.time_series() = over_time_.time_series();
    ChartChoice choice = ChartChoice::of(view_);
    choice.plot = plot;
    return recorder.chart(choice);
}

Chart RunCharts::chart(Plot plot) const {
    if (frames_ == 0) return {.remarks = {"There are no frames to measure."}};
    const auto mean = means_.find(plot);
    if (mean == means_.end()) return chart_over_time(plot);
    Chart chart = mean->second.mean();
    if (plot == Plot::speeds) compare_with_maxwell(chart);
    return chart;
}

std::string RunCharts::saved() const {
    return to_bytes(means_, frames_, last_time_, measured_, last_seen_, over_time_.time_series());
}

void RunCharts::restore(std::string_view bytes, Snapshot now) {
    from_bytes(bytes, means_, frames_, last_time_, measured_, last_seen_, over_time_.time_series());
    last_ = std::make_shared<const Snapshot>(std::move(now));
}

}  // namespace carom
