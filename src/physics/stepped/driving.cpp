#include "physics/stepped/driving.hpp"

#include "physics/stepped/crushing.hpp"
#include "physics/stepped/swept_volume.hpp"

namespace carom::stepped {
namespace {

/// Potential energy counts from the box's origin, which a shake that stalls leaves elsewhere.
void book_move_of_origin(const State& state, Vec3 before, Ledger& ledger) {
    const World& world = state.world;
    ledger.added_energy += state.total_mass * dot(world.gravity, world.drives.origin() - before);
}

}  // namespace

void move_boundaries(State& state, double duration, Ledger& ledger) {
    World& world = state.world;
    world.move_walls(duration);
    const Drives& drives = world.drives;
    if (drives.empty()) return;
    const Vec3 origin = drives.origin();
    const double change = drives.next_change();
    state.swept += drives.sweep_speed() * duration;
    // Rounding must not keep a drive just short of its start or its stop.
    world.move_drives(duration >= change - drives.time()
                          ? change
                          : std::clamp(state.clock.time() + duration, drives.time(), change));
    book_move_of_origin(state, origin, ledger);
    follow_free_space(state, false);
}

bool govern_drives(State& state, const ImpactTotals& impacts, double duration, Ledger& ledger) {
    Drives& drives = state.world.drives;
    if (drives.empty()) return false;
    for (const Drive& drive : drives.all()) {
        if (drive.is_backing_off() && has_made_room(state, drive))
            drives.at(drive.boundary()).release();
    }
    if (const auto crusher = find_crusher(state, impacts, duration)) {
        const Vec3 origin = drives.origin();
        drives.at(*crusher).stall();
        book_move_of_origin(state, origin, ledger);
        ledger.stalled_drives.emplace_back(*crusher, state.clock.time());
        state.too_deep_for = 0;
    }
    return drives.update_rates();
}

}  // namespace carom::stepped
