#include "physics/stepped/contacts.hpp"

#include <utility>

#include "physics/stepped/sphere_passes.hpp"

namespace carom::stepped {
namespace {

/// The contacts' angular frequency times the usual substep, and their damping ratio. Above √2, the
/// slowest modes of a deep pile would grow.
constexpr double stiffness = 1.4;
constexpr double damping_ratio = 20;

/// A blow in a very short substep must not be taken for a very great force in the next.
constexpr double greatest_growth = 4;

/// Fewer slots than this make no patch worth a thread.
constexpr std::uint32_t least_in_patch = 512;

/// How many slabs to cut, each thick enough that nearly all pairs stay within two.
std::size_t slab_count(const Grains& grains) {
    std::vector<std::uint32_t> spans{least_in_patch};
    for (std::size_t number = 0; number < grains.pairs.size(); number += 61) {
        const NeighborPair& pair = grains.pairs[number];
        if (!grains.is_boundary(pair) && pair.b - pair.a < grains.size() / 2)
            spans.push_back(pair.b - pair.a);
    }
    const auto usual = spans.begin() + static_cast<std::ptrdiff_t>(spans.size() * 98 / 100);
    std::ranges::nth_element(spans, usual);
    const std::size_t count = grains.size() / std::max(*usual, least_in_patch);
    return count < 4 ? 1 : count / 4 * 4;  // So that two threads get equal shares.
}

/// What one patch's contacts did.
struct Account {
    SubstepTotals totals;
    Strain strain;
};

void book_boundaries(const ContactBlock& block, const Grains& grains, const World& world,
                     double duration, SubstepTotals& totals) {
    for (std::size_t lane = 0; lane < block.count; ++lane) {
        const double pressing = block.normal_impulse[lane];
        const Vec3 given =
            -(take(block.normal, lane) * pressing + take(block.friction_impulse, lane));
        // Impulses act at the substep's start, but their work is summed after gravity's kick.
        totals.dissipated += dot(given, world.gravity) * duration;
        const Boundary boundary = grains.boundary_of(block.pairs[lane], world);
        if (!boundary.is_wall()) continue;
        totals.wall_impulse += pressing;
        totals.added -= pressing * world.wall(boundary.number()).speed;
    }
}

ContactPass pass_for(Grains& grains, const World& world, const Substep& substep,
                     double last_duration) {
    const double frequency = stiffness / substep.usual;
    const double resistance = 2 * damping_ratio + substep.duration * frequency;
    return {.world = world,
            .grains = grains,
            .courses = grains.courses.data(),
            .motions = grains.motions.data(),
            .duration = substep.duration,
            .growth = std::min(substep.duration / last_duration, greatest_growth),
            .inverse_duration = 1 / substep.duration,
            .push_rate = frequency / resistance,
            .greatest_push = substep.greatest_push,
            .softness = 1 / (1 + substep.duration * frequency * resistance)};
}

}  // namespace

void Contacts::pack(const Grains& grains, const World& world, const Workers& workers) {
    const std::size_t slabs = slab_count(grains);
    const std::size_t thickness = grains.size() / slabs + 1;
    patches_.resize(slabs + 1);
    is_freshly_packed_ = true;
    homes_.resize(grains.pairs.size());
    seats_.resize(grains.pairs.size());
    std::vector<std::vector<std::uint32_t>> far_pairs(slabs);
    const auto pack_slab = [&](std::size_t slab, std::size_t) {
        const auto first_from = [&](std::size_t slot) {
            return static_cast<std::uint32_t>(
                std::ranges::lower_bound(grains.pairs, slot, {}, &NeighborPair::a) -
                grains.pairs.begin());
        };
        const std::uint32_t end = first_from((slab + 1) * thickness);
        std::vector<std::uint32_t> pairs;
        for (std::uint32_t number = first_from(slab * thickness); number < end; ++number) {
            const NeighborPair& pair = grains.pairs[number];
            if (grains.is_asleep(pair.a)) continue;
            const bool is_far = pair.b >= (slab + 2) * thickness && !grains.is_boundary(pair);
            (is_far ? far_pairs[slab] : pairs).push_back(number);
            homes_[number] = static_cast<std::uint32_t>(is_far ? slabs : slab);
        }
        patches_[slab].pack(pairs, grains, world, last_duration_, seats_);
    };
    workers.for_each_chunk(slabs, pack_slab, 1);
    for (std::size_t slab = 1; slab < slabs; ++slab)
        far_pairs[0].insert(far_pairs[0].end(), far_pairs[slab].begin(), far_pairs[slab].end());
    patches_.back().pack(far_pairs[0], grains, world, last_duration_, seats_);
}

void Contacts::unpack(Grains& grains, const Workers& workers) const {
    workers.for_each_chunk(
        patches_.size(),
        [&](std::size_t patch, std::size_t) { patches_[patch].unpack(grains, last_duration_); },
        patches_.size() > 2 ? 1 : 2);
}

std::size_t Contacts::bytes() const {
    std::size_t sum = bytes_in(homes_, seats_, reactions_);
    for (const Patch& patch : patches_) sum += patch.bytes();
    return sum;
}

template <class Task>
void Contacts::for_each_patch(const Workers& workers, Task task) {
    const std::size_t slabs = patches_.size() - 1;
    for (const std::size_t parity : {0, 1}) {
        workers.for_each_chunk((slabs + 1 - parity) / 2,
                               [&](std::size_t pair, std::size_t) { task(2 * pair + parity); }, 1);
    }
    task(slabs);
}

Strain Contacts::advance(Grains& grains, const World& world, const Substep& substep,
                         const Workers& workers, SubstepTotals& totals) {
    reactions_.resize(grains.size());
    const ContactPass pass =
        pass_for(grains, world, substep, std::exchange(last_duration_, substep.duration));
    const Vec3 kick = world.gravity * substep.duration;
    warm_start(grains, kick, is_freshly_packed_ ? 0 : pass.growth, reactions_, workers);
    for (std::uint32_t number = 0; number < Wall::count; ++number) {
        grains.motions[grains.size() + number].velocity =
            world.wall(number).normal() * world.wall(number).speed;
    }
    if (std::exchange(is_freshly_packed_, false))
        for_each_patch(workers,
                       [&](std::size_t patch) { apply_loads(patches_[patch].blocks(), pass); });
    for_each_patch(workers,
                   [&](std::size_t patch) { push_contacts(patches_[patch].blocks(), pass); });

    totals.dissipated += move_spheres(grains, kick, substep.duration, workers) * squared(kick) / 2;

    std::vector<Account> accounts(patches_.size());
    for_each_patch(workers, [&](std::size_t patch) {
        Account account;
        account.strain = relax_contacts(patches_[patch].blocks(), pass, account.totals);
        for (const ContactBlock& block : patches_[patch].blocks().sliding) {
            if (block.active && block.on_boundaries)
                book_boundaries(block, grains, world, substep.duration, account.totals);
        }
        accounts[patch] = account;
    });
    totals.dissipated -= note_reactions(grains, reactions_, workers);
    Strain whole;
    for (const auto& [part, strain] : accounts) {
        totals.dissipated += part.dissipated + part.added;
        totals.added += part.added;
        totals.virial += part.virial;
        totals.wall_impulse += part.wall_impulse;
        whole = {std::max(whole.deepest_overlap, strain.deepest_overlap),
                 whole.any_loaded || strain.any_loaded};
    }
    return whole;
}

}  // namespace carom::stepped
