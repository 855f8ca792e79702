#pragma once

#include "physics/exact/collider.hpp"

namespace carom::exact {

/// What a tile's impacts did, in order. Most are elastic and between spheres, and take less memory.
class OutcomeLog {
    struct Common {
        Vec3 offset;
        Vec3 velocity_sum;
        double strength;
    };
    struct Rare {
        std::uint32_t place;
        std::uint32_t boundary;
        Vec3 impulse;
        double dissipated;
        double added;
    };

public:
    void clear(std::size_t expected) {
        clear_for(common_, expected);
        rare_.clear();
    }

    void add(const Impact& impact) {
        const Exchange& exchange = impact.exchange;
        if (impact.strength == 0)
            rare_.push_back({static_cast<std::uint32_t>(common_.size()), impact.boundary,
                             exchange.impulse, exchange.dissipated, exchange.added});
        Common& common = append_unset(common_);
        common.offset = impact.offset;
        common.velocity_sum = exchange.velocity_sum;
        common.strength = impact.strength;
    }

    /// Gives them back, all but `is_hop`.
    class Reader {
    public:
        explicit Reader(const OutcomeLog& log) : common_(log.common_), rare_(log.rare_) {}

        /// Calls `visit(impact)`. Places must rise from call to call.
        template <class Visit>
        void visit_at(std::size_t place, Visit visit) {
            constexpr std::size_t fetched_ahead = 16;
            prefetch(&common_[std::min(place + fetched_ahead, common_.size() - 1)]);
            const auto& [offset, velocity_sum, strength] = common_[place];
            if (strength != 0) [[likely]]
                return visit(Impact{offset, {offset * strength, 0, 0, velocity_sum}});
            while (rare_.front().place != place) rare_ = rare_.subspan(1);
            const Rare& rare = rare_.front();
            visit(Impact{
                offset, {rare.impulse, rare.dissipated, rare.added, velocity_sum}, rare.boundary});
        }

    private:
        std::span<const Common> common_;
        std::span<const Rare> rare_;
    };

private:
    LogArray<Common> common_;
    LogArray<Rare> rare_;
};

}  // namespace carom::exact
