#pragma once

#include "base/parallel.hpp"
#include "physics/exact/tile_run.hpp"

namespace carom::exact {

/// Finds all of a window's impacts beforehand, tile by tile and on all threads, without touching
/// the bodies. It then hands them out in the order in which one kernel would have found them.
class Speculation {
public:
    enum class Stage { closed, running, failed, ready };

    explicit Speculation(Workers workers) : workers_(std::move(workers)) {}

    /// `halo` is how far around its region a tile takes copies. If the bodies are `observed` at
    /// every impact, it keeps nothing for a commit.
    void open(const Bodies& bodies, const World& world, const WindowScale& scale,
              const Tiling& tiling, double halo, bool observed);
    /// Runs a tile on each thread, and returns how many spheres that was for each.
    std::size_t run_some(const Bodies& bodies, const Collider& collider,
                         std::span<const SizeClass> classes, const Tuning& tuning);
    void close() {
        stage_ = Stage::closed;
        commits_ = false;
    }

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] double crowding(std::size_t level) const;

    /// Like `Kernel::next_impact`. It fails at impacts in two tiles that have one time, as their
    /// order is unknown; the bodies are right up to there.
    ///
    /// The caller promises not to look at the bodies during `unobserved` impacts. If those cover
    /// the window, it *commits*: the bodies take the tiles' last flights at once, in new slots.
    std::optional<Event> next_impact(Bodies& bodies, double& now, double until,
                                     std::size_t unobserved);
    [[nodiscard]] bool commits() const { return commits_; }
    /// During a commit, what the impact that was last handed out did.
    [[nodiscard]] const Impact& outcome() const {
        const Turn& turn = turns_[turns_taken_ - 1];
        return reports_[turn.tile].outcomes[turn.place];
    }

private:
    /// Where an impact is reported.
    struct Turn {
        double time;
        std::uint32_t tile;
        std::uint32_t place;
    };

    [[nodiscard]] const Event& event_of(std::size_t turn) const {
        return reports_[turns_[turn].tile].impacts[turns_[turn].place];
    }
    void put_in_order(std::size_t first_tile, std::size_t end_tile);
    void judge();
    void commit(Bodies& bodies);

    Workers workers_;
    Stage stage_ = Stage::closed;
    WindowScale scale_;
    std::optional<Tiling> tiling_;
    double halo_ = 0;
    LargeArray<std::uint16_t> owners_;                 // By slot.
    std::vector<std::vector<std::uint32_t>> members_;  // By chunk of slots, then by tile.
    std::vector<TileRun> runs_;        // By tile if it may commit, or else by thread.
    std::vector<TileReport> reports_;  // By tile.
    std::size_t tiles_done_ = 0;
    LargeArray<Turn> turns_;  // In order of time, up to the first tie.
    std::size_t turns_taken_ = 0;
    bool ends_in_tie_ = false;
    bool may_commit_ = false;
    bool commits_ = false;
};

}  // namespace carom::exact
