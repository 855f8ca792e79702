#include "physics/stepped/patch.hpp"

#include <bit>

namespace carom::stepped {
namespace {

/// A giant can have more links than there are colours. The rest take turns, one to a block.
constexpr std::size_t colors = 63;

/// Links of one kind share blocks, so that blocks of distant pairs can be skipped whole.
enum Kind : std::uint8_t { with_boundary, close_pair, distant_pair, kinds };

Kind kind_of(const Link& link, const Grains& grains, const World& world) {
    if (grains.is_boundary(link)) return with_boundary;
    const double reach =
        (grains.places[link.a].radius + grains.places[link.b].radius) * (1 + contact_margin);
    return squared(offset_of(link, grains.places, world.space)) < reach * reach ? close_pair
                                                                                : distant_pair;
}

}  // namespace

void Patch::add_block(std::span<const std::uint32_t> links, const Grains& grains,
                      const World& world, double duration, std::span<std::uint32_t> seats) {
    const std::size_t number = in_use_++;
    if (number == blocks_.size()) blocks_.emplace_back();
    ContactBlock& block = blocks_[number];
    block.wraps = false;
    block.count = static_cast<std::uint32_t>(links.size());
    block.on_boundaries = grains.is_boundary(grains.links[links.front()]);
    for (std::size_t lane = 0; lane < ContactBlock::lanes; ++lane) {
        // Spare lanes repeat the last link, and their results are dropped.
        const std::uint32_t link_number = links[std::min(lane, links.size() - 1)];
        if (lane < links.size())
            seats[link_number] = static_cast<std::uint32_t>(number * ContactBlock::lanes + lane);
        const Link& link = grains.links[link_number];
        const Motion& a = grains.motions[link.a];
        const Motion& b = grains.motions[link.b];
        const ContactLaw& law = grains.law_of(link, world);
        const Load& load = grains.loads[link_number];
        const double radius = grains.places[link.a].radius;
        const double other = block.on_boundaries ? 0 : grains.places[link.b].radius;
        block.links[lane] = link;
        block.numbers[lane] = link_number;
        block.wraps |= (link.shift[0] | link.shift[1] | link.shift[2]) != 0;
        block.reach[lane] = radius + other;
        block.smaller_radius[lane] = block.on_boundaries ? radius : std::min(radius, other);
        block.mass[lane] = 1 / (a.inverse_mass + b.inverse_mass);
        block.friction[lane] = law.friction;
        block.normal_impulse[lane] = load.normal * duration;
        const double carried = load.normal > 0 ? duration : 0;
        put(load.friction * carried, block.friction_impulse, lane);
        put(load.torque * carried, block.rolling_impulse, lane);
        if (!world.laws.any_rolling_friction()) continue;
        block.rolling_arm[lane] = law.rolling_friction / (a.inverse_radius + b.inverse_radius);
        block.rolling_inertia[lane] = 0.4 / (a.inverse_mass * a.inverse_radius * a.inverse_radius +
                                             b.inverse_mass * b.inverse_radius * b.inverse_radius);
    }
}

void Patch::pack(std::span<const std::uint32_t> links, const Grains& grains, const World& world,
                 double duration, std::span<std::uint32_t> seats) {
    in_use_ = 0;
    if (links.empty()) return;
    const std::uint32_t first_slot = grains.links[links.front()].a;
    std::uint32_t last_slot = first_slot;
    const auto other = [&](const Link& link) { return grains.is_boundary(link) ? link.a : link.b; };
    for (const std::uint32_t number : links)
        last_slot = std::max(last_slot, other(grains.links[number]));

    std::vector<std::uint64_t> used(last_slot - first_slot + 1);
    std::vector<std::array<std::vector<std::uint32_t>, kinds>> by_color;
    for (const std::uint32_t number : links) {
        const Link& link = grains.links[number];
        std::uint64_t& at_a = used[link.a - first_slot];
        std::uint64_t& at_b = used[other(link) - first_slot];
        const auto color = static_cast<std::size_t>(std::countr_one(at_a | at_b));
        if (color == by_color.size()) by_color.emplace_back();
        by_color[color][kind_of(link, grains, world)].push_back(number);
        const std::uint64_t bit = color < colors ? 1ULL << color : 0;
        at_a |= bit;
        at_b |= bit;
    }
    for (std::size_t color = 0; color < by_color.size(); ++color) {
        const std::size_t width = color < colors ? ContactBlock::lanes : 1;
        for (const std::span<const std::uint32_t> alike : by_color[color]) {
            for (std::size_t first = 0; first < alike.size(); first += width) {
                add_block(alike.subspan(first, std::min(width, alike.size() - first)), grains,
                          world, duration, seats);
            }
        }
    }
}

void Patch::unpack(Grains& grains, double duration) const {
    const double rate = 1 / duration;
    for (const ContactBlock& block : std::span(blocks_).first(in_use_)) {
        for (std::size_t lane = 0; lane < block.count; ++lane) {
            Load& load = grains.loads[block.numbers[lane]];
            load.normal = block.normal_impulse[lane] * rate;
            if (load.normal == 0) continue;
            load.friction = take(block.friction_impulse, lane) * rate;
            load.torque = take(block.rolling_impulse, lane) * rate;
        }
    }
}

}  // namespace carom::stepped
