#include "physics/stepped/state.hpp"

#include "base/archive.hpp"
#include "physics/stepped/swept_volume.hpp"

// Saving and loading. A checksum has vouched for the bytes, but no file may make the solver read
// outside its arrays.

namespace carom::stepped {
namespace {

using std::ranges::all_of;

bool has_each_row_once(const Assembly& assembly, const Snapshot& now) {
    std::vector<bool> seen(now.spheres.size());
    for (const SphereDetails& sphere : assembly.details) {
        if (sphere.row >= seen.size() || seen[sphere.row]) return false;
        seen[sphere.row] = true;
    }
    return assembly.details.size() == seen.size();
}

bool has_sound_pairs(const Assembly& assembly, const World& world) {
    const std::size_t pairs = assembly.pairs.size();
    if (assembly.ghosts.size() > pairs) return false;
    for (std::uint32_t number = 0; number < pairs; ++number) {
        const NeighborPair& pair = assembly.pairs[number];
        const bool has_partner = number < assembly.sphere_pairs()
                                     ? pair.b < assembly.size()
                                     : pair.b == assembly.size() + number - assembly.sphere_pairs();
        if (pair.a >= assembly.size() || !has_partner) return false;
    }
    const auto is_listed = [&](const LastingContact& contact) {
        return contact.number < pairs && assembly.pairs[contact.number].a == contact.pair.a &&
               assembly.pairs[contact.number].b == contact.pair.b;
    };
    const auto has_boundary = [&](const Ghost& ghost) {
        return ghost.boundary < world.boundary_count() &&
               (ghost.is_convex() ||
                (ghost.boundary >= Wall::count &&
                 ghost.part < part_count(world.obstacles.form(ghost.boundary - Wall::count))));
    };
    return all_of(assembly.ghosts, has_boundary) && all_of(assembly.contacts, is_listed) &&
           all_of(assembly.pairs_of, [&](std::uint32_t number) { return number < pairs; }) &&
           assembly.first_pair.size() > assembly.size() &&
           std::ranges::is_sorted(assembly.first_pair) &&
           assembly.first_pair.back() <= assembly.pairs_of.size();
}

bool is_sound(const State& state, const Snapshot& now) {
    const Assembly& assembly = state.assembly;
    const std::size_t boundaries = state.world.boundary_count();
    if (!has_each_row_once(assembly, now) || state.awake > assembly.size() ||
        state.boundaries.forces.size() != boundaries ||
        state.sleeping.boundaries.forces.size() != boundaries || !(state.clock.step() > 0)) {
        return false;
    }
    if (!all_of(state.leaving, [&](std::uint32_t row) { return row < assembly.size(); }))
        return false;
    if (assembly.size() == 0)
        return assembly.pairs.empty() && assembly.ghosts.empty() && assembly.contacts.empty();
    const std::size_t slots = assembly.size() + assembly.ghosts.size();
    return assembly.bodies.size() == slots && assembly.spins.size() == slots &&
           assembly.loads.size() == slots && assembly.skins.size() >= assembly.size() &&
           assembly.rest.size() >= assembly.size() &&
           all_of(state.sleeping.pinned,
                  [&](const Pinned& sphere) { return sphere.slot < assembly.size(); }) &&
           has_sound_pairs(assembly, state.world) && state.contacts.fits(assembly, state.world);
}

}  // namespace

bool ContactBatch::fits(const Assembly& assembly, const World& world) const {
    const auto is_pair = [&](std::uint32_t number) { return number < assembly.pairs.size(); };
    const auto has_slots = [&](const ContactBlock::Slots& pair) {
        return std::max(pair.a, pair.b) < assembly.bodies.size();
    };
    const auto is_whole = [&](const ContactBlock& block) {
        return block.count <= ContactBlock::lanes && all_of(block.slots, has_slots) &&
               all_of(std::span(block.numbers).first(block.count), is_pair);
    };
    return rolling_.size() == (world.laws.any_rolling_friction() ? blocks_.size() : 0) &&
           all_of(blocks_, is_whole) && all_of(bonds_, is_pair, &Bond::number) &&
           all_of(open_,
                  [&](std::uint32_t open) { return open == no_block || open < blocks_.size(); });
}

bool ContactSolver::fits(const Assembly& assembly, const World& world) const {
    if (batches_.size() < 2 || slab_thickness_ == 0 ||
        lasting_.size() != assembly.pairs.size() / 64 + 1 ||
        ghost_indices_.size() != assembly.ghosts.size()) {
        return false;
    }
    for (std::uint32_t ghost = 0; ghost < ghost_indices_.size(); ++ghost) {
        const std::uint32_t number = assembly.sphere_pairs() + ghost;
        const NeighborPair& pair = assembly.pairs[number];
        const bool is_in_block = is_lasting(number) && !assembly.is_asleep(pair.a) &&
                                 !assembly.law_of(pair, world).stick;
        if (is_in_block && !batches_[batch_of(pair, assembly)].has_index(ghost_indices_[ghost]))
            return false;
    }
    return all_of(batches_, [&](const ContactBatch& batch) { return batch.fits(assembly, world); });
}

std::string bytes_of(const State& state) {
    return to_bytes(state);
}

State state_in(std::string_view bytes, const World& world, const Snapshot& now) {
    State state{world, now.physics};
    from_bytes(bytes, state);
    const auto has_its_material = [&](const SphereDetails& sphere) {
        return sphere.row < now.spheres.size() &&
               sphere.material == now.spheres[sphere.row].material;
    };
    if (!all_of(state.assembly.details, has_its_material) || !is_sound(state, now))
        throw BadData("its solver has other spheres");
    state.world.move_drives(state.world.drives.time());
    restore_free_space(state);
    for (Ghost& ghost : state.assembly.ghosts) {
        if (const Drive* drive = state.world.drives.of(ghost.boundary))
            ghost.spin = drive->now().spin;
    }
    return state;
}

}  // namespace carom::stepped
