#pragma once

#include "physics/exact/impact_order.hpp"

namespace carom::exact {

/// Finds all of a window's impacts beforehand, tile by tile and on all threads, without touching
/// the bodies. It then ends in one of two ways. In a *replay*, it hands the impacts out in the
/// order in which one kernel would have found them. In a *commit*, the bodies take the tiles' last
/// flights at once, and only the ledger sees the single impacts.
class Speculation {
public:
    enum class Stage { closed, running, failed, ready };

    struct Plan {
        WindowScale scale;
        Tiling tiling;
        double halo;  ///< How far around its region a tile takes copies.
        bool commits;
    };

    explicit Speculation(Workers workers) : workers_(std::move(workers)) {}

    /// For a commit, `spare` takes the spheres as they end.
    void open(const Bodies& bodies, const World& world, const Plan& plan, Bodies& spare);
    /// Runs about `budget` spheres' worth of tiles on each thread, and returns how much it was.
    std::size_t run_some(const Bodies& bodies, const Collider& collider,
                         std::span<const SizeClass> classes, const Tuning& tuning,
                         std::size_t budget, Bodies& spare);
    void close() { stage_ = Stage::closed; }

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] const Plan& plan() const { return *plan_; }
    [[nodiscard]] double crowding(std::size_t level) const;
    /// The share of the tiles that went wrong, and ran again with a wider halo.
    [[nodiscard]] double share_run_again() const { return share_run_again_; }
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
        for (const Turn& turn : turns_) visit(turn.time, readers[turn.tile].next());
    }
    /// Likewise, adds the entries into each sensor.
    void add_entries(std::span<std::int64_t> entered) const;

private:
    [[nodiscard]] const Event& event_of(std::size_t turn) const {
        return reports_[turns_[turn].tile].events[turns_[turn].place];
    }
    void deal(const Bodies& bodies, const World& world);
    void deal_chunk(const Bodies& bodies, const World& world, std::uint32_t first,
                    std::uint32_t end, std::span<std::size_t> owned);
    void judge(const Bodies& bodies, const World& world);

    Workers workers_;
    Stage stage_ = Stage::closed;
    std::optional<Plan> plan_;
    std::vector<Region> regions_;                      // By tile.
    LargeArray<std::uint16_t> owners_;                 // By slot.
    std::vector<std::vector<std::uint32_t>> members_;  // By chunk of slots, then by tile.
    std::vector<std::size_t> first_slots_;  // By tile, of its own spheres after a commit.
    std::vector<std::size_t> waiting_;      // Tiles; the last runs first.
    std::vector<TileRun> runs_;             // By thread.
    std::vector<TileReport> reports_;       // By tile.
    double share_run_again_ = 0;
    LargeArray<Turn> turns_;
    std::size_t turns_taken_ = 0;
    bool ends_in_tie_ = false;
};

}  // namespace carom::exact
