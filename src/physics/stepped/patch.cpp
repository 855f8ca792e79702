#include "physics/stepped/patch.hpp"

#include <bit>

#include "base/hot.hpp"

namespace carom::stepped {
namespace {

/// A giant can have more pairs than there are colours. The rest take turns, one to a block.
constexpr std::size_t colors = 63;
constexpr std::uint32_t no_block = ~0U;

/// Pairs of one kind share blocks, so that blocks of distant pairs can be skipped whole.
enum Kind : std::uint8_t { with_boundary, close_pair, distant_pair, kinds };

Kind kind_of(const NeighborPair& pair, const Grains& grains, const World& world) {
    if (grains.is_boundary(pair)) return with_boundary;
    const double reach =
        (grains.places[pair.a].radius + grains.places[pair.b].radius) * (1 + contact_margin);
    return squared(offset_of(pair, grains.places, world.space)) < reach * reach ? close_pair
                                                                                : distant_pair;
}

void fill_lane(ContactBlock& block, std::size_t lane, std::uint32_t number, const Grains& grains,
               const World& world, double duration) {
    const NeighborPair pair = grains.pairs[number];
    const Load& load = grains.loads[number];
    const double mobility_a = grains.motions[pair.a].inverse_mass;
    const double mobility_b = grains.motions[pair.b].inverse_mass;
    const ContactLaw& law = grains.law_of(pair, world);
    const double radius = grains.places[pair.a].radius;
    const double other = block.on_boundaries ? 0 : grains.places[pair.b].radius;
    block.pairs[lane] = pair;
    block.wraps |= pair.wraps();
    block.active |= load.normal > 0;
    block.reach[lane] = radius + other;
    block.smaller_radius[lane] = block.on_boundaries ? radius : std::min(radius, other);
    block.mass[lane] = 1 / (mobility_a + mobility_b);
    block.friction[lane] = law.friction;
    block.normal_impulse[lane] = load.normal * duration;
    put(load.friction * duration, block.friction_impulse, lane);
}

void fill_lane(RollingBlock& block, std::size_t lane, std::uint32_t number, const Grains& grains,
               const World& world, double duration) {
    const NeighborPair& pair = grains.pairs[number];
    const double a = 1 / grains.places[pair.a].radius;
    const double b = grains.is_boundary(pair) ? 0 : 1 / grains.places[pair.b].radius;
    block.inverse_radius_a[lane] = a;
    block.inverse_radius_b[lane] = b;
    block.arm[lane] = grains.law_of(pair, world).rolling_friction / (a + b);
    block.inertia[lane] = 0.4 / (grains.motions[pair.a].inverse_mass * a * a +
                                 grains.motions[pair.b].inverse_mass * b * b);
    put(grains.torques[number] * duration, block.impulse, lane);
}

void fill_spare_lanes(ContactBlock& block) {
    for (std::size_t lane = block.count; lane < ContactBlock::lanes; ++lane) {
        block.pairs[lane] = block.pairs[0];
        block.reach[lane] = block.reach[0];
        block.smaller_radius[lane] = block.smaller_radius[0];
        block.mass[lane] = block.normal_impulse[lane] = 0;
        put({}, block.friction_impulse, lane);
    }
}

}  // namespace

std::uint32_t Patch::add_block(bool on_boundaries) {
    if (in_use_ == blocks_.size()) {
        blocks_.emplace_back();
        numbers_.emplace_back();
    }
    ContactBlock& block = blocks_[in_use_];
    block.count = 0;
    block.on_boundaries = on_boundaries;
    block.wraps = block.active = false;
    if (in_use_ + 3 < blocks_.size()) blocks_[in_use_ + 3].warm();
    return in_use_++;
}

CAROM_HOT void Patch::pack(std::span<const std::uint32_t> pairs, const Grains& grains,
                           const World& world, double duration, std::span<std::uint32_t> seats) {
    in_use_ = 0;
    rolling_.clear();
    if (pairs.empty()) return;
    const std::uint32_t first_slot = grains.pairs[pairs.front()].a;
    std::uint32_t last_slot = first_slot;
    const auto other = [&](const NeighborPair& pair) {
        return grains.is_boundary(pair) ? pair.a : pair.b;
    };
    for (const std::uint32_t number : pairs)
        last_slot = std::max(last_slot, other(grains.pairs[number]));

    std::vector<std::uint64_t> used(last_slot - first_slot + 1);
    std::array<std::uint32_t, (colors + 1) * kinds> filling;
    filling.fill(no_block);
    for (const std::uint32_t number : pairs) {
        const NeighborPair& pair = grains.pairs[number];
        std::uint64_t& at_a = used[pair.a - first_slot];
        std::uint64_t& at_b = used[other(pair) - first_slot];
        const auto color = static_cast<std::size_t>(std::countr_one(at_a | at_b));
        const std::uint64_t bit = color < colors ? 1ULL << color : 0;
        at_a |= bit;
        at_b |= bit;

        std::uint32_t& open = filling[color * kinds + kind_of(pair, grains, world)];
        if (open == no_block) open = add_block(grains.is_boundary(pair));
        ContactBlock& block = blocks_[open];
        seats[number] = open * ContactBlock::lanes + block.count;
        numbers_[open][block.count] = number;
        if (!grains.torques.empty()) {
            rolling_.resize(in_use_);
            fill_lane(rolling_[open], block.count, number, grains, world, duration);
        }
        fill_lane(block, block.count++, number, grains, world, duration);
        if (color == colors) fill_spare_lanes(block);
        if (block.count == ContactBlock::lanes || color == colors) open = no_block;
    }
    for (const std::uint32_t open : filling) {
        if (open != no_block) fill_spare_lanes(blocks_[open]);
    }
}

void Patch::unpack(Grains& grains, double duration) const {
    const double rate = 1 / duration;
    for (std::size_t number = 0; number < in_use_; ++number) {
        if (number + 2 < in_use_) blocks_[number + 2].warm();
        const ContactBlock& block = blocks_[number];
        for (std::size_t lane = 0; lane < block.count; ++lane) {
            grains.loads[numbers_[number][lane]] = {block.normal_impulse[lane] * rate,
                                                    take(block.friction_impulse, lane) * rate};
            if (!grains.torques.empty())
                grains.torques[numbers_[number][lane]] =
                    take(rolling_[number].impulse, lane) * rate;
        }
    }
}

}  // namespace carom::stepped
