#include "physics/stepped/contact_batch.hpp"

#include <utility>

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

constexpr std::uint32_t block_lanes = ContactBlock::lanes;

float in_unit(double value, double unit) {
    return static_cast<float>(value * (1 / unit));
}

void put(Vec3 value, double unit, ContactBlock::Vectors& to, std::size_t lane) {
    for (int axis = 0; axis < 3; ++axis) to[axis][lane] = in_unit(value[axis], unit);
}

void take(const ContactBlock::Vectors& from, std::size_t lane, double unit, Vec3& value) {
    for (int axis = 0; axis < 3; ++axis) value[axis] = from[axis][lane] * unit;
}

}  // namespace

void ContactBatch::clear(const ContactUnits& units) {
    units_ = units;
    blocks_.clear();
    rolling_.clear();
    bonds_.clear();
    hard_.clear();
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
    block.stiffness[lane] = in_unit(spring.stiffness, units_.stiffness);
    block.inverse_diameter[lane] = static_cast<float>(spring.inverse_diameter * units_.length);
    block.hardening[lane] = in_unit(spring.hardening, units_.force);
    block.critical_damping[lane] = in_unit(spring.critical_damping, units_.damping);
    block.damping_ratio[lane] = static_cast<float>(spring.damping_ratio);
    block.friction[lane] = static_cast<float>(spring.friction);
    if (pair.wraps() && !on_boundary) {
        block.wraps = true;
        put(pair.periods(), 1, block.periods, lane);
    }
    if (!rolling_.empty()) {
        rolling_[open].radius[lane] = in_unit(
            1 / (assembly.spins[pair.a].inverse_radius + assembly.spins[pair.b].inverse_radius),
            units_.length);
        rolling_[open].friction[lane] = static_cast<float>(law.rolling_friction);
    }
    any_too_deep_ |= state.rest_overlap * spring.inverse_diameter > linear_overlap;
    set_state(open * block_lanes + lane, state);
    return open * block_lanes + lane;
}

inline void ContactBatch::read_state(std::uint32_t index, ContactState& state) const {
    const ContactBlock& block = blocks_[index / block_lanes];
    const std::uint32_t lane = index % block_lanes;
    state.overlap = block.overlap[lane] * units_.length;
    state.rest_overlap = block.rest_overlap[lane] * units_.length;
    state.viscous = block.viscous[lane] * units_.force;
    state.normal = block.normal[lane] * units_.force;
    take(block.shear, lane, units_.force, state.shear);
    if (!rolling_.empty())
        take(rolling_[index / block_lanes].torque, lane, units_.energy, state.torque);
}

ContactState ContactBatch::state_at(std::uint32_t index) const {
    ContactState state;
    read_state(index, state);
    return state;
}

void ContactBatch::set_state(std::uint32_t index, const ContactState& state) {
    ContactBlock& block = blocks_[index / block_lanes];
    const std::uint32_t lane = index % block_lanes;
    const double force = units_.force;
    block.overlap[lane] = in_unit(state.overlap, units_.length);
    block.rest_overlap[lane] = in_unit(state.rest_overlap, units_.length);
    block.viscous[lane] = in_unit(state.viscous, force);
    block.normal[lane] = in_unit(state.normal, force);
    put(state.shear, force, block.shear, lane);
    if (!rolling_.empty())
        put(state.torque, units_.energy, rolling_[index / block_lanes].torque, lane);
}

CAROM_HOT void ContactBatch::unpack(const Assembly& assembly,
                                    std::vector<LastingContact>& contacts) const {
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
        const ContactBlock& block = blocks_[number];
        for (std::uint32_t lane = 0; lane < block.count; ++lane) {
            if (block.overlap[lane] <= std::min(block.rest_overlap[lane], 0.0F)) continue;
            read_state(number * block_lanes + lane,
                       assembly.append_contact(block.numbers[lane], contacts));
        }
    }
    for (const Bond& bond : bonds_) assembly.append_contact(bond.number, contacts) = bond.state;
}

void ContactBatch::renumber_ghosts(std::uint32_t first_pair, std::uint32_t added) {
    for (ContactBlock& block : blocks_) {
        if (!block.on_boundaries) continue;
        for (ContactBlock::Slots& slots : block.slots) ++slots.b;
        for (std::uint32_t& number : std::span(block.numbers).first(block.count)) number += added;
    }
    for (Bond& bond : bonds_) bond.number += bond.number >= first_pair ? added : 0;
}

ForceSummary ContactBatch::add_forces(const Assembly& assembly, const Space& space,
                                      const ForcePass& pass) {
    ForceSummary summary;
    hard_.clear();
    if (!blocks_.empty()) summary = add_contact_forces(blocks_, rolling_, units_, pass, hard_);
    for (Bond& bond : bonds_) bond.add_force(assembly, space, pass, summary);
    return summary;
}

double ContactBatch::energy(const Assembly& assembly) const {
    double sum = energy_in(blocks_, rolling_, units_);
    for (const Bond& bond : bonds_) sum += bond.energy(assembly);
    return sum;
}

double ContactBatch::push_out(double share) {
    if (!std::exchange(any_too_deep_, false)) return 0;
    double work = 0;
    for (std::uint32_t index = 0; index < blocks_.size() * block_lanes; ++index) {
        const Spring spring = blocks_[index / block_lanes].spring_in(index % block_lanes, units_);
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
