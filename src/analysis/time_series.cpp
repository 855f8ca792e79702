#include "analysis/time_series.hpp"

namespace carom {
namespace {

using theory::adiabat;
using theory::haff;

double time_of(const Sample& sample) {
    return sample.measured.time;
}

/// What a slow change of packing makes of a temperature: d ln T = (2 / dimensions) Z d ln packing.
double compressed(const Mixture& mixture, double temperature, double from_packing) {
    constexpr int steps = 16;
    const int dimensions = mixture.space.dimensions;
    const double step = std::log(mixture.packing() / from_packing) / steps;
    for (int i = 0; i < steps; ++i) {
        const double packing = from_packing * std::exp((i + 0.5) * step);
        temperature *= std::exp(2.0 / dimensions * step *
                                theory::fluid_compressibility(mixture.all, packing, dimensions));
    }
    return temperature;
}

/// A law goes on from its own last value, and starts afresh from the measured one after an edit.
std::optional<theory::Prediction> expected_temperature(const Snapshot& snapshot,
                                                       const Measurements& now,
                                                       const Mixture& mixture, const Sample* last) {
    if (snapshot.box.temperature && mixture.space.wall_area() > 0) {
        return theory::Prediction{theory::thermal_walls, *snapshot.box.temperature};
    }
    if (!mixture.restitution || !theory::is_fluid(mixture)) return std::nullopt;
    const bool same_spheres = last && last->measured.spheres == now.spheres;
    const bool same_volume = !last || last->measured.volume == now.volume;
    const bool untouched =
        same_spheres && same_volume && last->measured.added_energy == now.added_energy;
    const auto followed = [&](std::string_view law) {
        return same_spheres && last->temperature && last->temperature->law == law;
    };

    if (*mixture.restitution < 1) {
        if (!mixture.all.same_mass() || !mixture.all.same_radius() || !same_volume)
            return std::nullopt;
        return theory::Prediction{
            haff, untouched && followed(haff)
                      ? theory::cooled(mixture, last->temperature->value, now.time - time_of(*last))
                      : mixture.temperature()};
    }
    if (followed(adiabat) && (untouched || !same_volume)) {
        return theory::Prediction{
            adiabat, compressed(mixture, last->temperature->value, last->measured.packing)};
    }
    if (snapshot.box.target_size) return theory::Prediction{adiabat, mixture.temperature()};
    return std::nullopt;
}

std::optional<theory::Prediction> expected_pressure(const Measurements& now,
                                                    const Mixture& mixture) {
    auto prediction = now.mean_temperature ? theory::compressibility(mixture) : std::nullopt;
    if (prediction) prediction->value *= mixture.number_density() * *now.mean_temperature;
    return prediction;
}

bool diffuses_freely(const Measurements& now, const Mixture& mixture) {
    return theory::is_fluid(mixture) && mixture.restitution == 1 && mixture.temperature() > 0 &&
           now.added_energy == 0 && now.dissipated_energy == 0 &&
           std::ranges::all_of(mixture.species, &Species::same_mass);
}

}  // namespace

void TimeSeries::cut_back(double time) {
    if (samples_.empty() || time_of(samples_.back()) < time) return;
    while (!samples_.empty() && time_of(samples_.back()) >= time) samples_.pop_back();
    const double span = samples_.empty() ? 0 : time - time_of(samples_.front());
    spacing_ = std::min(spacing_, 2 * span / most_samples);
}

void TimeSeries::record(const Snapshot& snapshot, const Measurements& measured,
                        const Mixture& mixture, double averaged_time) {
    cut_back(snapshot.time);
    if (samples_.empty()) displacements_ = {snapshot, mixture};
    Sample sample{.measured = measured, .averaged_time = averaged_time};
    sample.measured.time = snapshot.time;
    if (measured.sensors.size() > most_sensors_over_time) {
        sample.measured.sensors = std::vector<SensorCount>();
    }
    if (mixture.all.count() > 0) sample.measured.temperature = mixture.temperature();

    const Sample* last = samples_.empty() ? nullptr : &samples_.back();
    sample.temperature = expected_temperature(snapshot, measured, mixture, last);
    sample.pressure = expected_pressure(measured, mixture);
    const double age = samples_.empty() ? 0 : snapshot.time - time_of(samples_.front());
    const auto mean_squares = displacements_.mean_squares(snapshot, mixture);
    for (std::size_t i = 0; i < mixture.species.size(); ++i) {
        const Species& group = mixture.species[i];
        sample.species.push_back({group.material, group.kinetic_energy(),
                                  group.temperature(mixture.space.dimensions), mean_squares[i]});
        if (diffuses_freely(measured, mixture)) {
            sample.species.back().expected_msd =
                theory::mean_squared_displacement(mixture, group, age);
        }
    }
    append(std::move(sample));
}

void TimeSeries::append(Sample sample) {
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
