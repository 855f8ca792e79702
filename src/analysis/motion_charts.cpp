#include "analysis/motion_charts.hpp"

#include <algorithm>

#include "base/translation.hpp"

namespace carom {
namespace {

using Track = std::vector<std::optional<Vec3>>;

bool has_own_material(const Particle& sphere, const Snapshot& among) {
    return sphere.material > 0 && sphere.material <= std::ssize(among.materials) &&
           std::ranges::count(among.spheres, sphere.material, &Particle::material) == 1;
}

/// A series with the sphere's name and colour, and no values yet.
Series series_for(const Particle& sphere, const Snapshot& among) {
    return {.name = sphere_name(sphere, among),
            .material =
                has_own_material(sphere, among) ? std::optional(sphere.material) : std::nullopt};
}

const Particle* selected_in(const Snapshot& now, const MotionChoice& choice) {
    if (!choice.selected) return nullptr;
    const auto found = std::ranges::find(now.spheres, *choice.selected, &Particle::id);
    return found == now.spheres.end() ? nullptr : &*found;
}

std::span<const Particle> named_in(const Snapshot& now, const MotionChoice& choice) {
    if (now.spheres.size() <= most_named_spheres) return now.spheres;
    const Particle* selected = selected_in(now, choice);
    return {selected, selected ? 1U : 0U};
}

template <class Read>
Track track_of(std::span<const Sample> samples, std::int64_t id, Read read) {
    Track track;
    for (const Sample& sample : samples) {
        const Sample::Followed* sphere = sample.find(id);
        track.push_back(sphere ? std::optional<Vec3>(read(*sphere)) : std::nullopt);
    }
    return track;
}

/// A series for each part of a vector.
void add_parts(Chart& chart, const Series& model, const Track& track, int dimensions) {
    for (int axis = 0; axis < dimensions; ++axis) {
        Series part = model;
        part.name = model.name + ", " + "xyz"[axis];
        part.axis = axis;
        for (const std::optional<Vec3>& vector : track)
            part.values.push_back(vector ? std::optional((*vector)[axis]) : std::nullopt);
        chart.add(std::move(part));
    }
}

/// The one that was chosen, or else that of the first motion, which does not change as time goes.
int axis_to_show(std::span<const Sample> samples, const Snapshot& now, const MotionChoice& choice) {
    const int dimensions = now.physics.dimensions;
    if (choice.axis && *choice.axis < dimensions) return *choice.axis;
    Vec3 motion = magnitudes(now.physics.gravity);
    if (motion == Vec3{0}) {
        for (const Sample::Followed& sphere : samples.front().followed)
            motion += magnitudes(sphere.velocity);
    }
    int axis = 0;
    for (int other = 1; other < dimensions; ++other) {
        if (motion[other] > motion[axis]) axis = other;
    }
    return axis;
}

std::optional<int> only_axis_of_motion(const Snapshot& now) {
    for (int axis = 0; axis < now.physics.dimensions; ++axis) {
        const auto is_along = [&](Vec3 vector) {
            return largest_part(vector * (1.0 - Mat3{1}[axis])) <= 1e-9 * std::abs(vector[axis]);
        };
        const auto stays_in_line = [&](const Particle& sphere) {
            return is_along(sphere.velocity) &&
                   (now.physics.gravity != Vec3{0} ||
                    is_along(sphere.position - now.spheres.front().position));
        };
        if (is_along(now.physics.gravity) && std::ranges::all_of(now.spheres, stays_in_line))
            return axis;
    }
    return std::nullopt;
}

/// Widens the figure to all that impacts between these spheres can make of their arrows. The first
/// few together have their share of the total, plus what the energy about the centre of mass
/// allows.
void allow_for_impacts(Chart& chart, std::span<const Sample::Followed> spheres) {
    double mass = 0;
    double doubled_energy = 0;
    Vec3 total{0};
    for (const Sample::Followed& sphere : spheres) {
        mass += sphere.mass;
        doubled_energy += sphere.mass * squared(sphere.velocity);
        total += sphere.mass * sphere.velocity;
    }
    const double spread = std::max(0.0, mass * doubled_energy - squared(total));
    double share = 0;
    for (const Sample::Followed& sphere : spheres) {
        share += sphere.mass / mass;
        const double reach = std::sqrt(std::max(0.0, spread * share * (1 - share)));
        chart.arrows_low = min(chart.arrows_low, share * total - reach);
        chart.arrows_high = max(chart.arrows_high, share * total + reach);
    }
}

void add_arrows(Chart& chart, std::span<const Sample> samples, const Snapshot& now) {
    for (const Particle& sphere : now.spheres) {
        const Series model = series_for(sphere, now);
        chart.arrows.push_back({model.name, sphere.mass * sphere.velocity, model.material});
    }
    const auto first = std::ranges::find(samples, samples.back().edit, &Sample::edit);
    if (now.spheres.size() <= most_named_spheres) {
        chart.arrows_axis = only_axis_of_motion(now);
        allow_for_impacts(chart, first->followed);
    }
    for (const Sample& sample : std::span(first, samples.end())) {
        Vec3 tip{0};
        for (const Sample::Followed& sphere : sample.followed) {
            tip += sphere.mass * sphere.velocity;
            chart.arrows_low = min(chart.arrows_low, tip);
            chart.arrows_high = max(chart.arrows_high, tip);
        }
    }
}

/// The wall that gravity pulls straight toward.
struct Floor {
    int axis;
    double level;
    double up;  ///< 1 or −1.

    /// With the part along `axis` turned into the gap beneath the sphere.
    [[nodiscard]] Vec3 measured(Vec3 position, double radius) const {
        position[axis] = up * (position[axis] - level) - radius;
        return position;
    }
};

std::optional<Floor> floor_of(const Snapshot& now) {
    const Space space(now);
    const Vec3 gravity = now.physics.gravity;
    for (int axis = 0; axis < space.dimensions; ++axis) {
        if (gravity[axis] == 0 || std::abs(gravity[axis]) != largest_part(gravity) ||
            !space.has_walls(axis))
            continue;
        return gravity[axis] < 0 ? Floor{axis, space.low[axis], 1}
                                 : Floor{axis, space.high()[axis], -1};
    }
    return std::nullopt;
}

/// Gives each peak a row of its own, so that the curve passes through it. Returns their heights.
Series insert_peaks(Chart& chart, Track& track, std::span<const Sample> samples,
                    const Particle& sphere, const Floor& floor) {
    std::vector<double> times;
    Track with_peaks;
    Series peaks{.name = tr("peaks"), .style = Series::Style::peaks, .axis = floor.axis};
    std::vector<double> since_edit;
    for (std::size_t row = 0; row < samples.size(); ++row) {
        for (const Sample::Peak& peak : samples[row].peaks) {
            const Vec3 top = floor.measured(peak.position, sphere.radius);
            if (peak.id != sphere.id || top[floor.axis] < 1e-3 * sphere.radius) continue;
            if (peak.edit == samples.back().edit) since_edit.push_back(top[floor.axis]);
            if (times.empty() || peak.time > times.back()) {
                times.push_back(peak.time);
                with_peaks.emplace_back(top);
                peaks.values.emplace_back();
            }
            peaks.values.back() = top[floor.axis];
        }
        times.push_back(chart.x[row]);
        with_peaks.push_back(track[row]);
        peaks.values.emplace_back();
    }
    chart.x = std::move(times);
    track = std::move(with_peaks);
    if (since_edit.size() > 1 && chart.axis == floor.axis) {
        const double share = since_edit[1] / since_edit[0];
        chart.findings = {{tr("Peak {:.4g} over peak {:.4g}", since_edit[1], since_edit[0]), share},
                          {tr("Its square root"), std::sqrt(share)}};
    }
    return peaks;
}

}  // namespace

std::string sphere_name(const Particle& sphere, const Snapshot& among) {
    return has_own_material(sphere, among) ? tr_scene(among.materials[sphere.material - 1].name)
                                           : tr("sphere {}", sphere.id);
}

Chart momentum_chart(std::span<const Sample> samples, const Snapshot& now,
                     const MotionChoice& choice) {
    const int axis = axis_to_show(samples, now, choice);
    Chart chart = chart_over_time(samples, tr("momentum along {}", "xyz"[axis]));
    chart.axis = axis;
    const int dimensions = now.physics.dimensions;
    for (const Particle& sphere : named_in(now, choice)) {
        const Track track = track_of(samples, sphere.id, [](const Sample::Followed& followed) {
            return followed.mass * followed.velocity;
        });
        add_parts(chart, series_for(sphere, now), track, dimensions);
    }
    Track total;
    for (const Sample& sample : samples) {
        // Where it is conserved at 0, rounding would fill the whole scale.
        const Vec3 sum = sample.measured.momentum;
        const double mass = now.spheres.empty() ? 0 : now.spheres.front().mass;
        const double noise = 1e-11 * std::sqrt(sample.measured.kinetic_energy * mass);
        total.emplace_back(mix(sum, Vec3{0}, lessThan(magnitudes(sum), Vec3{noise})));
    }
    add_parts(chart, {tr("total"), Series::Style::theory}, total, dimensions);
    if (now.spheres.size() <= most_followed) add_arrows(chart, samples, now);
    chart.remarks.emplace_back(
        tr("Impacts between spheres keep the total. Walls and gravity change it."));
    return chart;
}

Chart path_chart(std::span<const Sample> samples, const Snapshot& now, const MotionChoice& choice) {
    const Particle* selected = selected_in(now, choice);
    const std::span<const Particle> spheres =
        selected ? std::span(selected, 1) : named_in(now, choice);
    if (spheres.empty()) return {.remarks = {tr("Click a sphere to plot its path.")}};

    const std::optional<Floor> floor = floor_of(now);
    const int axis = axis_to_show(samples, now, choice);
    const bool is_height = floor && floor->axis == axis;
    Chart chart = chart_over_time(
        samples, is_height ? tr("height above the floor") : tr("position along {}", "xyz"[axis]));
    chart.axis = axis;
    for (const Particle& sphere : spheres) {
        Track track = track_of(samples, sphere.id, [&](const Sample::Followed& followed) {
            return floor ? floor->measured(followed.position, sphere.radius) : followed.position;
        });
        const Series peaks = floor && spheres.size() == 1
                                 ? insert_peaks(chart, track, samples, sphere, *floor)
                                 : Series{};
        add_parts(chart, series_for(sphere, now), track, now.physics.dimensions);
        chart.add(peaks);
    }
    if (is_height) {
        chart.remarks.emplace_back(
            spheres.size() > 1 ? tr("Click a ball to mark its peaks.")
                               : tr("The height is that of the ball's underside. A bounce on the "
                                    "floor multiplies it by the restitution squared."));
    }
    return chart;
}

}  // namespace carom
