#include "physics/exact/seams.hpp"

#include "base/hot.hpp"

namespace carom::exact {
namespace {

/// A sphere that crosses a periodic box more often in one window is too fast to mend.
constexpr double most_periods_crossed = 8;

}  // namespace

/// Each step along a track waits for memory, so it takes that step for all tracks at once.
inline void Seams::fetch(std::span<const Near> near) const {
    const auto fetch_leg = [&](Id id, std::uint32_t number) {
        if (number == SeamLog::none) return;
        const SeamLog::PastLeg& leg = tiles_[id.tile].seam.legs[number];
        prefetch(&leg.position);
        prefetch(&leg.next);
    };
    for (const Near& other : near) {
        window_.result.warm(track(other.id).result_slot);
        fetch_leg(other.id, track(other.id).first_leg);
    }
    for (const Near& other : near) {
        if (const std::uint32_t first = track(other.id).first_leg; first != SeamLog::none)
            fetch_leg(other.id, tiles_[other.id.tile].seam.legs[first].next);
    }
}

CAROM_HOT bool Seams::find_near(const Region& region, std::vector<Near>& near,
                                std::uint32_t skipped_tile) const {
    const Space& space = window_.collider.world.space;
    near.clear();
    if (!window_.plan.tiling.lies_in_seam(region, window_.plan.seam)) return false;
    const bool wraps = any(space.periodic);
    const FloatBox box = FloatBox::of(region, space.low);
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
        const BoxTree& boxes = tiles_[tile].seam.boxes;
        if (boxes.empty() || tile == skipped_tile) continue;
        const auto search = [&](const FloatBox& moved, glm::ivec3 periods) {
            boxes.visit_meeting(moved, [&](std::uint32_t number) {
                Near& found = near.emplace_back();
                found.id = {tile, number};
                found.image = periods;
                prefetch(&track({tile, number}));
            });
        };
        if (!wraps) {
            search(box, glm::ivec3{0});
            continue;
        }
        // The periods by which the region can move to meet the tile's tracks.
        const Vec3 periodic{space.periodic};
        const Vec3 least = periodic * widened(boxes.bounds().low - box.high) / space.size;
        const Vec3 most = periodic * widened(boxes.bounds().high - box.low) / space.size;
        if (!(largest_part(least) + largest_part(most) < 2 * most_periods_crossed)) return false;
        constexpr double rounding = 1e-4;
        visit_between(ceil(least - rounding), floor(most + rounding), [&](glm::ivec3 periods) {
            search(FloatBox::of(region, space.low - Vec3(periods) * space.size), periods);
        });
    }
    fetch(near);
    for (Near& other : near) other.image += ball_of(other.id).image;
    return true;
}

void Seams::widen(Id id, const Region& region, glm::ivec3 image) const {
    const Space& space = window_.collider.world.space;
    const Vec3 origin = space.low - Vec3(image - ball_of(id).image) * space.size;
    tiles_[id.tile].seam.boxes.widen(id.number, FloatBox::of(region, origin));
}

}  // namespace carom::exact
