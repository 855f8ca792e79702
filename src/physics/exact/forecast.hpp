#pragma once

#include "physics/exact/tile_run.hpp"
#include "physics/parallel.hpp"

namespace carom::exact {

/// Finds all of a window's impacts beforehand, tile by tile and on all threads, without touching
/// the bodies. It then hands them out in the order in which one kernel would have found them.
class Forecast {
public:
    enum class Stage { closed, running, failed, ready };

    explicit Forecast(Workers workers) : workers_(std::move(workers)) {}

    /// `halo` is how far around its region a tile takes copies.
    void open(const Bodies& bodies, const World& world, const WindowScale& scale,
              const Tiling& tiling, double halo);
    /// Runs a tile on each thread, and returns how many spheres that was for each.
    std::size_t run_some(const Bodies& bodies, const Collider& collider,
                         std::span<const SizeClass> classes, const Tuning& tuning);
    void close() { stage_ = Stage::closed; }

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] double crowding(std::size_t level) const;

    /// Like `Kernel::next_impact`. It fails if impacts in two tiles have one time, as their order
    /// is then unknown; the bodies are right up to there.
    std::optional<Event> next_impact(const Bodies& bodies, double& now, double until);

private:
    /// A tile's impacts that are still to come.
    struct Queue {
        double time;
        const Event* next;
        const Event* end;
    };

    void judge();

    Workers workers_;
    Stage stage_ = Stage::closed;
    WindowScale scale_;
    std::optional<Tiling> tiling_;
    double halo_ = 0;
    LargeArray<std::uint16_t> owners_;                 // By slot.
    std::vector<std::vector<std::uint32_t>> members_;  // By chunk of slots, then by tile.
    std::vector<TileRun> runs_;                        // By thread.
    std::vector<TileReport> reports_;                  // By tile.
    std::size_t tiles_done_ = 0;
    std::vector<Queue> queues_;  // A heap.
};

}  // namespace carom::exact
