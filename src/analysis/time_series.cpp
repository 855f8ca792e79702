#include "analysis/time_series.hpp"

#include <algorithm>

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

std::vector<Sample::Followed> followed_in(const Snapshot& snapshot,
                                          std::optional<std::int64_t> selected) {
    const bool are_few = snapshot.spheres.size() <= most_followed;
    if (!are_few && !selected) return {};
    const Space space(snapshot);
    std::vector<Sample::Followed> followed;
    for (const Particle& sphere : snapshot.spheres) {
        if (are_few || sphere.id == selected)
            followed.push_back({sphere.id, space.unwrapped(sphere), sphere.velocity, sphere.mass});
    }
    return followed;
}

/// A peak follows from the parabola, so it is exact however far apart the samples are.
std::vector<Sample::Peak> peaks_between(const Sample& last, const Sample& now, Vec3 gravity) {
    std::vector<Sample::Peak> peaks;
    const double duration = time_of(now) - time_of(last);
    for (const Sample::Followed& after : now.followed) {
        const Sample::Followed* before = last.find(after.id);
        if (!before || dot(before->velocity, gravity) > 0 || dot(after.velocity, gravity) <= 0)
            continue;
        const Vec3 kick = after.velocity - before->velocity - gravity * duration;
        if (length(kick) > 1e-3 * length(gravity) * duration) continue;
        const double rise = -dot(before->velocity, gravity) / squared(gravity);
        peaks.push_back({after.id, time_of(last) + rise,
                         before->position + (before->velocity + gravity * (rise / 2)) * rise,
                         now.edit});
    }
    return peaks;
}

/// The pressure goes with the density, so that is what is averaged.
std::optional<Sample::MeanState> mean_state_of(std::span<const Sample> earlier, const Sample& now) {
    if (!now.measured.pressure || now.measured.free_volume <= 0) return std::nullopt;
    if (!earlier.empty() && earlier.back().measured.pressure == now.measured.pressure)
        return earlier.back().mean_state;
    const auto density = [](const Sample& sample) {
        return Vec2{1, sample.measured.spheres} / sample.measured.free_volume;
    };
    const double from = now.averaged_time > 0 || earlier.empty() ? time_of(now) - now.averaged_time
                                                                 : time_of(earlier.front());
    Vec2 sum{0};
    double duration = 0;
    const Sample* later = &now;
    for (std::size_t i = earlier.size(); i-- > 0 && time_of(*later) > from; later = &earlier[i]) {
        const double part = time_of(*later) - std::max(from, time_of(earlier[i]));
        const double middle = part / 2 / (time_of(*later) - time_of(earlier[i]));
        sum += part * mix(density(*later), density(earlier[i]), middle);
        duration += part;
    }
    const Vec2 mean = duration > 0 ? sum / duration : density(now);
    return Sample::MeanState{from, 1 / mean.x, mean.y / mean.x};
}

/// Thinning drops samples, but not their peaks.
void pass_on_peaks(const Sample& dropped, Sample& next) {
    constexpr std::size_t most_peaks = 64;
    next.peaks.insert(next.peaks.begin(), dropped.peaks.begin(), dropped.peaks.end());
    next.peaks.resize(std::min(next.peaks.size(), most_peaks));
}

}  // namespace

const Sample::Followed* Sample::find(std::int64_t id) const {
    const auto found = std::ranges::find(followed, id, &Followed::id);
    return found == followed.end() ? nullptr : &*found;
}

void TimeSeries::cut_back(double time) {
    if (samples_.empty() || time_of(samples_.back()) < time) return;
    for (; !samples_.empty() && time_of(samples_.back()) >= time; samples_.pop_back())
        ahead_.push_back(std::move(samples_.back()));
    const double span = samples_.empty() ? 0 : time - time_of(samples_.front());
    spacing_ = std::min(spacing_, 2 * span / most_samples);
}

void TimeSeries::skip_to(double time, std::uint64_t edit) {
    // Playing on passes only a few at a time, and makes its own.
    constexpr std::size_t fewest_to_bring_back = 8;
    std::vector<Sample> passed;
    for (; !ahead_.empty() && time_of(ahead_.back()) <= time; ahead_.pop_back())
        passed.push_back(std::move(ahead_.back()));
    // An edit names the whole run up to it.
    const bool is_same_run = (!passed.empty() && passed.back().edit == edit) ||
                             (!ahead_.empty() && ahead_.back().edit == edit);
    if (!is_same_run && (!passed.empty() || ahead_.empty() || ahead_.back().edit < edit))
        ahead_.clear();
    if (!is_same_run || passed.size() < fewest_to_bring_back) return;
    for (Sample& sample : passed) {
        if (time_of(sample) < time) append(std::move(sample));
    }
}

void TimeSeries::record(const Snapshot& snapshot, const Measurements& measured,
                        const Mixture& mixture, const SampleOptions& options) {
    cut_back(snapshot.time);
    skip_to(snapshot.time, options.edit);
    Sample sample{.measured = measured,
                  .averaged_time = options.averaged_time,
                  .edit = options.edit,
                  .followed = followed_in(snapshot, options.selected)};
    sample.measured.time = snapshot.time;
    sample.measured.forces = std::vector<BoundaryForce>();
    if (measured.sensors.size() > most_sensors_over_time) {
        sample.measured.sensors = std::vector<SensorCount>();
    }
    if (mixture.all.count() > 0) sample.measured.temperature = mixture.temperature();

    const Sample* last = samples_.empty() ? nullptr : &samples_.back();
    sample.temperature = expected_temperature(snapshot, measured, mixture, last);
    sample.pressure = expected_pressure(measured, mixture);
    sample.mean_state = mean_state_of(samples_, sample);
    if (last) sample.peaks = peaks_between(*last, sample, snapshot.physics.gravity);
    add_species(sample, snapshot, mixture);
    append(std::move(sample));
}

void TimeSeries::add_species(Sample& sample, const Snapshot& snapshot, const Mixture& mixture) {
    auto mean_squares = displacements_.mean_squares(snapshot, mixture);
    // In a box that was empty, or whose first spheres have all left, others are followed.
    if (samples_.empty() || snapshot.time < displaced_since_ ||
        std::ranges::none_of(mean_squares, [](const auto& msd) { return msd.has_value(); })) {
        displacements_ = {snapshot, mixture};
        displaced_since_ = snapshot.time;
        mean_squares = displacements_.mean_squares(snapshot, mixture);
    }
    for (std::size_t i = 0; i < mixture.species.size(); ++i) {
        const Species& group = mixture.species[i];
        sample.species.push_back({group.material, group.kinetic_energy(),
                                  group.temperature(mixture.space.dimensions), mean_squares[i]});
        if (diffuses_freely(sample.measured, mixture)) {
            sample.species.back().expected_msd =
                theory::mean_squared_displacement(mixture, group, snapshot.time - displaced_since_);
        }
    }
}

void TimeSeries::append(Sample sample) {
    const std::size_t count = samples_.size();
    if (count > 1 && time_of(samples_[count - 1]) - time_of(samples_[count - 2]) < spacing_) {
        pass_on_peaks(samples_.back(), sample);
        samples_.pop_back();
    } else if (count >= most_samples && !keeps_all_) {
        spacing_ = 2 * (time_of(sample) - time_of(samples_.front())) / most_samples;
        std::vector<Sample> kept;
        for (std::size_t i = 0; i < count; ++i) {
            if (kept.empty() || time_of(samples_[i]) - time_of(kept.back()) >= spacing_) {
                kept.push_back(std::move(samples_[i]));
            } else {
                pass_on_peaks(samples_[i], i + 1 < count ? samples_[i + 1] : sample);
            }
        }
        samples_ = std::move(kept);
    }
    samples_.push_back(std::move(sample));
}

}  // namespace carom
