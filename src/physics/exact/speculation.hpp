#pragma once

#include "physics/exact/deal.hpp"
#include "physics/exact/impact_order.hpp"
#include "physics/exact/tile_run.hpp"

namespace carom::exact {

/// Finds all of a window's impacts beforehand, tile by tile and on all threads, without touching
/// the bodies. It then ends in one of two ways. In a *replay*, it hands the impacts out in the
/// order in which one kernel would have found them. In a *commit*, the bodies take the tiles' last
/// flights at once, and only the ledger sees the single impacts.
class Speculation {
public:
    enum class Stage { closed, running, failed, ready };

    explicit Speculation(Workers workers) : workers_(std::move(workers)) {}

    /// `spare` takes the spheres as they end. The `chore` is done meanwhile, and may still read the
    /// last window's outcomes.
    void open(const Bodies& bodies, const World& world, const TilePlan& plan, Bodies& spare,
              const std::function<void()>& chore = {});
    /// Runs about `budget` spheres' worth of tiles on each thread, and returns how much it was.
    std::size_t run_some(const Bodies& bodies, const Collider& collider,
                         std::span<const SizeClass> classes, const Tuning& tuning,
                         std::size_t budget, Bodies& spare);
    void close() { stage_ = Stage::closed; }

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] const TilePlan& plan() const { return *plan_; }
    [[nodiscard]] double crowding(std::size_t level) const;
    /// Whether it could not be mended at first, and ran again with a wider halo and seams.
    [[nodiscard]] bool has_run_again() const { return has_run_again_; }
    /// The spheres that were mended, over the copies in halos.
    [[nodiscard]] double share_mended() const { return share_mended_; }
    /// Whether it met anything that a commit would have passed over.
    [[nodiscard]] bool needs_replay() const;
    [[nodiscard]] std::size_t impact_count() const { return turns_.size(); }

    /// The replay, like `Kernel::next_impact`. It fails at impacts in two tiles that have one time,
    /// as their order is unknown; the bodies are right up to there.
    const Event* next_impact(const Bodies& bodies, double& now, double until);

    /// For a commit. Calls `visit(time, impact)` for each, in order.
    template <class Visit>
    void visit_outcomes(Visit visit) const {
        std::vector<OutcomeLog::Reader> readers;
        readers.reserve(reports_.size());
        for (const TileReport& report : reports_) readers.emplace_back(report.outcomes);
        for (const Turn& turn : turns_) {
            const std::span<const double> times = reports_[turn.tile].times;
            constexpr std::size_t fetched_ahead = 32;
            prefetch(&times[std::min(turn.place + fetched_ahead, times.size() - 1)]);
            readers[turn.tile].visit_at(
                turn.place, [&](const Impact& impact) { visit(times[turn.place], impact); });
        }
    }
    /// Likewise, adds the entries into each sensor.
    void add_entries(std::span<std::int64_t> entered) const;

private:
    [[nodiscard]] const Event& event_of(std::size_t turn) const {
        return reports_[turns_[turn].tile].events[turns_[turn].place];
    }
    [[nodiscard]] Stage finish(const TiledWindow& window);

    Workers workers_;
    Stage stage_ = Stage::closed;
    std::optional<TilePlan> plan_;
    Deal deal_;
    std::vector<std::uint32_t> tracks_;  // By slot.
    std::size_t tiles_run_ = 0;
    std::vector<TileRun> runs_;        // By thread.
    std::vector<TileReport> reports_;  // By tile, and then the mender's.
    bool has_run_again_ = false;
    double share_mended_ = 0;
    LargeArray<Turn> turns_;
    std::size_t turns_taken_ = 0;
    bool ends_in_tie_ = false;
};

}  // namespace carom::exact
