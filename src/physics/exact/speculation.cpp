#include "physics/exact/speculation.hpp"

#include <atomic>
#include <utility>

#include "physics/exact/mender.hpp"

namespace carom::exact {
namespace {

constexpr std::size_t impacts_fetched_ahead = 6;
/// For each thread. They wait for one another at the end, which matters less after several tiles.
constexpr std::size_t least_spheres_between_waits = 600'000;
// Factors on the halo and the seam, for the second run of a window that could not be mended.
constexpr double second_halo = 2;
constexpr double second_seam = 1.5;

}  // namespace

void Speculation::open(const Bodies& bodies, const World& world, const TilePlan& plan,
                       Bodies& spare, const std::function<void()>& chore) {
    deal_.make(bodies, world, plan, workers_, chore);
    plan_ = plan;
    tiles_run_ = turns_taken_ = 0;
    has_run_again_ = false;
    reports_.resize(plan.tiling.size() + 1);
    tracks_.resize(bodies.size());
    spare.make_room(bodies.size(), bodies);
    stage_ = Stage::running;
}

std::size_t Speculation::run_some(const Bodies& bodies, const Collider& collider,
                                  std::span<const SizeClass> classes, const Tuning& tuning,
                                  std::size_t budget, Bodies& spare) {
    const std::size_t tiles = plan_->tiling.size();
    const std::size_t in_tile = bodies.size() / tiles + 1;
    const std::size_t threads = std::min<std::size_t>(workers_.count(), tiles - tiles_run_);
    if (threads > 1 && !tuning.smooth) budget = std::max(budget, least_spheres_between_waits);
    const std::size_t rounds = std::clamp<std::size_t>(budget / in_tile, 1, tiles);
    const std::size_t count = std::min(rounds * threads, tiles - tiles_run_);
    runs_.resize(std::max(threads, runs_.size()));

    const TiledWindow window{*plan_, collider, bodies, deal_.owners(), tracks_, spare};
    std::atomic<std::size_t> taken = threads;
    const auto work = [&](std::size_t thread, std::size_t) {
        for (std::size_t next = thread; next < count; next = taken++) {
            const std::size_t tile = tiles_run_ + next;
            // Two threads must not write to one cache line, as they would in neighbouring reports.
            TileReport report = std::exchange(reports_[tile], {});
            runs_[thread].run(window, deal_, tile, classes, tuning, report);
            reports_[tile] = std::move(report);
        }
    };
    // If memory runs out meanwhile, the window is given up. It has not touched the spheres.
    stage_ = Stage::closed;
    workers_.for_each_chunk(threads, work, 1);
    tiles_run_ += count;
    stage_ = tiles_run_ == tiles ? finish(window) : Stage::running;
    return (count + threads - 1) / threads * in_tile;
}

Speculation::Stage Speculation::finish(const TiledWindow& window) {
    Mender mender(window, std::span(reports_).first(reports_.size() - 1), reports_.back());
    if (mender.mend(workers_)) {
        const std::size_t copies = deal_.copy_count() + 1;
        share_mended_ = static_cast<double>(mender.loose_count()) / static_cast<double>(copies);
        ends_in_tie_ = put_in_order(reports_, plan_->scale, workers_, turns_);
        return Stage::ready;
    }
    if (std::exchange(has_run_again_, true)) return Stage::failed;
    plan_->halo *= second_halo;
    plan_->seam *= second_seam;
    deal_.make(window.source, window.collider.world, *plan_, workers_, {});
    tiles_run_ = 0;
    return Stage::running;
}

double Speculation::crowding(std::size_t level) const {
    const std::size_t tiles = plan_->tiling.size();
    double sum = 0;
    for (const TileReport& report : std::span(reports_).first(tiles)) sum += report.crowding[level];
    return sum / static_cast<double>(tiles);
}

bool Speculation::needs_replay() const {
    return ends_in_tie_ || std::ranges::any_of(reports_, &TileReport::needs_replay);
}

void Speculation::add_entries(std::span<std::int64_t> entered) const {
    for (const TileReport& report : reports_)
        std::ranges::transform(report.entered, entered, entered.begin(), std::plus{});
}

const Event* Speculation::next_impact(const Bodies& bodies, double& now, double until) {
    const bool is_over = turns_taken_ == turns_.size();
    if (is_over && ends_in_tie_) {
        stage_ = Stage::failed;
        return nullptr;
    }
    if ((is_over ? plan_->scale.end : event_of(turns_taken_).time) > until) {
        now = std::max(now, until);
        return nullptr;
    }
    if (is_over) {
        now = plan_->scale.end;
        stage_ = Stage::closed;
        return nullptr;
    }
    const Event& event = event_of(turns_taken_);
    if (event.is_stale(bodies)) {
        stage_ = Stage::failed;
        return nullptr;
    }
    if (turns_taken_ + 2 * impacts_fetched_ahead < turns_.size()) {
        prefetch(&event_of(turns_taken_ + 2 * impacts_fetched_ahead));
        bodies.warm(event_of(turns_taken_ + impacts_fetched_ahead).a);
        bodies.warm(event_of(turns_taken_ + impacts_fetched_ahead).b);
    }
    ++turns_taken_;
    now = event.time;
    return &event;
}

}  // namespace carom::exact
