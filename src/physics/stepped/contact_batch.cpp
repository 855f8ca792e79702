#include "physics/stepped/contact_batch.hpp"

#include <utility>

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

constexpr std::uint32_t block_lanes = ContactBlock::lanes;

void put(Vec3 value, ContactBlock::Vectors& to, std::size_t lane) {
    for (int axis = 0; axis < 3; ++axis) to[axis][lane] = value[axis];
}

Vec3 take(const ContactBlock::Vectors& from, std::size_t lane) {
    return {from[0][lane], from[1][lane], from[2][lane]};
}

}  // namespace

void ContactBatch::clear() {
    blocks_.clear();
    rolling_.clear();
    bonds_.clear();
    open_.fill(no_block);
    any_too_deep_ = false;
}

std::uint32_t ContactBatch::add(std::uint32_t number, const ContactState& state,
                                const Assembly& assembly, const World& world,
                                const ContactModel& model) {
    const NeighborPair& pair = assembly.pairs[number];
    const ContactLaw& law = assembly.law_of(pair, world);
    const Spring spring = model.spring(assembly, pair, law);
    if (law.stick) {
        bonds_.push_back({number, spring, state});
        bonds_.back().state.stuck = true;
        return 0;
    }
    const bool on_boundary = assembly.is_boundary(pair);
    std::uint32_t& open = open_[on_boundary ? 1 : 0];
    if (open == no_block || blocks_[open].count == block_lanes) {
        open = static_cast<std::uint32_t>(blocks_.size());
        blocks_.emplace_back().slots.fill({pair.a, pair.b});
        blocks_.back().on_boundaries = on_boundary;
        if (world.laws.any_rolling_friction()) rolling_.emplace_back();
    }
    ContactBlock& block = blocks_[open];
    const std::uint32_t lane = block.count++;
    block.slots[lane] = {pair.a, pair.b};
    block.numbers[lane] = number;
    block.stiffness[lane] = spring.stiffness;
    block.inverse_diameter[lane] = spring.inverse_diameter;
    block.hardening[lane] = spring.hardening;
    block.critical_damping[lane] = spring.critical_damping;
    block.damping_ratio[lane] = spring.damping_ratio;
    block.friction[lane] = spring.friction;
    if (pair.wraps() && !on_boundary) {
        block.wraps = true;
        put(assembly.shift_of(pair, world.space), block.shift, lane);
    }
    if (!rolling_.empty()) {
        rolling_[open].radius[lane] =
            1 / (assembly.spins[pair.a].inverse_radius + assembly.spins[pair.b].inverse_radius);
        rolling_[open].friction[lane] = law.rolling_friction;
    }
    any_too_deep_ |= state.rest_overlap * spring.inverse_diameter > linear_overlap;
    set_state(open * block_lanes + lane, state);
    return open * block_lanes + lane;
}

Spring ContactBatch::spring_at(std::uint32_t index) const {
    const ContactBlock& block = blocks_[index / block_lanes];
    const std::uint32_t lane = index % block_lanes;
    return {block.stiffness[lane],        block.inverse_diameter[lane], block.hardening[lane],
            block.critical_damping[lane], block.damping_ratio[lane],    block.friction[lane]};
}

ContactState ContactBatch::state_at(std::uint32_t index) const {
    const ContactBlock& block = blocks_[index / block_lanes];
    const std::uint32_t lane = index % block_lanes;
    return {block.overlap[lane],
            block.rest_overlap[lane],
            block.viscous[lane],
            block.normal[lane],
            take(block.shear, lane),
            rolling_.empty() ? Vec3{0} : take(rolling_[index / block_lanes].torque, lane)};
}

void ContactBatch::set_state(std::uint32_t index, const ContactState& state) {
    ContactBlock& block = blocks_[index / block_lanes];
    const std::uint32_t lane = index % block_lanes;
    block.overlap[lane] = state.overlap;
    block.rest_overlap[lane] = state.rest_overlap;
    block.viscous[lane] = state.viscous;
    block.normal[lane] = state.normal;
    put(state.shear, block.shear, lane);
    if (!rolling_.empty()) put(state.torque, rolling_[index / block_lanes].torque, lane);
}

CAROM_HOT void ContactBatch::unpack(const Assembly& assembly,
                                    std::vector<LastingContact>& contacts) const {
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
        const ContactBlock& block = blocks_[number];
        for (std::uint32_t lane = 0; lane < block.count; ++lane) {
            if (block.overlap[lane] <= std::min(block.rest_overlap[lane], 0.0)) continue;
            contacts.push_back(
                assembly.contact_of(block.numbers[lane], state_at(number * block_lanes + lane)));
        }
    }
    for (const Bond& bond : bonds_)
        contacts.push_back(assembly.contact_of(bond.number, bond.state));
}

ForceSummary ContactBatch::add_forces(const Assembly& assembly, const Space& space,
                                      const ForcePass& pass) {
    ForceSummary summary;
    if (!blocks_.empty()) summary = add_contact_forces(blocks_, rolling_, pass);
    for (Bond& bond : bonds_) bond.add_force(assembly, space, pass, summary);
    return summary;
}

CAROM_HOT double ContactBatch::energy(const Assembly& assembly) const {
    double sum = 0;
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
        for (std::uint32_t lane = 0; lane < blocks_[number].count; ++lane) {
            const std::uint32_t index = number * block_lanes + lane;
            sum += spring_at(index).energy(state_at(index),
                                           rolling_.empty() ? 1 : rolling_[number].radius[lane]);
        }
    }
    for (const Bond& bond : bonds_) sum += bond.energy(assembly);
    return sum;
}

double ContactBatch::push_out(double share) {
    if (!std::exchange(any_too_deep_, false)) return 0;
    double work = 0;
    for (std::uint32_t index = 0; index < blocks_.size() * block_lanes; ++index) {
        const Spring spring = spring_at(index);
        ContactState state = state_at(index);
        if (state.rest_overlap * spring.inverse_diameter <= linear_overlap) continue;
        any_too_deep_ = true;
        if ((state.overlap - state.rest_overlap) * spring.inverse_diameter > linear_overlap / 2)
            continue;
        work -= spring.energy(state, 1);
        state.rest_overlap -= share / spring.inverse_diameter;
        work += spring.energy(state, 1);
        set_state(index, state);
    }
    return work;
}

}  // namespace carom::stepped
