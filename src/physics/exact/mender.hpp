#pragma once

#include <queue>

#include "base/parallel.hpp"
#include "physics/exact/event_queue.hpp"
#include "physics/exact/seams.hpp"

namespace carom::exact {

/// Finds where the tiles of a window have gone wrong, and runs just those spheres again.
///
/// Take each sphere's path from its owner. These paths are the true ones unless
/// - one has an impact on a copy, which the owner of that sphere did not have, or
/// - two of them run into each other unseen. They touch in some tile's region, so that tile lacked
///   one of the two legs.
///
/// A tile therefore *claims* that each of its legs was the same in every other tile that it
/// concerns. Where a claim is false, the mender looks for both faults. At the time of a fault, a
/// sphere comes *loose* from its track: its later impacts are withdrawn, and it goes on from event
/// to event. Whatever it then hits, or fails to hit, comes loose too.
class Mender {
public:
    /// `mended` takes the impacts of the loose spheres.
    Mender(const TiledWindow& window, std::span<TileReport> tiles, TileReport& mended)
        : window_(window), tiles_(tiles), seams_(window, tiles), mended_(mended) {}

    /// Corrects the tiles' reports and the window's result. It gives up, leaving both void, if a
    /// fault spreads beyond the seams, or at two impacts with one time.
    [[nodiscard]] bool mend(const Workers& workers);
    [[nodiscard]] std::size_t loose_count() const { return loose_.size(); }

private:
    /// A sphere is to come loose, unless the one that would hit it has had another impact first.
    struct Loosening {
        double time;
        Seams::Id sphere;
        std::optional<Seams::Id> hitter = std::nullopt;
        std::uint32_t hitter_impacts = 0;

        bool operator<(const Loosening& other) const { return time > other.time; }
    };

    [[nodiscard]] const World& world() const { return window_.collider.world; }
    [[nodiscard]] double end() const { return window_.plan.scale.end; }

    [[nodiscard]] std::vector<SeamLog::Claim> false_claims(const SeamLog& log) const;
    [[nodiscard]] bool find_faults(std::span<const SeamLog::Claim> claims,
                                   std::vector<Loosening>& faults) const;
    /// When a sphere first runs into a track, from a time on; or `never`.
    [[nodiscard]] double time_to_hit(Seams::Id id, const Flight& flight, double from,
                                     const Seams::Near& other) const;

    [[nodiscard]] bool is_stale(const Loosening& loosening) const;
    [[nodiscard]] bool loosen(Seams::Id id, double now);
    [[nodiscard]] bool withdraw(Seams::Id id, const Seams::Stretch& stretch);
    [[nodiscard]] bool predict(std::uint32_t slot, double now);
    [[nodiscard]] bool carry_out(const Event& event);
    [[nodiscard]] bool run_events();

    const TiledWindow& window_;
    std::span<TileReport> tiles_;
    Seams seams_;
    TileReport& mended_;

    Bodies loose_;
    std::vector<Seams::Id> ids_;  // By loose slot.
    std::priority_queue<Loosening> loosenings_;
    EventQueue events_;
    std::vector<Seams::Near> near_;
    std::vector<std::int64_t> withdrawn_entries_;  // By sensor.
};

}  // namespace carom::exact
