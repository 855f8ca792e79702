#include "physics/stepped/float_bodies.hpp"

namespace carom::stepped {

void FloatBodies::reset(const Assembly& assembly, const Space& space, const ContactUnits& units) {
    bodies_.resize(assembly.bodies.size());
    units_ = units;
    if (assembly.size() == 0) return;

    Vec3 low{HUGE_VAL};
    Vec3 high{-HUGE_VAL};
    double reach = 0;
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        const Skin& skin = assembly.skins[slot];
        low = min(low, skin.center);
        high = max(high, skin.center);
        reach = std::max(reach, assembly.bodies[slot].radius + skin.radius);
    }
    origin_ = (low + high) / 2.0;
    const double farthest = largest_part(max(high - origin_, space.size * Vec3(space.periodic)));
    slack_ = float_error * static_cast<float>((farthest + 4 * reach) / units.length);

    // The others are copied in each substep.
    const Writer sleepers = writer();
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
        if (assembly.is_asleep(slot))
            sleepers.copy(slot, assembly.bodies[slot], assembly.spins[slot]);
    }
}

FloatBodies::Writer FloatBodies::writer() {
    const double per_speed = 1 / units_.speed;
    return {Doubles{origin_.x, origin_.y, origin_.z, 0},
            Doubles{per_speed, per_speed, per_speed, 0}, 1 / units_.length, bodies_.data()};
}

void FloatBodies::copy_ghosts(const Assembly& assembly) {
    const double per_speed = 1 / units_.speed;
    const std::uint32_t first = assembly.size();
    for (const std::uint32_t ghost : assembly.awake_ghosts) {
        const std::uint32_t slot = first + ghost;
        bodies_[slot].velocity = floats(assembly.bodies[slot].velocity * per_speed);
        bodies_[slot].rim = Floats{};
    }
}

}  // namespace carom::stepped
