#pragma once

#include "physics/exact/deal.hpp"
#include "physics/exact/kernel.hpp"

namespace carom::exact {

/// Runs one tile at a time through a window, with copies of the spheres in its halo.
///
/// Copies miss impacts from beyond the halo and go wrong, and now and then so does one of the
/// tile's own spheres. So it logs the *legs* of flight near its cuts, for the `Mender`.
class TileRun {
public:
    void run(const TiledWindow& window, const Deal& deal, std::size_t tile,
             std::span<const SizeClass> classes, const Tuning& tuning, TileReport& report);

private:
    [[nodiscard]] const World& world() const { return window_->collider.world; }
    [[nodiscard]] const WindowScale& scale() const { return window_->plan.scale; }
    [[nodiscard]] bool is_own(std::uint32_t slot) const {
        return (marks_[slot] & BorderMarks::is_copy) == 0;
    }

    void open(std::span<const SizeClass> classes, const Tuning& tuning);
    void mark_copies();
    void run_events();
    void count_entries(std::uint32_t slot, double time);
    /// Before an impact of which either sphere has left the core.
    void end_legs(const Event& event);
    void log_leg(std::uint32_t slot, std::uint32_t partner, std::uint32_t place);
    /// For one of the tile's own spheres, makes the leg's claims. For a copy, notes the leg's hash,
    /// against which the owner's claim is checked.
    void share_leg(std::uint32_t slot, std::uint32_t partner, double time, std::uint32_t leg);
    /// Copies the tile's own spheres into the window's result, from `first_slot` on.
    void end_last_legs(std::size_t first_slot);
    void link_tracks();

    // Of the present run.
    const TiledWindow* window_ = nullptr;
    TileReport* report_ = nullptr;
    std::size_t tile_ = 0;

    LargeArray<std::uint32_t> members_;
    Kernel kernel_;
    Bodies bodies_;
    std::span<std::uint8_t> marks_;      // By slot.
    std::vector<std::uint32_t> tracks_;  // Likewise.
    std::vector<std::uint64_t> copied_legs_;
};

}  // namespace carom::exact
