#include "physics/stepped/crushing.hpp"

#include "physics/stepped/limits.hpp"

namespace carom::stepped {
namespace {

// Overlaps, in diameters. The first is deep enough for a passing jam among grains to work itself
// loose, and the second is within what spheres may rest with.
constexpr double crushing_overlap = 0.02;
constexpr double eased_overlap = 0.008;

/// In diameters for each sphere along a side: the advance over which the work of impacts is judged.
constexpr double gauged_advance = 0.01;

/// The force with which the lasting contacts resist a drive's motion, or that it has backed off
/// from.
double resistance_to(const Drive& drive, const State& state) {
    const Assembly& assembly = state.assembly;
    double power = 0;
    for (std::uint32_t i = 0; i < assembly.ghosts.size(); ++i) {
        const Ghost& ghost = assembly.ghosts[i];
        if (state.world.drives.of(ghost.boundary) != &drive) continue;
        power -= dot(assembly.loads[assembly.size() + i].force, ghost.surface.velocity);
    }
    return power / (drive.rate() * drive.top_speed());
}

std::optional<std::uint32_t> find_pressing_drive(const State& state) {
    // A slow drive can press spheres that lie still, for longer than they may rest so deep.
    const bool is_slow = has_long_rested_too_deep(state);
    if (state.forces.deepest_overlap <= crushing_overlap && !is_slow) return std::nullopt;
    // A heavy sphere can press as deep by itself, while a drive only lifts the rest.
    const double weight = state.total_mass * length(state.world.gravity);
    double greatest = (is_slow ? 0.1 : 10) * state.model.ordinary_load() + (is_slow ? 0 : weight);
    std::optional<std::uint32_t> hardest;
    for (const Drive& drive : state.world.drives.all()) {
        if (!drive.is_running()) continue;
        const double resistance = resistance_to(drive, state);
        if (resistance <= greatest) continue;
        greatest = resistance;
        hardest = drive.boundary();
    }
    return hardest;
}

/// Bouncing spheres never overlap. But as their room runs out, the work that it takes to advance by
/// a hair grows without bound. Merely to throw or lift them all never takes as much as this allows.
bool impacts_crush(State& state, const ImpactTotals& impacts, double duration) {
    const World& world = state.world;
    const double speed = world.drives.top_speed();
    CrushGauge& gauge = state.crush_gauge;
    gauge.advance += speed * duration;
    gauge.work += impacts.drive_work;
    gauge.energy = std::max(gauge.energy, trace(state.motion.momentum_flux) / 2);
    const double span = gauged_advance * 2 * state.smallest_radius *
                        length_factor(state.assembly.size(), world.space.dimensions);
    const double allowed =
        gauge.energy / 2 +
        state.total_mass *
            (8 * speed * speed + 4 * length(world.gravity) * std::max(span, gauge.advance));
    const bool crushes = gauge.work > allowed;
    if (crushes || gauge.advance >= span) gauge = {.energy = trace(state.motion.momentum_flux) / 2};
    return crushes;
}

}  // namespace

std::optional<std::uint32_t> find_crusher(State& state, const ImpactTotals& impacts,
                                          double duration) {
    if (!state.world.drives.any_moving()) {
        state.crush_gauge = {.energy = trace(state.motion.momentum_flux) / 2};
        return std::nullopt;
    }
    if (impacts_crush(state, impacts, duration) && impacts.hardest_work > 0 &&
        state.world.drives.of(impacts.hardest_drive)->is_running())
        return state.world.drives.of(impacts.hardest_drive)->boundary();
    return find_pressing_drive(state);
}

bool has_made_room(const State& state, const Drive& drive) {
    return state.forces.deepest_overlap <= eased_overlap ||
           resistance_to(drive, state) < 0.1 * state.model.ordinary_load();
}

}  // namespace carom::stepped
