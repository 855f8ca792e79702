#pragma once

#include "physics/neighbors/sweep.hpp"

namespace carom::exact {

/// Notes for each sphere of a tile how near the tile's cuts it may have come. It goes by the
/// sweeps, which the kernel has anyway.
class BorderMarks {
public:
    struct Border {
        Region region;
        Region core;  ///< The region less its seams.
    };

    // The bits of a mark. Only the first three are set here.
    static constexpr unsigned leaves_core = 1;
    static constexpr unsigned leaves_region = 2;
    static constexpr unsigned meets_region = 4;
    static constexpr unsigned is_copy = 8;
    /// A copy that has had an impact out of turn. Its later legs vouch for nothing.
    static constexpr unsigned is_doubtful = 16;

    /// Without a border, it notes nothing.
    void reset(const std::optional<Border>& border, const FloatUnits& units, std::size_t spheres) {
        marks_.assign(border ? spheres : 0, 0);
        if (!border) return;
        low_ = units.point(border->region.low);
        high_ = units.point(border->region.high);
        core_low_ = units.point(border->core.low);
        core_high_ = units.point(border->core.high);
    }

    void note(std::uint32_t slot, const Sweep& sweep) {
        if (marks_.empty()) return;
        const Floats low = sweep.low - sweep.radius;
        const Floats high = sweep.high + sweep.radius;
        marks_[slot] |= leaves_core * unsigned{any_set((low < core_low_) | (high > core_high_))} +
                        leaves_region * unsigned{any_set((low < low_) | (high > high_))} +
                        meets_region * unsigned{!any_set((high < low_) | (low > high_))};
    }

    void warm(std::uint32_t slot) const {
        if (!marks_.empty()) prefetch(&marks_[slot]);
    }
    [[nodiscard]] std::span<std::uint8_t> by_slot() { return marks_; }

private:
    Floats low_{};
    Floats high_{};
    Floats core_low_{};
    Floats core_high_{};
    std::vector<std::uint8_t> marks_;
};

}  // namespace carom::exact
