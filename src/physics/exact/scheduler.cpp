#include "physics/exact/scheduler.hpp"

#include <new>
#include <numeric>
#include <utility>

#include "geometry/locality.hpp"

namespace carom::exact {
namespace {

/// Opening a window costs about one event for this many spheres.
constexpr std::size_t spheres_for_an_event = 4;

// A fault spreads by a diameter for each impact in a chain, and by the spheres' own travel. Seams
// are as deep as it hardly ever gets.
constexpr double spread_in_radii = 8.5;
constexpr double spread_in_travels = 4.5;
// Chains are longer where a sphere has more impacts in a window, as in a dense fluid.
constexpr double usual_impacts = 1.3;
constexpr double spread_growth_for_an_impact = 0.5;
/// The halo's depth as a share of that spread, before `halo_factor_` adapts it.
constexpr double usual_halo = 0.3;
/// A wider halo costs as much as it saves when about this many spheres are mended for each copy.
/// That is less with more threads, as they wait for most of the mending.
constexpr double best_share_mended = 0.017;
// Seams narrow with each window. After one that was mended only in its second run, they and the
// halo widen.
constexpr double growth_after_rerun = 1.2;
constexpr double narrowest_seam = 0.7;
constexpr double widest_seam = 3;
constexpr double seam_decay = 0.999;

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

/// A tile does not see what hits the far side of a sphere that reaches beyond a seam, and that
/// could not be mended.
bool cuts_a_giant(const Tiling& tiling, const Bodies& bodies, double seam) {
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const double radius = bodies.balls[slot].radius;
        if (radius <= seam) continue;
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

std::optional<TilePlan> Scheduler::plan_tiles(const Bodies& bodies, WindowScale scale, double until,
                                              bool may_commit) const {
    const Space& space = collider_.world.space;
    scale = fitted_to(until, scale, shortest_window(may_commit && !tuning_.smooth ? threads_ : 1));
    const double chain =
        std::max(1.0, 1 + spread_growth_for_an_impact * (scale.impacts - usual_impacts));
    const double spread = spread_in_radii * chain * scale.radius + spread_in_travels * scale.travel;
    const double halo = tuning_.halo * halo_factor_ * usual_halo * spread;
    const double largest_radius = classes_.back().largest_radius;
    // A fault also leaps across a larger sphere, unless that is a giant and keeps off the cuts.
    const double leap = largest_radius > spread ? 0 : 4 * (largest_radius - scale.radius);
    const double seam = seam_factor_ * (spread + leap);
    const bool commits = may_commit && ends_by(until, scale);
    const std::optional<Tiling> tiling =
        Tiling::choose(bodies, space, scale, {largest_radius, halo, threads_, commits}, tuning_);
    if (!tiling ||
        (tuning_.tiles == 0 && largest_radius > seam && cuts_a_giant(*tiling, bodies, seam)))
        return std::nullopt;
    return TilePlan{scale, *tiling, halo, seam, commits, largest_radius};
}

void Scheduler::open_window(Bodies& bodies, double now, double until, std::size_t unobserved,
                            const std::function<void()>& chore) {
    const World& world = collider_.world;
    if (classes_.empty()) classes_ = size_classes(bodies, world.space);
    const WindowScale usual = scale_window(bodies, classes_, world, now, tuning_);
    const bool is_large = bodies.size() >= spheres_that_always_need_tiles;
    const bool may_pause = !tuning_.smooth || until - now > (usual.end - now) / 3 || is_large;
    const bool may_commit = !must_replay_ && unobserved >= bodies.size();
    const std::optional<TilePlan> plan = windows_without_tiles_ == 0 && may_pause
                                             ? plan_tiles(bodies, usual, until, may_commit)
                                             : std::nullopt;
    if (!plan) {
        if (chore) chore();
        return open_kernel(bodies, fitted_to(until, usual, shortest_window(1)));
    }
    if (is_large) {
        kernel_ = {};
        kernel_.reset(collider_);
    }
    // A commit leaves them sorted.
    if (!plan->commits && !std::exchange(is_sorted_, true))
        sort_by_place(bodies, world.space, spare_);
    speculation_.open(bodies, world, *plan, spare_, chore);
}

/// Booking takes one thread, so the others begin the next window meanwhile.
void Scheduler::open_next_window(Bodies& bodies, double now, double until, std::size_t unobserved,
                                 const Booker& book) {
    bool is_booked = false;
    const auto book_once = [&] {
        if (!std::exchange(is_booked, true)) book(speculation_);
    };
    try {
        open_window(bodies, now, until, unobserved - speculation_.impact_count(), book_once);
    } catch (const std::bad_alloc&) {
        // The spheres have already been through the window.
        book_once();
        throw;
    }
}

void Scheduler::open_kernel(Bodies& bodies, const WindowScale& scale) {
    windows_without_tiles_ = std::max(0, windows_without_tiles_ - 1);
    must_replay_ = false;
    all_slots_.resize(bodies.size());
    std::iota(all_slots_.begin(), all_slots_.end(), 0);
    std::swap(bodies, spare_);
    kernel_.open(plan_window(scale, classes_, collider_.world.space, {scale.occupied}, tuning_),
                 spare_, all_slots_, bodies);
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
    // Milestones and hops come in spells.
    must_replay_ = speculation_.needs_replay();
    if (speculation_.has_run_again()) {
        // Running every window twice is worse than going without tiles.
        if (seam_factor_ == widest_seam) rest_tiles(2);
        seam_factor_ = std::min(seam_factor_ * growth_after_rerun, widest_seam);
        halo_factor_ *= growth_after_rerun;
    } else {
        failures_in_a_row_ = 0;
        seam_factor_ = std::max(seam_factor_ * seam_decay, narrowest_seam);
        // Faults become rare very quickly as the halo widens, so a small step is enough.
        const double excess = speculation_.share_mended() * (threads_ + 2) / 3 / best_share_mended;
        halo_factor_ *= std::pow(std::clamp(excess, 0.25, 16.0), 0.1);
    }
    halo_factor_ = std::clamp(halo_factor_, 0.5, 4.0);
    for (std::size_t level = 0; level < classes_.size(); ++level)
        classes_[level].crowding = speculation_.crowding(level);
}

/// Where a wider halo has not helped, as for a bullet or a perfect crystal, the tiles rest for
/// longer each time. A single tie is chance.
void Scheduler::learn_from_failure() {
    speculation_.close();
    must_replay_ = false;
    rest_tiles(speculation_.has_run_again() ? 2 : 1);
}

void Scheduler::rest_tiles(int least_failures) {
    failures_in_a_row_ = std::max(failures_in_a_row_ + 1, least_failures);
    if (failures_in_a_row_ > 1) windows_without_tiles_ = 1 << std::min(failures_in_a_row_, 7);
}

Scheduler::Found Scheduler::advance(Bodies& bodies, double& now, double until, std::size_t& budget,
                                    std::size_t unobserved, const Booker& book) {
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
                    if (!commit(bodies, now, until, unobserved)) break;
                    if (until < committed_until_) {
                        book(speculation_);
                    } else {
                        open_next_window(bodies, now, until, unobserved, book);
                        budget -= std::min(budget - 1, bodies.size() / spheres_for_an_event);
                    }
                    return {.has_committed = true};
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
