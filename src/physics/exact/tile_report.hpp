#pragma once

#include "physics/exact/outcome_log.hpp"
#include "physics/exact/seam_log.hpp"
#include "physics/exact/tiling.hpp"

namespace carom::exact {

/// What a tile found by running through a window. The mender gives such a report too.
struct TileReport {
    // Of the impacts whose first sphere it owns, in order: the times, and either the events by the
    // source's slots, for a replay, or what they did, for a commit.
    LogArray<double> times;
    LogArray<Event> events;
    OutcomeLog outcomes;
    std::vector<std::uint32_t> withdrawn;  ///< The places of those that the mender has struck out.
    std::vector<std::int64_t> entered;     ///< By sensor, for a commit.
    std::vector<double> crowding;          ///< By size class.
    SeamLog seam;
    bool commits = false;
    bool is_orderly = false;    ///< Not if it met a storm of impacts, or one out of order.
    bool needs_replay = false;  ///< For a milestone or a hop, whose check needs the bodies.

    /// Makes room for about so many impacts, since growing would copy them.
    void clear(bool for_commit, std::size_t expected, std::size_t sensors) {
        commits = for_commit;
        clear_for(times, expected);
        if (commits) {
            events = LogArray<Event>();
            outcomes.clear(expected);
        } else {
            outcomes = {};
            clear_for(events, expected);
        }
        withdrawn.clear();
        entered.assign(sensors, 0);
        is_orderly = true;
        needs_replay = false;
    }

    void add(const Event& event, const Impact& impact) {
        needs_replay |=
            impact.is_hop || is_milestone(event.impacts_a) || is_milestone(event.impacts_b);
        append_unset(times) = event.time;
        if (commits) {
            outcomes.add(impact);
        } else {
            events.push_back(event);
        }
    }
};

/// How a window is cut up.
struct TilePlan {
    WindowScale scale;
    Tiling tiling;
    double halo;  ///< How far around its region a tile takes copies.
    double seam;  ///< How far from a cut impacts can be mended.
    bool commits;
    double largest_radius;
};

/// What the tiles of a window and its mender share.
struct TiledWindow {
    const TilePlan& plan;
    const Collider& collider;
    const Bodies& source;
    // By the source's slots: each sphere's tile, and its track there if it has one.
    std::span<const std::uint16_t> owners;
    std::span<std::uint32_t> tracks;
    Bodies& result;  ///< The spheres as they end, tile after tile.
};

}  // namespace carom::exact
