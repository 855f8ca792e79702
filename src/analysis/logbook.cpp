#include "analysis/logbook.hpp"

namespace carom {
namespace {

using theory::adiabat;
using theory::haff;

double time_of(const Sample& sample) {
    return sample.measured.time;
}

/// What a slow change of packing makes of a temperature: d ln T = (2 / dimensions) Z d ln packing.
double compressed(const Census& census, double temperature, double from_packing) {
    constexpr int steps = 16;
    const int dimensions = census.space.dimensions;
    const double step = std::log(census.packing() / from_packing) / steps;
    for (int i = 0; i < steps; ++i) {
        const double packing = from_packing * std::exp((i + 0.5) * step);
        temperature *= std::exp(2.0 / dimensions * step *
                                theory::fluid_compressibility(census.all, packing, dimensions));
    }
    return temperature;
}

/// A law goes on from its own last value, and starts afresh from the measured one after an edit.
std::optional<theory::Prediction> expected_temperature(const Snapshot& snapshot,
                                                       const Measurements& now,
                                                       const Census& census, const Sample* last) {
    if (snapshot.box.temperature && census.space.wall_area() > 0) {
        return theory::Prediction{theory::thermal_walls, *snapshot.box.temperature};
    }
    if (!census.restitution || !theory::is_fluid(census)) return std::nullopt;
    const bool same_spheres = last && last->measured.spheres == now.spheres;
    const bool same_volume = !last || last->measured.volume == now.volume;
    const bool untouched =
        same_spheres && same_volume && last->measured.added_energy == now.added_energy;
    const auto followed = [&](std::string_view law) {
        return same_spheres && last->temperature && last->temperature->law == law;
    };

    if (*census.restitution < 1) {
        if (!census.all.same_mass || !census.all.same_radius || !same_volume) return std::nullopt;
        return theory::Prediction{
            haff, untouched && followed(haff)
                      ? theory::cooled(census, last->temperature->value, now.time - time_of(*last))
                      : census.temperature()};
    }
    if (followed(adiabat) && (untouched || !same_volume)) {
        return theory::Prediction{
            adiabat, compressed(census, last->temperature->value, last->measured.packing)};
    }
    if (snapshot.box.target_size) return theory::Prediction{adiabat, census.temperature()};
    return std::nullopt;
}

std::optional<theory::Prediction> expected_pressure(const Measurements& now, const Census& census) {
    auto prediction = now.mean_temperature ? theory::compressibility(census) : std::nullopt;
    if (prediction) prediction->value *= census.number_density() * *now.mean_temperature;
    return prediction;
}

bool diffuses_freely(const Measurements& now, const Census& census) {
    return theory::is_fluid(census) && census.restitution == 1 && census.temperature() > 0 &&
           now.added_energy == 0 && now.dissipated_energy == 0 &&
           std::ranges::all_of(census.groups, &Population::same_mass);
}

}  // namespace

void Logbook::cut_back(double time) {
    if (samples_.empty() || time_of(samples_.back()) < time) return;
    while (!samples_.empty() && time_of(samples_.back()) >= time) samples_.pop_back();
    const double span = samples_.empty() ? 0 : time - time_of(samples_.front());
    spacing_ = std::min(spacing_, 2 * span / most_samples);
}

void Logbook::record(const Snapshot& snapshot, const Measurements& measured, const Census& census,
                     double averaged_time) {
    cut_back(snapshot.time);
    if (samples_.empty()) displacements_ = {snapshot, census};
    Sample sample{.measured = measured, .averaged_time = averaged_time};
    sample.measured.time = snapshot.time;
    if (measured.sensors.size() > most_sensors_over_time) {
        sample.measured.sensors = std::vector<SensorCount>();
    }
    if (census.all.count > 0) sample.measured.temperature = census.temperature();

    const Sample* last = samples_.empty() ? nullptr : &samples_.back();
    sample.temperature = expected_temperature(snapshot, measured, census, last);
    sample.pressure = expected_pressure(measured, census);
    const double age = samples_.empty() ? 0 : snapshot.time - time_of(samples_.front());
    const auto mean_squares = displacements_.mean_squares(snapshot, census);
    for (std::size_t i = 0; i < census.groups.size(); ++i) {
        const Population& group = census.groups[i];
        sample.groups.push_back({group.material, group.energy + group.spin_energy,
                                 group.temperature(census.space.dimensions), mean_squares[i]});
        if (diffuses_freely(measured, census)) {
            sample.groups.back().expected_msd =
                theory::mean_squared_displacement(census, group, age);
        }
    }
    append(std::move(sample));
}

void Logbook::append(Sample sample) {
    const std::size_t count = samples_.size();
    if (count > 1 && time_of(samples_[count - 1]) - time_of(samples_[count - 2]) < spacing_) {
        samples_.pop_back();
    } else if (count >= most_samples) {
        spacing_ = 2 * (time_of(sample) - time_of(samples_.front())) / most_samples;
        std::vector<Sample> kept;
        for (Sample& old : samples_) {
            if (kept.empty() || time_of(old) - time_of(kept.back()) >= spacing_) {
                kept.push_back(std::move(old));
            }
        }
        samples_ = std::move(kept);
    }
    samples_.push_back(std::move(sample));
}

}  // namespace carom
