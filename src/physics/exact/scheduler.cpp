#include "physics/exact/scheduler.hpp"
#include <utility>

#include <numeric>

#include "geometry/locality.hpp"

namespace carom::exact {
namespace {

/// Opening a window costs about one event for this many spheres.
constexpr std::size_t spheres_for_an_event = 4;

// An error spreads inward by a diameter for each impact in a chain, and by the spheres' own travel.
constexpr double halo_in_radii = 8.5;
constexpr double halo_in_travels = 4.5;
// Chains are longer where a sphere has more impacts in a window, as in a dense fluid.
constexpr double usual_impacts = 1.3;
constexpr double halo_growth_for_an_impact = 0.5;
// The halo shrinks with each window, and grows with the share of tiles that go wrong. That share
// settles near 2%, where a wider halo would cost as much as it saves.
constexpr double halo_growth = 0.1;
constexpr double halo_decay = 0.998;

/// The share of its usual length below which a window is not cut to end at a stop, but replayed in
/// parts. Opening it anew costs each thread less, the more there are to share that.
double shortest_window(int threads) {
    return 1 / (1 + 0.65 * threads);
}

/// Below this, the pause while a window is run speculatively would show in a viewer that keeps up
/// without.
constexpr std::size_t spheres_that_always_need_tiles = 250'000;

/// So that a tile finds its spheres in few places of memory.
void sort_by_place(Bodies& bodies, const Space& space, Bodies& spare) {
    std::vector<std::uint64_t> keys(bodies.size());
    for (std::size_t slot = 0; slot < keys.size(); ++slot)
        keys[slot] = locality_key(bodies.flights[slot].position, space);
    spare.gather(bodies, sorted_order(keys));
    std::swap(bodies, spare);
}

/// A tile does not see what hits the far side of a sphere that is deeper than its halo, and so
/// would surely go wrong.
bool cuts_a_giant(const Tiling& tiling, const Bodies& bodies, double halo) {
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const double radius = bodies.balls[slot].radius;
        if (radius <= halo) continue;
        const Vec3 center = bodies.flights[slot].position;
        if (!lies_within({center - radius, center + radius}, tiling.region(tiling.tile_at(center))))
            return true;
    }
    return false;
}

/// A window that `fitted_to` has made end at `until` includes that moment.
bool ends_by(double until, const WindowScale& scale) {
    return scale.end <= std::nextafter(until, HUGE_VAL);
}

}  // namespace

void Scheduler::reset(const Collider& collider) {
    collider_ = collider;
    kernel_.reset(collider);
    speculation_.close();
    committed_until_ = -HUGE_VAL;
    is_sorted_ = must_replay_ = false;
}

bool Scheduler::open_speculation(Bodies& bodies, WindowScale scale, double until, bool may_commit) {
    const Space& space = collider_.world.space;
    scale = fitted_to(until, scale, shortest_window(may_commit && !tuning_.smooth ? threads_ : 1));
    const double chain =
        std::max(1.0, 1 + halo_growth_for_an_impact * (scale.impacts - usual_impacts));
    const double halo = tuning_.halo * halo_factor_ *
                        (halo_in_radii * chain * scale.radius + halo_in_travels * scale.travel);
    const bool commits = may_commit && ends_by(until, scale);
    const std::optional<Tiling> tiling = Tiling::choose(
        bodies, space, scale, {classes_.back().largest_radius, halo, threads_, commits}, tuning_);
    if (!tiling) return false;
    if (tuning_.tiles == 0 && classes_.back().largest_radius > halo &&
        cuts_a_giant(*tiling, bodies, halo))
        return false;
    if (bodies.size() >= spheres_that_always_need_tiles) {
        kernel_ = {};
        kernel_.reset(collider_);
    }
    // A commit leaves them sorted.
    if (!commits && !std::exchange(is_sorted_, true)) sort_by_place(bodies, space, spare_);
    speculation_.open(bodies, collider_.world, {scale, *tiling, halo, commits}, spare_);
    return true;
}

void Scheduler::open_window(Bodies& bodies, double now, double until, std::size_t unobserved) {
    const World& world = collider_.world;
    if (classes_.empty()) classes_ = size_classes(bodies, world.space);
    const WindowScale usual = scale_window(bodies, classes_, world, now, tuning_);
    const bool may_pause = !tuning_.smooth || until - now > (usual.end - now) / 3 ||
                           bodies.size() >= spheres_that_always_need_tiles;
    const bool may_commit = !must_replay_ && unobserved >= bodies.size();
    if (windows_without_tiles_ == 0 && may_pause &&
        open_speculation(bodies, usual, until, may_commit))
        return;
    windows_without_tiles_ = std::max(0, windows_without_tiles_ - 1);
    must_replay_ = false;

    const WindowScale scale = fitted_to(until, usual, shortest_window(1));
    all_slots_.resize(bodies.size());
    std::iota(all_slots_.begin(), all_slots_.end(), 0);
    std::swap(bodies, spare_);
    kernel_.open(plan_window(scale, classes_, world.space, {scale.occupied}, tuning_), spare_,
                 all_slots_, bodies);
    for (std::size_t level = 0; level < classes_.size(); ++level)
        classes_[level].crowding = kernel_.broad_phase().crowding(level);
}

/// What is asked for may have changed since the window was opened. It is then run again.
bool Scheduler::commit(Bodies& bodies, double& now, double until, std::size_t unobserved) {
    speculation_.close();
    const WindowScale& scale = speculation_.plan().scale;
    must_replay_ = speculation_.needs_replay() || speculation_.impact_count() > unobserved ||
                   !ends_by(until, scale);
    if (must_replay_) return false;
    std::swap(bodies, spare_);
    committed_until_ = scale.end;
    now = std::min(scale.end, until);
    is_sorted_ = true;
    learn_from_speculation();
    return true;
}

void Scheduler::learn_from_speculation() {
    failures_in_a_row_ = 0;
    // Milestones and hops come in spells.
    must_replay_ = speculation_.needs_replay();
    halo_factor_ = std::min(
        halo_factor_ * halo_decay * (1 + halo_growth * speculation_.share_run_again()), 2.0);
    for (std::size_t level = 0; level < classes_.size(); ++level)
        classes_[level].crowding = speculation_.crowding(level);
}

/// Where a wider halo has not helped, as for a bullet or a perfect crystal, the tiles rest for
/// longer each time. A single tie is chance.
void Scheduler::learn_from_failure() {
    speculation_.close();
    must_replay_ = false;
    failures_in_a_row_ += speculation_.share_run_again() > 0 && failures_in_a_row_ == 0 ? 2 : 1;
    if (failures_in_a_row_ > 1) windows_without_tiles_ = 1 << std::min(failures_in_a_row_, 7);
}

Scheduler::Found Scheduler::advance(Bodies& bodies, double& now, double until, std::size_t& budget,
                                    std::size_t unobserved) {
    while (budget > 0) {
        if (kernel_.is_open()) {
            Found found{kernel_.next_impact(bodies, now, until, budget)};
            if (kernel_.is_open()) return found;
            continue;
        }
        switch (speculation_.stage()) {
            case Speculation::Stage::closed:
                if (until < committed_until_) return {};
                open_window(bodies, now, until, unobserved);
                budget -= std::min(budget - 1, bodies.size() / spheres_for_an_event);
                break;
            case Speculation::Stage::running:
                budget -= std::min(budget, speculation_.run_some(bodies, collider_, classes_,
                                                                 tuning_, budget, spare_));
                break;
            case Speculation::Stage::failed:
                learn_from_failure();
                break;
            case Speculation::Stage::ready:
                if (speculation_.plan().commits) {
                    if (commit(bodies, now, until, unobserved)) return {.committed = &speculation_};
                    break;
                }
                Found found{speculation_.next_impact(bodies, now, until)};
                budget -= found.impact ? 1 : 0;
                if (speculation_.stage() == Speculation::Stage::ready) return found;
                if (speculation_.stage() == Speculation::Stage::closed) learn_from_speculation();
        }
    }
    return {};
}

}  // namespace carom::exact
