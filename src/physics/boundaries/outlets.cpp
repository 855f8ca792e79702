#include "physics/boundaries/outlets.hpp"

#include "model/materials.hpp"
#include "physics/boundaries/centered_region.hpp"
#include "physics/contact/contact_time.hpp"

namespace carom {

Outlets::Outlets(const Snapshot& state) : space_(state) {
    for (const Outlet& outlet : state.outlets) {
        const auto [center, half, rounding] = CenteredRegion::of(outlet.region, space_);
        Zone& zone = zones_.emplace_back(Zone{center, half});
        rounding_ = rounding;
        if (outlet.material)
            zone.material = material_number(state.materials, outlet.material, "outlet");
    }
}

bool Outlets::is_near(Vec3 point, double reach, int material) const {
    return std::ranges::any_of(zones_, [&](const Zone& zone) {
        const Vec3 outside = magnitudes(space_.nearest_image(point - zone.center)) - zone.half;
        return zone.material.value_or(material) == material &&
               std::max({outside.x, outside.y, outside.z}) <= reach + rounding_;
    });
}

/// A centre cannot enter before it has come between the zone's faces along every axis.
double Outlets::least_wait(const Zone& zone, const Path& path, double from) const {
    const Vec3 position = path.position + from * (path.velocity + path.gravity * (from / 2));
    const Vec3 velocity = path.velocity + path.gravity * from;
    const Vec3 offset = space_.nearest_image(position - zone.center);
    // A path that has gone far round a periodic box has lost digits.
    const double rounding = std::max(rounding_, 0x1p-48 * largest_part(position));
    double wait = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double gap = std::abs(offset[axis]) - zone.half[axis];
        if (gap <= rounding) continue;
        const double speed = offset[axis] < 0 ? velocity[axis] : -velocity[axis];
        const double pull = offset[axis] < 0 ? path.gravity[axis] : -path.gravity[axis];
        const double other_gap = space_.size[axis] - 2 * zone.half[axis] - gap;
        const double other_way =
            space_.periodic[axis] ? time_to_plane(other_gap, -speed, -pull) : never;
        wait = std::max(wait, std::min(time_to_plane(gap, speed, pull), other_way));
    }
    return wait;
}

Outlets::Clear Outlets::clear_for(const Path& path, double from) const {
    // Enough to settle nearly any path that does not wrap around.
    constexpr int rounds = 4;
    Clear first{never, false};
    for (const Zone& zone : zones_) {
        if (zone.material.value_or(path.material) != path.material) continue;
        Clear clear{from, false};
        for (int round = 0; round < rounds && !clear.enters && clear.wait < first.wait; ++round) {
            const double later = clear.wait + least_wait(zone, path, clear.wait);
            clear = {later, later == clear.wait};
        }
        if (clear.wait < first.wait) first = clear;
    }
    return first;
}

bool Outlets::is_entered_within(const Path& path, double duration) const {
    Clear clear{0, false};
    while (!clear.enters && clear.wait <= duration) clear = clear_for(path, clear.wait);
    return clear.wait <= duration;
}

}  // namespace carom
