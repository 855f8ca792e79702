#include "analysis/recorder.hpp"

#include "analysis/motion_charts.hpp"
#include "analysis/profiles.hpp"
#include "analysis/time_charts.hpp"
#include "base/translation.hpp"

namespace carom {
namespace {

/// Of its x and its y.
std::array<Dimension, 2> dimensions_of(Plot plot, int dimensions) {
    switch (plot) {
        case Plot::energy:
        case Plot::temperature:
            return {dimension::time, dimension::energy};
        case Plot::pressure:
            return {dimension::time, dimension::pressure(dimensions)};
        case Plot::momentum:
            return {dimension::time, dimension::momentum};
        case Plot::path:
            return {dimension::time, dimension::length};
        case Plot::msd:
            return {dimension::time, dimension::area};
        case Plot::sensors:
            return {dimension::time, Dimension{}};
        case Plot::pv:
            return {dimension::volume(dimensions), dimension::pressure(dimensions)};
        case Plot::speeds:
            return {dimension::speed, Dimension{}};
        case Plot::rdf:
        case Plot::density:
            return {dimension::length, Dimension{}};
        default:
            return {};
    }
}

}  // namespace

void ChartRecorder::switch_to(std::uint64_t run) {
    constexpr std::size_t most_other_runs = 4;
    auto others = std::move(other_runs_);
    if (time_series_.samples().size() > 1) others[last_.run] = std::move(time_series_);
    *this = {};
    if (auto known = others.extract(run)) time_series_ = std::move(known.mapped());
    // Dragging a slider restarts many times, and those runs must not crowd out the one before.
    if (others.size() > most_other_runs) {
        const auto oldest = others.begin();
        const auto shortest = std::ranges::min_element(
            others, {}, [](const auto& other) { return other.second.samples().size(); });
        others.erase(shortest->second.samples().size() < 30 ? shortest : oldest);
    }
    other_runs_ = std::move(others);
}

SampleOptions ChartRecorder::sample_options() const {
    return {last_.averaged_time, last_.edit, last_.selected};
}

void ChartRecorder::record(Observation observation) {
    if (observation.run != last_.run) switch_to(observation.run);
    last_ = std::move(observation);
    mixture_.emplace(*last_.snapshot);
    if (from_a_file(last_.measurements)) mixture_->restitution.reset();
    mean_.cut_back(last_.snapshot->time);
    time_series_.cut_back(last_.snapshot->time);
    time_series_.skip_to(last_.snapshot->time, last_.edit);
    record_waypoints();
    if (!last_.before_impact.empty()) record_moment_before_impact();
    time_series_.record(*last_.snapshot, last_.measurements, *mixture_, sample_options());
}

void ChartRecorder::record_waypoints() {
    for (const std::shared_ptr<const Waypoint>& waypoint : last_.passed) {
        const std::span<const Sample> samples = time_series_.samples();
        const double time = waypoint->snapshot.time;
        if (time >= last_.snapshot->time) break;
        if (!samples.empty() && time <= samples.back().measured.time) continue;
        // Averages belong to frames, so the last ones stand.
        const Sample before = samples.empty() ? Sample{} : samples.back();
        Measurements measured = waypoint->measurements;
        measured.pressure = before.measured.pressure;
        measured.wall_pressure = before.measured.wall_pressure;
        measured.mean_temperature = before.measured.mean_temperature;
        time_series_.record(waypoint->snapshot, measured, Mixture(waypoint->snapshot),
                            {before.averaged_time, waypoint->edit, last_.selected});
    }
}

/// A line from the last frame would show a loss in free flight, where there is a step.
void ChartRecorder::record_moment_before_impact() {
    Snapshot before = *last_.snapshot;
    before.time = std::nextafter(before.time, -HUGE_VAL);
    const std::span<const Sample> samples = time_series_.samples();
    if (samples.empty() || samples.back().measured.time >= before.time) return;
    for (const Particle& sphere : last_.before_impact) {
        const auto same = std::ranges::find(before.spheres, sphere.id, &Particle::id);
        if (same != before.spheres.end()) *same = sphere;
    }
    const Mixture mixture(before);
    const double gain = mixture_->all.kinetic_energy() - mixture.all.kinetic_energy();
    Measurements measured = last_.measurements;
    measured.kinetic_energy -= gain;
    if (last_.before_impact.size() == 1 && (before.box.temperature || before.box.target_size)) {
        measured.added_energy -= gain;
    } else if (measured.dissipated_energy > 0) {
        measured.dissipated_energy = std::max(0.0, measured.dissipated_energy + gain);
    }
    time_series_.record(before, measured, mixture, sample_options());
}

void ChartRecorder::cut_back(double time) {
    const double later = std::nextafter(time, std::numeric_limits<double>::infinity());
    time_series_.cut_back(later);
    mean_.cut_back(later);
}

Chart ChartRecorder::averaged(Chart moment) {
    mean_.add(std::move(moment), *last_.snapshot, *mixture_);
    return mean_.mean();
}

Chart ChartRecorder::histogram(std::optional<int> fitting) {
    const double suitable = speed_bin_width(*last_.snapshot, *mixture_);
    const bool stays =
        fitting ? fitting == fitting_ && bin_width_ > 0 : still_suits(bin_width_, suitable);
    if (!stays) bin_width_ = suitable;
    fitting_ = fitting;
    Chart speeds = averaged(speed_chart(*last_.snapshot, *mixture_, bin_width_));
    compare_with_maxwell(speeds);
    return speeds;
}

Chart ChartRecorder::chart(const ChartChoice& choice) {
    Chart chart = chart_without_units(choice);
    const auto [x, y] = dimensions_of(choice.plot, mixture_->space.dimensions);
    if (chart.names.empty()) chart.x_unit = unit_label(x, choice.units);
    chart.y_unit = unit_label(y, choice.units);
    return chart;
}

Chart ChartRecorder::chart_without_units(const ChartChoice& choice) {
    const Snapshot& now = *last_.snapshot;
    const Mixture& mixture = *mixture_;
    // A box that has run empty still has its past.
    const bool shows_the_past = choice.plot == Plot::energy || choice.plot == Plot::sensors;
    if (now.spheres.empty() && !shows_the_past)
        return {.remarks = {tr("There are no spheres to measure.")}};
    switch (choice.plot) {
        case Plot::none:
            break;
        case Plot::energy:
            return energy_chart(time_series_.samples(), mixture);
        case Plot::temperature:
            return temperature_chart(time_series_.samples(), mixture);
        case Plot::pressure:
            return pressure_chart(time_series_.samples(), mixture);
        case Plot::msd:
            return displacement_chart(time_series_.samples(), mixture);
        case Plot::sensors:
            return sensor_chart(time_series_.samples(), now, last_.measurements.sensors);
        case Plot::rdf:
            return averaged(pair_correlation_chart(now, mixture, draws_++));
        case Plot::structure_factor:
            return averaged(structure_factor_chart(now, mixture, draws_++));
        case Plot::density:
            return averaged(density_chart(now, mixture, choice.up));
        case Plot::speeds:
            return histogram(choice.fitting);
        case Plot::momentum:
            return momentum_chart(time_series_.samples(), now, {choice.selected, choice.axis});
        case Plot::path:
            return path_chart(time_series_.samples(), now, {choice.selected, choice.axis});
        case Plot::pv:
            return pressure_volume_chart(time_series_.samples(), now, mixture);
    }
    return {};
}

}  // namespace carom
