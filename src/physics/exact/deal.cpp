#include "physics/exact/deal.hpp"

#include <numeric>

#include "base/floats.hpp"
#include "base/hot.hpp"

namespace carom::exact {
namespace {

constexpr std::size_t slots_in_chunk = 2048;

/// The first slot from `first` on whose sphere is not within the region at that time, or `end`.
std::uint32_t first_outside(const Region& region, std::span<const Flight> flights, double time,
                            Vec3 gravity, std::uint32_t first, std::uint32_t end) {
    const Doubles fall = Doubles{gravity.x, gravity.y, gravity.z} / 2;
    const Doubles low{region.low.x, region.low.y, region.low.z};
    const Doubles high{region.high.x, region.high.y, region.high.z};
    for (; first < end; ++first) {
        prefetch(&flights[std::min(first + 2 * slots_fetched_ahead, end - 1)]);
        const Flight& flight = flights[first];
        const double elapsed = time - flight.time;
        const Doubles position{flight.position.x, flight.position.y, flight.position.z};
        const Doubles velocity{flight.velocity.x, flight.velocity.y, flight.velocity.z};
        const Doubles center = position + elapsed * (velocity + fall * elapsed);
        const Doubles above = center - low;
        const Doubles below = high - center;
        if (any_set(__builtin_convertvector(above < below ? above : below, Floats) <= 0)) break;
    }
    return first;
}

}  // namespace

CAROM_HOT void Deal::deal_chunk(const Bodies& bodies, const World& world, const TilePlan& plan,
                                std::uint32_t first, std::uint32_t end) {
    const Tiling& tiling = plan.tiling;
    const auto hands =
        std::span(hands_).subspan(first / slots_in_chunk * tiling.size(), tiling.size());
    for (Hand& hand : hands) {
        hand.owned = 0;
        hand.copies.clear();
    }
    // Halfway along its flight, a fast sphere is nearer to those that it will meet.
    const double halfway = (plan.scale.start + plan.scale.end) / 2;
    const double widest_reach = plan.halo + plan.largest_radius;
    for (std::uint32_t slot = first; slot < end;) {
        Vec3 center = bodies.flights[slot].position_at(halfway, world.gravity);
        world.space.wrap(center);
        const std::size_t owner = tiling.tile_at(center);
        // Most lie deep in their tile, and so do the slots after them.
        const Region& region = regions_[owner];
        std::uint32_t next = first_outside({region.low + widest_reach, region.high - widest_reach},
                                           bodies.flights, halfway, world.gravity, slot, end);
        if (next == slot) {
            ++next;
            tiling.visit_tiles_near(center, plan.halo + bodies.balls[slot].radius,
                                    [&](std::size_t tile) {
                                        if (tile != owner) hands[tile].copies.push_back(slot);
                                    });
        }
        hands[owner].owned += next - slot;
        for (; slot < next; ++slot) owners_[slot] = static_cast<std::uint16_t>(owner);
    }
}

void Deal::make(const Bodies& bodies, const World& world, const TilePlan& plan,
                const Workers& workers, const std::function<void()>& chore) {
    const std::size_t tiles = plan.tiling.size();
    regions_.resize(tiles);
    for (std::size_t tile = 0; tile < tiles; ++tile) regions_[tile] = plan.tiling.region(tile);
    resize_anew(owners_, bodies.size());
    hands_.resize((bodies.size() + slots_in_chunk - 1) / slots_in_chunk * tiles);
    workers.for_each_chunk_beside(
        chore, bodies.size(),
        [&](std::uint32_t first, std::uint32_t end) {
            deal_chunk(bodies, world, plan, first, end);
        },
        slots_in_chunk);
    owned_before_.assign(tiles + 1, 0);
    for (std::size_t row = 0; row < hands_.size(); row += tiles) {
        for (std::size_t tile = 0; tile < tiles; ++tile)
            owned_before_[tile + 1] += hands_[row + tile].owned;
    }
    std::partial_sum(owned_before_.begin(), owned_before_.end(), owned_before_.begin());
}

std::size_t Deal::copy_count() const {
    std::size_t count = 0;
    for (const Hand& hand : hands_) count += hand.copies.size();
    return count;
}

void Deal::list_members(std::size_t tile, LargeArray<std::uint32_t>& members) const {
    const std::size_t tiles = regions_.size();
    std::size_t count = 0;
    for (std::size_t hand = tile; hand < hands_.size(); hand += tiles)
        count += hands_[hand].owned + hands_[hand].copies.size();
    resize_anew(members, count);
    auto next = members.begin();
    for (std::size_t hand = tile; hand < hands_.size(); hand += tiles) {
        const auto own_end = next + static_cast<std::ptrdiff_t>(hands_[hand].owned);
        for (auto slot = static_cast<std::uint32_t>(hand / tiles * slots_in_chunk); next != own_end;
             ++slot) {
            *next = slot;
            next += owners_[slot] == tile ? 1 : 0;
        }
        next = std::ranges::copy(hands_[hand].copies, next).out;
    }
}

}  // namespace carom::exact
