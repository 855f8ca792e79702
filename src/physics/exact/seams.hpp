#pragma once

#include "physics/exact/tile_report.hpp"

namespace carom::exact {

/// The tracks of all tiles together: each sphere near a cut, on the path that its owner found.
class Seams {
public:
    /// Names a track.
    struct Id {
        std::uint32_t tile;
        std::uint32_t number;

        bool operator==(const Id&) const = default;
    };

    /// One leg of a track.
    struct Stretch {
        Flight flight;  ///< Without its index.
        glm::ivec3 image;
        std::uint32_t number;   ///< Among the tile's past legs, or `SeamLog::none` for the last.
        std::uint32_t partner;  ///< As in a past leg, or `SeamLog::none` for the last.
        double end;
    };

    /// A track whose box meets a region.
    struct Near {
        Id id;
        /// `stretch.image - image` is the shift, in periods, that takes a stretch to the region.
        glm::ivec3 image;
    };

    Seams(const TiledWindow& window, std::span<TileReport> tiles)
        : window_(window), tiles_(tiles) {}

    [[nodiscard]] TileReport& report_of(Id id) const { return tiles_[id.tile]; }
    [[nodiscard]] SeamLog::Track& track(Id id) const {
        return tiles_[id.tile].seam.tracks[id.number];
    }
    /// Of a sphere that has a track, by its slot in the source.
    [[nodiscard]] Id id_of(std::uint32_t slot) const {
        return {window_.owners[slot], window_.tracks[slot]};
    }
    [[nodiscard]] bool has_track(std::uint32_t slot) const {
        const Id id = id_of(slot);
        return id.number < tiles_[id.tile].seam.tracks.size() && track(id).source_slot == slot;
    }
    /// As the window ends.
    [[nodiscard]] const Ball& ball_of(Id id) const {
        return window_.result.balls[track(id).result_slot];
    }

    [[nodiscard]] Stretch stretch(Id id, std::uint32_t number) const {
        const Flight& last = window_.result.flights[track(id).result_slot];
        if (number == SeamLog::none)
            return {last, ball_of(id).image, number, SeamLog::none, window_.plan.scale.end};
        const SeamLog& log = tiles_[id.tile].seam;
        const SeamLog::PastLeg& leg = log.legs[number];
        return {leg.flight(), log.images.empty() ? ball_of(id).image : log.images[number], number,
                leg.partner, leg.next == SeamLog::none ? last.time : log.legs[leg.next].time};
    }

    /// Calls `visit(stretch)` for each that ends at this time or later, in order.
    template <class Visit>
    void visit_stretches(Id id, double from, Visit visit) const {
        for (std::uint32_t number = track(id).first_leg;;
             number = tiles_[id.tile].seam.legs[number].next) {
            if (const Stretch leg = stretch(id, number); leg.end >= from) visit(leg);
            if (number == SeamLog::none) return;
        }
    }

    /// Lists the tracks that may come into a region. Returns false if the region reaches beyond the
    /// seams, where there are spheres without tracks.
    [[nodiscard]] bool find_near(const Region& region, std::vector<Near>& near,
                                 std::uint32_t skipped_tile = SeamLog::none) const;
    /// Widens a track's box to hold a region, given in the coordinates of this periodic image.
    void widen(Id id, const Region& region, glm::ivec3 image) const;

private:
    void fetch(std::span<const Near> near) const;

    const TiledWindow& window_;
    std::span<TileReport> tiles_;
};

}  // namespace carom::exact
