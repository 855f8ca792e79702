#pragma once

#include "physics/exact/collider.hpp"

namespace carom::exact {

/// What a tile's impacts did, in order. Most are elastic and between spheres, and take less memory.
class OutcomeLog {
    struct Common {
        Vec3 offset;
        Vec3 impulse;
        Vec3 velocity_sum;
    };
    struct Rare {
        std::uint32_t place = 0;
        std::uint32_t boundary = Impact::no_boundary;
        double dissipated = 0;
        double added = 0;
    };

public:
    /// Makes room for about so many, since growing would copy them.
    void clear(std::size_t expected) {
        common_.clear();
        rare_.clear();
        if (common_.capacity() < expected / 2) common_.reserve(expected);
    }

    void add(const Impact& impact) {
        const Exchange& exchange = impact.exchange;
        if (!impact.is_pair() || exchange.dissipated != 0 || exchange.added != 0)
            rare_.push_back({static_cast<std::uint32_t>(common_.size()), impact.boundary,
                             exchange.dissipated, exchange.added});
        Common& common = common_.emplace_back(Unset{});
        common.offset = impact.offset;
        common.impulse = exchange.impulse;
        common.velocity_sum = exchange.velocity_sum;
    }

    /// Gives them back in order, all but `is_hop`.
    class Reader {
    public:
        explicit Reader(const OutcomeLog& log) : common_(log.common_), rare_(log.rare_) {}

        [[nodiscard]] Impact next() {
            constexpr std::size_t fetched_ahead = 8;
            const Common& ahead = common_[std::min(place_ + fetched_ahead, common_.size() - 1)];
            prefetch(&ahead.offset);
            prefetch(&ahead.velocity_sum);
            Rare rare;
            if (!rare_.empty() && rare_.front().place == place_) {
                rare = rare_.front();
                rare_ = rare_.subspan(1);
            }
            const Common& common = common_[place_++];
            return {common.offset,
                    {common.impulse, rare.dissipated, rare.added, common.velocity_sum},
                    rare.boundary};
        }

    private:
        std::span<const Common> common_;
        std::span<const Rare> rare_;
        std::size_t place_ = 0;
    };

private:
    LargeArray<Common> common_;
    LargeArray<Rare> rare_;
};

}  // namespace carom::exact
