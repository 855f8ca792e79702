#include "physics/stepped/contacts.hpp"

#include <numeric>
#include <utility>

namespace carom::stepped {
namespace {

/// The contacts' angular frequency times the usual substep, and their damping ratio. Above √2, the
/// slowest modes of a deep pile would grow.
constexpr double stiffness = 1.4;
constexpr double damping_ratio = 20;

/// A blow in a very short substep must not be taken for a very great force in the next.
constexpr double greatest_growth = 4;
/// Spheres in free flight are left alone unless they would really overlap. Otherwise near misses
/// would drain an elastic gas.
constexpr double flight_margin = -1e-6;

/// Fewer slots than this make no patch worth a thread.
constexpr std::uint32_t least_in_patch = 512;

/// How many slabs to cut, each thick enough that nearly all links stay within two.
std::size_t slab_count(const Grains& grains) {
    std::vector<std::uint32_t> spans{least_in_patch};
    for (std::size_t number = 0; number < grains.links.size(); number += 61) {
        const Link& link = grains.links[number];
        if (!grains.is_boundary(link) && link.b - link.a < grains.size() / 2)
            spans.push_back(link.b - link.a);
    }
    const auto usual = spans.begin() + static_cast<std::ptrdiff_t>(spans.size() * 98 / 100);
    std::ranges::nth_element(spans, usual);
    const std::size_t count = grains.size() / std::max(*usual, least_in_patch);
    return count < 4 ? 1 : count / 4 * 4;  // So that two threads get equal shares.
}

/// What one patch's contacts did.
struct Account {
    Ledger ledger;
    Contacts::Report report;
};

void book(const ContactBlock& block, const Grains& grains, const World& world, double duration,
          Account& account) {
    if (!block.active) return;
    auto& [ledger, report] = account;
    ledger.dissipated -= block.total_work;
    ledger.virial += block.on_boundaries ? 0 : block.virial;
    report.deepest_overlap = std::max(report.deepest_overlap, block.deepest_overlap);
    report.any_loaded = report.any_loaded || block.virial > 0;
    for (std::size_t lane = 0; block.on_boundaries && lane < block.count; ++lane) {
        const double pressing = block.normal_impulse[lane];
        const Vec3 given =
            -(take(block.normal, lane) * pressing + take(block.friction_impulse, lane));
        // Impulses act at the substep's start, but the work was summed after gravity's kick.
        ledger.dissipated += dot(given, world.gravity) * duration;
        if (grains.is_obstacle(block.links[lane])) continue;
        ledger.wall_impulse += pressing;
        ledger.added -= pressing * grains.wall_of(block.links[lane], world).speed;
    }
}

ContactPass pass_for(const World& world, const Substep& substep) {
    const double frequency = stiffness / substep.usual;
    const double resistance = 2 * damping_ratio + substep.duration * frequency;
    return {.rolling = world.laws.any_rolling_friction(),
            .duration = substep.duration,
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
    homes_.resize(grains.links.size());
    seats_.resize(grains.links.size());
    std::vector<std::vector<std::uint32_t>> far_links(slabs);
    const auto pack_slab = [&](std::size_t slab, std::size_t) {
        const auto first_from = [&](std::size_t slot) {
            return static_cast<std::uint32_t>(
                std::ranges::lower_bound(grains.links, slot, {}, &Link::a) - grains.links.begin());
        };
        const std::uint32_t end = first_from((slab + 1) * thickness);
        std::vector<std::uint32_t> links;
        for (std::uint32_t number = first_from(slab * thickness); number < end; ++number) {
            const Link& link = grains.links[number];
            if (grains.is_asleep(link.a)) continue;
            const bool is_far = link.b >= (slab + 2) * thickness && !grains.is_boundary(link);
            (is_far ? far_links[slab] : links).push_back(number);
            homes_[number] = static_cast<std::uint32_t>(is_far ? slabs : slab);
        }
        patches_[slab].pack(links, grains, world, last_duration_, seats_);
    };
    workers.for_each_chunk(slabs, pack_slab, 1);
    for (std::size_t slab = 1; slab < slabs; ++slab)
        far_links[0].insert(far_links[0].end(), far_links[slab].begin(), far_links[slab].end());
    patches_.back().pack(far_links[0], grains, world, last_duration_, seats_);
}

void Contacts::unpack(Grains& grains, const Workers& workers) const {
    workers.for_each_chunk(
        patches_.size(),
        [&](std::size_t patch, std::size_t) { patches_[patch].unpack(grains, last_duration_); },
        patches_.size() > 2 ? 1 : 2);
}

std::size_t Contacts::bytes() const {
    std::size_t sum = bytes_in(homes_, seats_, sweeps_);
    for (const Patch& patch : patches_) sum += patch.bytes();
    return sum;
}

/// Notes where free flight would lead, and then gives gravity's kick.
void Contacts::sweep(Grains& grains, const World& world, const Substep& substep,
                     const Workers& workers) {
    sweeps_.resize(grains.size());
    workers.for_each_chunk(grains.size(), [&, gravity = world.gravity, duration = substep.duration](
                                              std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t slot = first; slot < end; ++slot) {
            if (grains.is_asleep(slot)) continue;
            const bool is_supported = std::exchange(grains.status[slot], 0) == supported;
            sweeps_[slot] = {grains.places[slot].position,
                             is_supported ? contact_margin : flight_margin,
                             grains.position_after(slot, duration, gravity)};
            grains.motions[slot].velocity += gravity * duration;
        }
    });
}

// A free sphere follows its parabola exactly. One that is held moves at its final velocity, so its
// contacts also lift it by the parabola's sag.
double Contacts::move(Grains& grains, Vec3 kick, double duration, const Workers& workers) {
    std::vector<double> held(Workers::chunks_in(grains.size()));
    workers.for_each_chunk(grains.size(), [&, kick, duration](std::uint32_t first,
                                                              std::uint32_t end) {
        double mass = 0;
        for (std::uint32_t slot = first; slot < end; ++slot) {
            const double lag = grains.status[slot] == 0 ? 0.5 : 0;
            grains.places[slot].position += (grains.motions[slot].velocity - kick * lag) * duration;
            mass += (grains.status[slot] == supported ? 1 : 0) / grains.motions[slot].inverse_mass;
        }
        held[first / Workers::chunk_size] = mass;
    });
    return std::accumulate(held.begin(), held.end(), 0.0);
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

Contacts::Report Contacts::advance(Grains& grains, const World& world, const Substep& substep,
                                   const Workers& workers, Ledger& ledger) {
    sweep(grains, world, substep, workers);
    for (int number = 0; number < 6; ++number) {
        grains.motions[grains.size() + number].velocity =
            world.wall(number).normal() * world.wall(number).speed;
    }

    ContactPass pass = pass_for(world, substep);
    pass.growth = std::min(substep.duration / std::exchange(last_duration_, substep.duration),
                           greatest_growth);
    for_each_patch(workers, [&](std::size_t patch) {
        start_contacts(patches_[patch].blocks(), sweeps_, grains, world, pass);
    });
    pass.kind = ContactPass::Kind::push;
    for_each_patch(workers, [&](std::size_t patch) {
        solve_contacts(patches_[patch].blocks(), grains, pass);
    });

    const Vec3 kick = world.gravity * substep.duration;
    ledger.dissipated += move(grains, kick, substep.duration, workers) * squared(kick) / 2;

    pass.kind = ContactPass::Kind::relax;
    std::vector<Account> accounts(patches_.size());
    for_each_patch(workers, [&](std::size_t patch) {
        solve_contacts(patches_[patch].blocks(), grains, pass);
        Account account;
        for (const ContactBlock& block : patches_[patch].blocks())
            book(block, grains, world, substep.duration, account);
        accounts[patch] = account;
    });
    Report report;
    for (const Account& account : accounts) {
        ledger.dissipated += account.ledger.dissipated;
        ledger.added += account.ledger.added;
        ledger.virial += account.ledger.virial;
        ledger.wall_impulse += account.ledger.wall_impulse;
        report = {std::max(report.deepest_overlap, account.report.deepest_overlap),
                  report.any_loaded || account.report.any_loaded};
    }
    return report;
}

}  // namespace carom::stepped
