#include "physics/boundaries/sensors.hpp"

#include <utility>

#include "carom/geometry.hpp"
#include "model/materials.hpp"
#include "physics/boundaries/centered_region.hpp"
#include "physics/boundaries/roots.hpp"

namespace carom {
namespace {

/// How far beyond a plane across `axis` the leg is, by the share of it that is done.
Polynomial<3> beyond(const Leg& leg, int axis, double plane) {
    return {leg.start[axis] - plane, leg.end[axis] - leg.start[axis] - leg.fall[axis],
            leg.fall[axis]};
}

/// Adds half the slope of the square of `part`.
void add_square_slope(const Polynomial<3>& part, Polynomial<4>& sum) {
    for (std::size_t i = 0; i < part.size(); ++i) {
        sum[i] += part[i] * part[1];
        sum[i + 1] += part[i] * 2 * part[2];
    }
}

}  // namespace

Sensors::Sensors(const Snapshot& state) : space_(state) {
    for (const Sensor& sensor : state.sensors) {
        const auto [center, half, rounding] = CenteredRegion::of(sensor.region, space_);
        Zone zone{center, half, rounding, sensor.by == Sensing::overlap};
        for (int axis = 0; axis < 3; ++axis) {
            const bool spans = space_.periodic[axis] && 2 * zone.half[axis] >= space_.size[axis];
            if (spans) zone.half[axis] = HUGE_VAL;
        }
        if (sensor.material)
            zone.material = material_number(state.materials, sensor.material, "sensor");
        zones_.push_back(zone);
    }
}

bool Sensors::holds(const Zone& zone, Vec3 center, double radius) const {
    return overlap(geometry::Sphere{space_.nearest_image(center - zone.center), zone.reach(radius)},
                   geometry::Box{-zone.half, zone.half});
}

std::int64_t Sensors::count_inside(std::size_t sensor, std::span<const Particle> spheres) const {
    const Zone& zone = zones_[sensor];
    return std::ranges::count_if(spheres, [&](const Particle& sphere) {
        return zone.counts(sphere.material) && holds(zone, sphere.position, sphere.radius);
    });
}

// The planes of the region's faces, and those halfway to its periodic copies, cut the leg into
// pieces on which the squared distance to the region is a quartic. Between the cuts and the
// quartics' turning points it only rises or only falls, so looking there finds every entry.
int Sensors::entries(const Zone& zone, const Leg& leg, const Region& bounds) const {
    std::vector<double> cuts{0, 1};
    const auto cut_at = [&](int axis, double plane) {
        if (space_.periodic[axis])
            plane += space_.size[axis] * std::ceil((bounds.low[axis] - plane) / space_.size[axis]);
        if (plane < bounds.low[axis] || plane > bounds.high[axis]) return;
        visit_roots(beyond(leg, axis, plane), 0, 1, [&](double share) { cuts.push_back(share); });
    };
    for (int axis = 0; axis < 3; ++axis) {
        if (zone.half[axis] == HUGE_VAL) continue;
        cut_at(axis, zone.center[axis] - zone.half[axis]);
        cut_at(axis, zone.center[axis] + zone.half[axis]);
        if (space_.periodic[axis]) cut_at(axis, zone.center[axis] + space_.size[axis] / 2);
    }
    std::ranges::sort(cuts);

    int count = 0;
    bool inside = holds(zone, leg.start, leg.radius);
    const auto look = [&](double share) {
        const bool was_inside =
            std::exchange(inside, holds(zone, share == 1 ? leg.end : leg.at(share), leg.radius));
        count += inside && !was_inside ? 1 : 0;
    };
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const Vec3 middle = leg.at((cuts[i - 1] + cuts[i]) / 2);
        const Vec3 offset = space_.nearest_image(middle - zone.center);
        Polynomial<4> slope{};
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(offset[axis]) <= zone.half[axis]) continue;
            add_square_slope(
                beyond(leg, axis,
                       middle[axis] - offset[axis] + std::copysign(zone.half[axis], offset[axis])),
                slope);
        }
        visit_roots(slope, cuts[i - 1], cuts[i], look);
        look(cuts[i]);
    }
    return count;
}

void Sensors::count_entries(const Leg& leg, std::span<std::int64_t> entered) const {
    const Vec3 sag = magnitudes(leg.fall) / 4.0;
    const Region bounds{min(leg.start, leg.end) - sag, max(leg.start, leg.end) + sag};
    const Vec3 spread = (bounds.high - bounds.low) / 2.0;
    if (any(greaterThanEqual(2.0 * spread * Vec3(space_.periodic), space_.size))) {
        // Each part must meet each plane in one period only.
        const Vec3 middle = leg.at(0.5);
        count_entries({leg.start, middle, leg.fall / 4.0, leg.radius, leg.material}, entered);
        count_entries({middle, leg.end, leg.fall / 4.0, leg.radius, leg.material}, entered);
        return;
    }
    for (std::size_t i = 0; i < zones_.size(); ++i) {
        const Zone& zone = zones_[i];
        const double reach = zone.reach(leg.radius);
        // Of many sensors, most are soon ruled out along one axis.
        const auto is_aside = [&](int axis) {
            return !space_.periodic[axis] &&
                   std::abs(bounds.low[axis] + spread[axis] - zone.center[axis]) - zone.half[axis] -
                           spread[axis] - zone.rounding >
                       reach;
        };
        if (is_aside(0) || is_aside(1) || is_aside(2) || !zone.counts(leg.material)) continue;
        const Vec3 outside =
            magnitudes(space_.nearest_image(bounds.low + spread - zone.center)) - zone.half;
        const bool stays_out = squared(max(outside - spread - zone.rounding, 0.0)) > reach * reach;
        if (stays_out || squared(max(outside + spread + zone.rounding, 0.0)) < reach * reach)
            continue;
        entered[i] += entries(zone, leg, bounds);
    }
}

}  // namespace carom
