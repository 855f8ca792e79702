#include "physics/stepped/contact_solver.hpp"

#include <numeric>

#include "physics/stepped/ghosts.hpp"
#include "physics/stepped/seams.hpp"

namespace carom::stepped {
namespace {

/// Fewer slots than this make no batch worth a thread.
constexpr std::uint32_t least_in_slab = 512;

/// How many slabs to cut, each thick enough that nearly all pairs stay within two.
std::size_t slab_count(const Assembly& assembly) {
    std::vector<std::uint32_t> spans{least_in_slab};
    for (std::size_t number = 0; number < assembly.sphere_pairs(); number += 61) {
        const NeighborPair& pair = assembly.pairs[number];
        if (pair.b - pair.a < assembly.size() / 2) spans.push_back(pair.b - pair.a);
    }
    const auto usual = spans.begin() + static_cast<std::ptrdiff_t>(spans.size() * 98 / 100);
    std::ranges::nth_element(spans, usual);
    const std::size_t count = assembly.size() / std::max(*usual, least_in_slab);
    return count < 4 ? 1 : count / 4 * 4;  // So that two threads get equal shares.
}

}  // namespace

std::size_t ContactSolver::batch_of(const NeighborPair& pair, const Assembly& assembly) const {
    // Spheres that have been inserted lie beyond the last slab.
    const std::size_t slab = std::min<std::size_t>(pair.a / slab_thickness_, batches_.size() - 2);
    const bool is_far = pair.b >= (slab + 2) * slab_thickness_ && !assembly.is_boundary(pair);
    return is_far ? batches_.size() - 1 : slab;
}

void ContactSolver::add(std::uint32_t number, const ContactState& state, const Assembly& assembly,
                        const World& world, const ContactModel& model) {
    const NeighborPair& pair = assembly.pairs[number];
    const std::uint32_t index =
        batches_[batch_of(pair, assembly)].add(number, state, assembly, world, model);
    if (assembly.is_boundary(pair)) ghost_indices_[pair.b - assembly.size()] = index;
}

void ContactSolver::pack(Assembly& assembly, const World& world, const ContactModel& model,
                         const Workers& workers) {
    const std::size_t slabs = slab_count(assembly);
    slab_thickness_ = assembly.size() / slabs + 1;
    batches_.resize(slabs + 1);
    ghost_indices_.resize(assembly.ghosts.size());
    lasting_.assign(assembly.pairs.size() / 64 + 1, 0);

    // In the order of the pairs, and so of the spheres in memory.
    std::vector<LastingContact>& contacts = assembly.contacts;
    std::vector<std::uint32_t> contact_of_pair(assembly.pairs.size());
    for (std::uint32_t i = 0; i < contacts.size(); ++i) {
        contact_of_pair[contacts[i].number] = i;
        lasting_[contacts[i].number / 64] |= 1ULL << contacts[i].number % 64;
    }
    std::vector<std::vector<std::uint32_t>> dealt(batches_.size());
    for (std::size_t word = 0; word < lasting_.size(); ++word) {
        visit_bits(lasting_[word], 64 * word, [&](std::uint32_t number) {
            const NeighborPair& pair = assembly.pairs[number];
            if (!assembly.rests(pair)) dealt[batch_of(pair, assembly)].push_back(number);
        });
    }
    const ContactUnits units = model.units();
    const auto pack_batch = [&](std::size_t batch, std::size_t end) {
        for (; batch < end; ++batch) {
            batches_[batch].clear(units);
            for (const std::uint32_t number : dealt[batch])
                add(number, contacts[contact_of_pair[number]].state, assembly, world, model);
        }
    };
    workers.for_each_chunk(batches_.size(), pack_batch, slabs > 1 ? 1 : 2);
    std::erase_if(contacts, [&](const auto& contact) { return !assembly.rests(contact.pair); });
}

void ContactSolver::unpack(const Assembly& assembly, std::vector<LastingContact>& contacts) const {
    for (const ContactBatch& batch : batches_) batch.unpack(assembly, contacts);
}

void ContactSolver::follow_insertion(const Assembly& assembly, std::uint32_t first_ghost_pair,
                                     std::size_t pairs) {
    const std::uint32_t added = assembly.sphere_pairs() - first_ghost_pair;
    lasting_.resize(assembly.pairs.size() / 64 + 1);
    for (auto number = static_cast<std::uint32_t>(pairs); number-- > first_ghost_pair;) {
        if (!is_lasting(number)) continue;
        lasting_[number / 64] &= ~(1ULL << number % 64);
        lasting_[(number + added) / 64] |= 1ULL << (number + added) % 64;
    }
    ghost_indices_.resize(assembly.ghosts.size());
    for (ContactBatch& batch : batches_) batch.renumber_ghosts(first_ghost_pair, added);
}

void ContactSolver::begin_contact(std::uint32_t number, const Assembly& assembly,
                                  const World& world, const ContactModel& model) {
    if (is_lasting(number)) return;
    lasting_[number / 64] |= 1ULL << number % 64;
    add(number, {}, assembly, world, model);
}

/// Where boundaries meet flush, a sphere rests on one of them only. Its contact passes whole from
/// one to the next, so that it does not feel the seam.
void ContactSolver::bridge_seams(Assembly& assembly, const World& world,
                                 const ContactModel& model) {
    const std::uint32_t first = assembly.sphere_pairs();
    for (const std::uint32_t ghost : assembly.awake_ghosts) {
        const std::uint32_t number = first + ghost;
        const NeighborPair& pair = assembly.pairs[number];
        if (is_only_ghost(assembly, number)) continue;
        if (!is_lasting(number)) {
            // A part can be given a share without the sphere's closing on it.
            if (shares_load(assembly, number) && !assembly.law_of(pair, world).stick)
                begin_contact(number, assembly, world, model);
            continue;
        }
        std::optional<std::uint32_t> cover =
            find_cover(assembly, number, [&](const NeighborPair& other) -> const Surface& {
                return assembly.ghost_of(other).surface;
            });
        if (!cover) cover = find_bearer(assembly, number);
        if (!cover || assembly.law_of(pair, world).stick) continue;
        assembly.bodies[pair.b].position +=
            assembly.ghost_of(pair).surface.normal * assembly.bodies[pair.a].radius;

        ContactBatch& batch = batches_[batch_of(pair, assembly)];
        const ContactState state = batch.state_at(ghost_indices_[ghost]);
        if (state.normal == 0 || assembly.law_of(assembly.pairs[*cover], world).stick) continue;
        begin_contact(*cover, assembly, world, model);
        const std::uint32_t heir = ghost_indices_[*cover - first];
        if (batch.state_at(heir).normal == 0) batch.set_state(heir, state);
    }
}

ForceSummary ContactSolver::add_forces(Assembly& assembly, const World& world,
                                       const ContactModel& model, FloatBodies& flights,
                                       const ForceTimes& times, const Workers& workers) {
    const double elapsed = times.pressed_for;
    place_ghosts(assembly, world, workers, elapsed);
    if (!world.obstacles.empty()) bridge_seams(assembly, world, model);
    flights.copy_ghosts(assembly);
    // In a plane, all of a sphere's contacts resist one and the same spin.
    const ForcePass pass{assembly.bodies.data(),
                         assembly.spins.data(),
                         flights.bodies(),
                         assembly.loads.data(),
                         elapsed,
                         world.gravity * (elapsed / 2),
                         world.gravity * times.flight,
                         1 / (1 + elapsed / model.relaxation_time()),
                         world.space.dimensions == 2 ? 1.45 : 1,
                         explicit_share_for(world.laws),
                         is_implicit_,
                         world.drives.any_spinning() ? assembly.ghosts.data() : nullptr,
                         assembly.size(),
                         world.space.size};
    ForceSummary whole = add_explicit_forces(assembly, world.space, pass, workers);
    hard_.clear();
    std::size_t lanes = 0;
    for (const ContactBatch& batch : batches_) {
        hard_.insert(hard_.end(), batch.hard_contacts().begin(), batch.hard_contacts().end());
        lanes += batch.lanes();
    }
    is_implicit_ = are_few(whole.hard_contacts, lanes, is_implicit_);
    if (!hard_.empty())
        whole.virial += add_implicit_forces(hard_, assembly, world.gravity, times.next);
    return whole;
}

ForceSummary ContactSolver::add_explicit_forces(const Assembly& assembly, const Space& space,
                                                const ForcePass& pass, const Workers& workers) {
    const std::size_t slabs = batches_.size() - 1;
    ForceSummary whole;
    if (slabs == 1) return batches_[0].add_forces(assembly, space, pass);
    std::vector<ForceSummary> parts(slabs);
    const auto evaluate = [&](std::size_t slab) {
        parts[slab] = batches_[slab].add_forces(assembly, space, pass);
    };
    // Each thread takes a run of slabs. It does an odd one as soon as both its neighbours are done,
    // while their spheres are in the cache. The odd ones between two runs must wait.
    const std::size_t threads = workers.count();
    const std::size_t run = (slabs / 2 + threads - 1) / threads * 2;
    const auto evaluate_run = [&](std::size_t first, std::size_t end) {
        for (std::size_t even = first; even < end; even += 2) {
            evaluate(even);
            if (even > first) evaluate(even - 1);
        }
    };
    workers.for_each_chunk(slabs, evaluate_run, run);
    workers.for_each_chunk(
        slabs, [&](std::size_t, std::size_t end) { evaluate(end - 1); }, run);
    for (const ForceSummary& part : parts) whole.add(part);
    whole.add(batches_.back().add_forces(assembly, space, pass));
    return whole;
}

double ContactSolver::energy(const Assembly& assembly, const Workers& workers) const {
    std::vector<double> parts(batches_.size());
    const auto sum = [&](std::size_t batch, std::size_t end) {
        for (; batch < end; ++batch) parts[batch] = batches_[batch].energy(assembly);
    };
    workers.for_each_chunk(batches_.size(), sum, batches_.size() > 2 ? 1 : 2);
    return std::accumulate(parts.begin(), parts.end(), 0.0);
}

double ContactSolver::push_out(double share) {
    double work = 0;
    for (ContactBatch& batch : batches_) work += batch.push_out(share);
    return work;
}

std::size_t ContactSolver::bytes() const {
    std::size_t sum = bytes_in(lasting_, ghost_indices_);
    for (const ContactBatch& batch : batches_) sum += batch.bytes();
    return sum;
}

}  // namespace carom::stepped
