#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "base/floats.hpp"
#include "carom/scene.hpp"

namespace carom::exact {

/// Rounding keeps the order of numbers, so boxes that meet in doubles also meet in floats.
struct FloatBox {
    Floats low;
    Floats high;

    /// Measured from a nearby `origin`, to keep its precision.
    [[nodiscard]] static FloatBox of(const Region& region, Vec3 origin) {
        return {floats(region.low - origin), floats(region.high - origin)};
    }
    [[nodiscard]] bool meets(const FloatBox& other) const {
        return !any_set((low > other.high) | (high < other.low));
    }
    void take_in(const FloatBox& other) {
        low = lesser(low, other.low);
        high = greater(high, other.high);
    }
};

/// A bounding volume hierarchy over boxes that come in the order of a grid's cells. Each node holds
/// a run of the level below, so building it takes no sorting.
class BoxTree {
public:
    /// To be filled before `build`.
    [[nodiscard]] std::vector<FloatBox>& leaves() { return levels_.front(); }

    void build() {
        std::size_t top = 0;
        for (; levels_[top].size() > 1; ++top) {
            if (levels_.size() == top + 1) levels_.emplace_back();
            const std::vector<FloatBox>& below = levels_[top];
            std::vector<FloatBox>& above = levels_[top + 1];
            above.resize((below.size() + fan - 1) / fan);
            for (std::size_t node = 0; node < above.size(); ++node) {
                FloatBox box = below[node * fan];
                for (std::size_t i = node * fan; i < std::min(below.size(), (node + 1) * fan); ++i)
                    box.take_in(below[i]);
                above[node] = box;
            }
        }
        levels_.resize(top + 1);
    }

    [[nodiscard]] bool empty() const { return levels_.front().empty(); }
    [[nodiscard]] const FloatBox& bounds() const { return levels_.back().front(); }

    void widen(std::size_t leaf, const FloatBox& box) {
        for (std::vector<FloatBox>& level : levels_) {
            level[leaf].take_in(box);
            leaf /= fan;
        }
    }

    /// Calls `visit(leaf)` for each that meets the box.
    template <class Visit>
    void visit_meeting(const FloatBox& box, const Visit& visit) const {
        visit_run(levels_.size() - 1, 0, box, visit);
    }

private:
    static constexpr std::size_t fan = 8;

    template <class Visit>
    void visit_run(std::size_t level, std::size_t first, const FloatBox& box,
                   const Visit& visit) const {
        const std::vector<FloatBox>& nodes = levels_[level];
        unsigned met = 0;
        for (std::size_t i = std::min(nodes.size(), first + fan); i-- > first;)
            met = 2 * met + unsigned{nodes[i].meets(box)};
        for (; met != 0; met &= met - 1) {
            const std::size_t node = first + std::countr_zero(met);
            if (level == 0) {
                visit(static_cast<std::uint32_t>(node));
            } else {
                visit_run(level - 1, node * fan, box, visit);
            }
        }
    }

    std::vector<std::vector<FloatBox>> levels_{std::vector<FloatBox>{}};  // From the leaves up.
};

}  // namespace carom::exact
