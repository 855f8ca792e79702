#include "physics/exact/scheduler.hpp"

#include <numeric>

#include "geometry/locality.hpp"

namespace carom::exact {
namespace {

/// Opening a window costs about one event for this many spheres.
constexpr std::size_t spheres_for_an_event = 4;

// An error spreads inward by a diameter for each impact in a chain, and by the spheres' own travel.
constexpr double halo_in_radii = 8;
constexpr double halo_in_travels = 4.5;
constexpr double halo_growth = 1.15;
constexpr double halo_decay = 0.998;

/// Below this, the pause while a window is run speculatively would show in a viewer that keeps up
/// without.
constexpr std::size_t spheres_that_always_need_tiles = 250'000;

/// So that a tile finds its spheres in few places of memory.
void sort_by_place(Bodies& bodies, const Space& space) {
    std::vector<std::uint64_t> keys(bodies.size());
    for (std::size_t slot = 0; slot < keys.size(); ++slot)
        keys[slot] = locality_key(bodies.flights[slot].position, space);
    Bodies sorted;
    sorted.gather(bodies, sorted_order(keys));
    bodies = std::move(sorted);
}

}  // namespace

void Scheduler::reset(const Collider& collider) {
    collider_ = collider;
    kernel_.reset(collider);
    speculation_.close();
    is_sorted_ = false;
}

bool Scheduler::open_speculation(Bodies& bodies, const WindowScale& scale, bool observed) {
    const Space& space = collider_.world.space;
    const double halo = tuning_.halo * halo_factor_ *
                        (halo_in_radii * scale.radius + halo_in_travels * scale.travel);
    const std::optional<Tiling> tiling = Tiling::choose(
        bodies, space, scale, classes_.back().largest_radius, halo, threads_, tuning_);
    if (!tiling) return false;
    if (bodies.size() >= spheres_that_always_need_tiles) {
        kernel_ = {};
        kernel_.reset(collider_);
        unsorted_ = {};
    }
    if (!std::exchange(is_sorted_, true)) sort_by_place(bodies, space);
    speculation_.open(bodies, collider_.world, scale, *tiling, halo, observed);
    return true;
}

void Scheduler::open_window(Bodies& bodies, double now, double until, bool observed) {
    const World& world = collider_.world;
    if (classes_.empty()) classes_ = size_classes(bodies, world.space);
    const WindowScale scale = fitted_to(until, scale_window(bodies, classes_, world, now, tuning_));
    const bool may_pause = !tuning_.smooth || until - now > (scale.end - now) / 3 ||
                           bodies.size() >= spheres_that_always_need_tiles;
    if (windows_without_tiles_ == 0 && may_pause && open_speculation(bodies, scale, observed))
        return;
    windows_without_tiles_ = std::max(0, windows_without_tiles_ - 1);

    all_slots_.resize(bodies.size());
    std::iota(all_slots_.begin(), all_slots_.end(), 0);
    std::swap(bodies, unsorted_);
    kernel_.open(plan_window(scale, classes_, world.space, {scale.occupied}, tuning_), unsorted_,
                 all_slots_, bodies);
    for (std::size_t level = 0; level < classes_.size(); ++level)
        classes_[level].crowding = kernel_.broad_phase().crowding(level);
}

void Scheduler::learn_from_speculation() {
    failures_in_a_row_ = 0;
    halo_factor_ *= halo_decay;
    for (std::size_t level = 0; level < classes_.size(); ++level)
        classes_[level].crowding = speculation_.crowding(level);
}

/// A second try gets a wider halo. Where that fails too, as for a bullet or a perfect crystal, a
/// still wider one will not help, and the tiles rest for longer each time.
void Scheduler::learn_from_failure() {
    speculation_.close();
    if (++failures_in_a_row_ == 1) {
        halo_factor_ = std::min(halo_factor_ * halo_growth, 2.0);
    } else {
        windows_without_tiles_ = 1 << std::min(failures_in_a_row_, 7);
    }
}

std::optional<Event> Scheduler::next_impact(Bodies& bodies, double& now, double until,
                                            std::size_t& budget, std::size_t unobserved) {
    while (budget > 0) {
        if (kernel_.is_open()) {
            std::optional<Event> impact = kernel_.next_impact(bodies, now, until, budget);
            if (kernel_.is_open()) return impact;
            continue;
        }
        switch (speculation_.stage()) {
            case Speculation::Stage::closed:
                open_window(bodies, now, until, unobserved == 0);
                budget -= std::min(budget - 1, bodies.size() / spheres_for_an_event);
                break;
            case Speculation::Stage::running:
                budget -= std::min(budget,
                                   1 + speculation_.run_some(bodies, collider_, classes_, tuning_));
                break;
            case Speculation::Stage::failed:
                learn_from_failure();
                break;
            case Speculation::Stage::ready:
                std::optional<Event> impact =
                    speculation_.next_impact(bodies, now, until, unobserved);
                budget -= impact && !speculation_.commits() ? 1 : 0;
                if (speculation_.stage() == Speculation::Stage::ready) return impact;
                if (speculation_.stage() == Speculation::Stage::closed) learn_from_speculation();
        }
    }
    return std::nullopt;
}

}  // namespace carom::exact
