#include "analysis/recorder.hpp"

#include "analysis/profiles.hpp"
#include "analysis/time_charts.hpp"
#include "base/translation.hpp"

namespace carom {

void ChartRecorder::record(Observation observation) {
    if (observation.run != last_.run) *this = {};
    last_ = std::move(observation);
    mixture_.emplace(*last_.snapshot);
    if (from_a_file(last_.measurements)) mixture_->restitution.reset();
    mean_.cut_back(last_.snapshot->time);
    if (!last_.before_impact.empty()) record_moment_before_impact();
    time_series_.record(*last_.snapshot, last_.measurements, *mixture_, last_.averaged_time);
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
    time_series_.record(before, measured, mixture, last_.averaged_time);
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

Chart ChartRecorder::chart(const ChartChoice& choice) {
    const Snapshot& now = *last_.snapshot;
    const Mixture& mixture = *mixture_;
    if (now.spheres.empty()) return {.remarks = {tr("There are no spheres to measure.")}};
    switch (choice.plot) {
        case Plot::none:
        case Plot::momentum:
        case Plot::path:
        case Plot::pv:
        case Plot::structure_factor:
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
        case Plot::density:
            return averaged(density_chart(now, mixture, choice.up));
        case Plot::speeds: {
            Chart speeds = averaged(speed_chart(now, mixture, mean_.bin_width()));
            compare_with_maxwell(speeds);
            return speeds;
        }
    }
    return {};
}

}  // namespace carom
