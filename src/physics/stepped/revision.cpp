#include "physics/stepped/revision.hpp"

#include <numeric>

namespace carom::stepped {
namespace {

constexpr std::uint32_t gone = ~0U;

void wake(Grains& grains, std::uint32_t slot) {
    if (slot >= grains.size()) return;
    grains.details[slot].calm = 0;
    grains.status[slot] &= supported;
}

/// For each slot of `before`, and each boundary after them, where its contacts go.
std::vector<std::uint32_t> take_spheres(const Grains& before, const Snapshot& state,
                                        const Revision& revision, Grains& grains) {
    std::vector<std::uint32_t> old_slots(before.size());
    for (std::uint32_t slot = 0; slot < before.size(); ++slot)
        old_slots[before.details[slot].index] = slot;
    std::vector<std::uint32_t> new_slots(before.motions.size(), gone);
    for (std::uint32_t row = 0; row < state.spheres.size(); ++row) {
        const Particle& s = state.spheres[row];
        grains.details.push_back({s.mass, row, s.material, s.image, s.orientation, state.time});
        grains.places.push_back({s.position, s.radius});
        grains.motions.push_back({s.velocity, 1 / s.mass, s.spin * s.radius});
        grains.status.push_back(0);
        const Revision::Sphere& entry = revision.spheres[row];
        if (entry.moved) continue;
        const std::uint32_t old = old_slots[*entry.row_before];
        new_slots[old] = row;
        // Its pairs count periods from where it is here, which need not be in the box.
        grains.places[row] = before.places[old];
        grains.details[row].image = before.details[old].image;
        grains.status[row] = before.status[old];
        if (!entry.changed) {
            grains.details[row] = before.details[old];
            grains.details[row].index = row;
            grains.motions[row] = before.motions[old];
        }
        if (entry.changed || revision.new_rules) wake(grains, row);
    }
    if (new_slots.empty()) return new_slots;
    const auto walls = std::span(new_slots).subspan(before.size(), Wall::count);
    std::iota(walls.begin(), walls.end(), grains.size());
    for (std::uint32_t number = 0; number < revision.obstacles_kept.size(); ++number) {
        new_slots[before.size() + Wall::count + revision.obstacles_kept[number]] =
            grains.size() + Wall::count + number;
    }
    return new_slots;
}

}  // namespace

Grains revised(const Grains& before, const World& world, const Snapshot& state,
               const Revision& revision) {
    Grains grains;
    const std::vector<std::uint32_t> new_slots = take_spheres(before, state, revision, grains);
    grains.skins.resize(grains.size());
    grains.motions.resize(grains.size() + world.boundary_count());
    grains.courses.resize(grains.motions.size());
    grains.status.resize(grains.motions.size());
    for (std::size_t number = 0; number < before.pairs.size(); ++number) {
        const NeighborPair& pair = before.pairs[number];
        const std::uint32_t a = new_slots[pair.a];
        const std::uint32_t b = new_slots[pair.b];
        if (a == gone || b == gone) {
            wake(grains, std::min(a, b));
            continue;
        }
        grains.pairs.push_back({a, b, pair.shift});
        grains.loads.push_back(before.loads[number]);
        grains.torques.push_back(before.torques.empty() ? Vec3{0} : before.torques[number]);
    }
    return grains;
}

}  // namespace carom::stepped
