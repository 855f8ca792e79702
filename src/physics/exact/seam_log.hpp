#pragma once

#include "model/space.hpp"
#include "physics/exact/box_tree.hpp"
#include "physics/neighbors/bodies.hpp"

namespace carom::exact {

/// A set of numbers that are hashes already.
class HashSet {
public:
    void assign(std::span<const std::uint64_t> hashes) {
        table_.assign(std::bit_ceil(3 * hashes.size() + 1), 0);
        for (const std::uint64_t hash : hashes) table_[place_of(hash)] = hash;
    }
    /// It never holds 0.
    [[nodiscard]] bool contains(std::uint64_t hash) const { return table_[place_of(hash)] != 0; }

private:
    [[nodiscard]] std::size_t place_of(std::uint64_t hash) const {
        const std::size_t mask = table_.size() - 1;
        auto place = static_cast<std::size_t>(hash & mask);
        while (table_[place] != 0 && table_[place] != hash) place = (place + 1) & mask;
        return place;
    }

    std::vector<std::uint64_t> table_{0};
};

/// What a tile saw near its cuts: enough to check it against the other tiles, and to mend it.
///
/// A *seam* is the space within `TilePlan::seam` of a cut, and the rest of a tile is its *core*. A
/// *leg* is a sphere's flight from one impact to the next, or to the end of the window.
struct SeamLog {
    static constexpr std::uint32_t none = ~0U;

    /// A leg of flight that an impact has ended.
    struct PastLeg {
        Vec3 position;
        Vec3 velocity;
        double time;
        std::uint32_t impacts;
        std::uint32_t partner;  ///< Its slot in the source. For a boundary it is the sphere's own.
        std::uint32_t place;    ///< Of the impact in this tile's report, or `none`.
        std::uint32_t next;     ///< Or `none`, where the sphere's last leg follows.

        [[nodiscard]] Flight flight() const { return {position, velocity, time, impacts}; }
    };

    /// The path of one of the tile's own spheres, from the leg on which it came to the seam. Its
    /// last leg is in the window's result.
    struct Track {
        std::uint32_t source_slot;
        std::uint32_t result_slot;
        std::uint32_t first_leg = none;
        std::uint32_t loose_slot = none;  ///< For the mender.
    };

    /// That another tile had this very leg for its copy of a sphere.
    struct Claim {
        std::uint64_t hash;
        std::uint32_t slot;  ///< In the source.
        std::uint32_t leg;   ///< Or `none`, for the last.
        std::uint16_t tile;
        bool owns_partner;  ///< Or else the leg only touches that tile's region.
    };

    LogArray<PastLeg> legs;
    LogArray<glm::ivec3> images;  ///< By leg, if any side is periodic.
    LogArray<Spinner> spinners;   ///< Likewise, if the bodies have any.
    std::vector<Track> tracks;
    BoxTree boxes;  ///< Around each track, in the periodic image of its last leg.
    std::vector<Claim> claims;
    HashSet copied_legs;  ///< Of copies that touch the region, or hit a sphere of the tile.

    /// Makes room for seams that hold half of so many spheres.
    void clear(std::size_t spheres) {
        clear_for(legs, spheres / 2);
        images.clear();
        spinners.clear();
        tracks.clear();
        tracks.reserve(spheres / 2);
        boxes.leaves().clear();
        boxes.leaves().reserve(spheres / 2);
        claims.clear();
    }
};

/// How far from its centre a sphere may touch anything, with room for rounding.
inline constexpr double reach_in_radii = 1.01;

/// All that a sphere may touch between two times.
[[nodiscard]] inline Region swept_by(const Flight& flight, double radius, double from, double until,
                                     Vec3 gravity) {
    const Vec3 first = flight.position_at(from, gravity);
    const Vec3 last = flight.position_at(until, gravity);
    const Vec3 reach =
        reach_in_radii * radius + magnitudes(gravity) * ((until - from) * (until - from) / 8);
    return {min(first, last) - reach, max(first, last) + reach};
}

}  // namespace carom::exact
