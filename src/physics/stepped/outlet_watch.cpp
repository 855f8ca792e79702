#include "physics/stepped/outlet_watch.hpp"

#include <algorithm>

namespace carom::stepped {

void OutletWatch::Watched::fly_to(Vec3 end, double now, Vec3 gravity, const Assembly& assembly,
                                  const World& world) {
    // In units of the flight's duration, which may be 0.
    const Vec3 pull = gravity * ((now - time) * (now - time));
    const Outlets::Path path{position, end - position - pull / 2.0, pull,
                             assembly.details[slot].material};
    has_entered = has_entered || world.outlets.is_entered_within(path, 1);
    position = end;
    time = now;
}

void OutletWatch::relist(const Assembly& assembly, const World& world) {
    watched_.clear();
    for (std::uint32_t slot = 0; !world.outlets.empty() && slot < assembly.size(); ++slot) {
        const Skin& skin = assembly.skins[slot];
        if (world.outlets.is_near(skin.center, skin.radius, assembly.details[slot].material))
            watched_.push_back({slot});
    }
}

void OutletWatch::begin_substep(const Assembly& assembly) {
    for (Watched& sphere : watched_) sphere = {sphere.slot, assembly.bodies[sphere.slot].position};
}

void OutletWatch::before_impact(const Assembly& assembly, const World& world, std::uint32_t slot,
                                double now) {
    const auto sphere = std::ranges::lower_bound(watched_, slot, {}, &Watched::slot);
    if (sphere == watched_.end() || sphere->slot != slot) return;
    sphere->fly_to(assembly.position_after(slot, now, world.gravity), now, world.gravity, assembly,
                   world);
}

void OutletWatch::end_substep(const Assembly& assembly, const World& world, double duration,
                              std::vector<std::uint32_t>& entered) {
    for (Watched& sphere : watched_) {
        // A sphere that is held moves in a straight line.
        const bool is_held =
            assembly.is_asleep(sphere.slot) || assembly.loads[sphere.slot].stiffness > 0;
        sphere.fly_to(assembly.bodies[sphere.slot].position, duration,
                      is_held ? Vec3{0} : world.gravity, assembly, world);
        if (sphere.has_entered) entered.push_back(assembly.details[sphere.slot].row);
    }
}

}  // namespace carom::stepped
