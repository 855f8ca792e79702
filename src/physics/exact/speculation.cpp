#include "physics/exact/speculation.hpp"

#include <atomic>
#include <numeric>

#include "base/hot.hpp"

namespace carom::exact {
namespace {

constexpr std::size_t slots_in_chunk = 4096;
constexpr std::size_t impacts_fetched_ahead = 6;
/// For the tiles that went wrong, over the first.
constexpr double second_halo = 1.4;

}  // namespace

void Speculation::open(const Bodies& bodies, const World& world, const Plan& plan, Bodies& spare) {
    stage_ = Stage::running;
    plan_ = plan;
    turns_taken_ = 0;
    share_run_again_ = 0;
    reports_.resize(plan.tiling.size());
    waiting_.resize(plan.tiling.size());
    std::iota(waiting_.begin(), waiting_.end(), 0);
    if (plan.commits) spare.make_room(bodies.size(), bodies);
    deal(bodies, world);
}

/// Adds to `owned` how many of these slots each tile gets.
CAROM_HOT void Speculation::deal_chunk(const Bodies& bodies, const World& world,
                                       std::uint32_t first, std::uint32_t end,
                                       std::span<std::size_t> owned) {
    const Tiling& tiling = plan_->tiling;
    std::vector<std::uint32_t>* const lists = &members_[first / slots_in_chunk * tiling.size()];
    // Halfway along its flight, a fast sphere is nearer to those that it will meet.
    const double halfway = (plan_->scale.start + plan_->scale.end) / 2;
    const double halo = plan_->halo;
    const Vec3 gravity = world.gravity;
    const bool wraps = any(world.space.periodic);
    std::size_t owner = 0;
    for (std::uint32_t slot = first; slot < end; ++slot) {
        const Vec3 center = bodies.flights[slot].position_at(halfway, gravity);
        const double reach = halo + bodies.balls[slot].radius;
        // Most lie deep in the tile of the slot before.
        if (lies_within({center - reach, center + reach}, regions_[owner])) {
            lists[owner].push_back(slot);
        } else {
            Vec3 in_box = center;
            if (wraps) world.space.wrap(in_box);
            owner = tiling.tile_at(in_box);
            tiling.visit_tiles_near(in_box, reach,
                                    [&](std::size_t tile) { lists[tile].push_back(slot); });
        }
        owners_[slot] = static_cast<std::uint16_t>(owner);
        ++owned[owner];
    }
}

/// Gives each sphere an owner, and lists it there and in the halos that hold it.
void Speculation::deal(const Bodies& bodies, const World& world) {
    const std::size_t tiles = plan_->tiling.size();
    regions_.resize(tiles);
    for (std::size_t tile = 0; tile < tiles; ++tile) regions_[tile] = plan_->tiling.region(tile);
    resize_anew(owners_, bodies.size());
    members_.resize((bodies.size() / slots_in_chunk + 1) * tiles);
    for (std::vector<std::uint32_t>& members : members_) members.clear();
    std::vector<std::atomic<std::size_t>> owned(tiles);
    const auto deal_some = [&](std::uint32_t first, std::uint32_t end) {
        std::vector<std::size_t> counts(tiles);
        deal_chunk(bodies, world, first, end, counts);
        for (std::size_t tile = 0; tile < tiles; ++tile) owned[tile] += counts[tile];
    };
    workers_.for_each_chunk(bodies.size(), deal_some, slots_in_chunk);
    first_slots_.assign(tiles, 0);
    for (std::size_t tile = 1; tile < tiles; ++tile)
        first_slots_[tile] = first_slots_[tile - 1] + owned[tile - 1];
}

std::size_t Speculation::run_some(const Bodies& bodies, const Collider& collider,
                                  std::span<const SizeClass> classes, const Tuning& tuning,
                                  std::size_t budget, Bodies& spare) {
    const Plan& plan = *plan_;
    const std::size_t tiles = plan.tiling.size();
    const std::size_t in_tile = bodies.size() / tiles + 1;
    const std::size_t threads = std::min<std::size_t>(workers_.count(), waiting_.size());
    // Threads wait for one another at the end, which matters less after several tiles.
    const std::size_t least_rounds = threads > 1 && !tuning.smooth ? 4 : 1;
    const std::size_t rounds =
        std::clamp(budget / in_tile, least_rounds, std::max(tiles, least_rounds));
    const std::size_t count = std::min(rounds * threads, waiting_.size());
    runs_.resize(std::max(threads, runs_.size()));

    const auto run_tile = [&](std::size_t tile, TileRun& run) {
        std::vector<std::uint32_t> members;
        members.reserve(2 * in_tile);
        for (std::size_t list = tile; list < members_.size(); list += tiles)
            members.insert(members.end(), members_[list].begin(), members_[list].end());
        Coverage coverage =
            plan.tiling.coverage(tile, plan.scale.occupied, plan.halo + plan.scale.radius);
        coverage.share = static_cast<double>(members.size()) / static_cast<double>(bodies.size());
        // Two threads must not write to one cache line, as they would in neighbouring reports.
        TileReport report = std::move(reports_[tile]);
        run.run({collider, bodies, plan.tiling, owners_, tile, plan.halo,
                 plan.commits ? &spare : nullptr, first_slots_[tile]},
                plan_window(plan.scale, classes, collider.world.space, coverage, tuning), members,
                report);
        reports_[tile] = std::move(report);
    };
    std::atomic<std::size_t> taken = 0;
    const auto work = [&](std::size_t thread, std::size_t) {
        for (std::size_t next = taken++; next < count; next = taken++)
            run_tile(waiting_[waiting_.size() - 1 - next], runs_[thread]);
    };
    workers_.for_each_chunk(threads, work, 1);
    waiting_.resize(waiting_.size() - count);
    if (waiting_.empty()) judge(bodies, collider.world);
    return (count + threads - 1) / threads * in_tile;
}

void Speculation::judge(const Bodies& bodies, const World& world) {
    for (std::size_t tile = 0; tile < reports_.size(); ++tile) {
        std::uint64_t balance = 0;
        for (const TileReport& report : reports_) balance += report.balances[tile];
        if (balance != 0 || !reports_[tile].is_orderly) waiting_.push_back(tile);
    }
    if (waiting_.empty()) {
        stage_ = Stage::ready;
        ends_in_tie_ = put_in_order(reports_, plan_->scale, workers_, turns_);
    } else if (share_run_again_ > 0) {
        stage_ = Stage::failed;
    } else {
        share_run_again_ =
            static_cast<double>(waiting_.size()) / static_cast<double>(reports_.size());
        plan_->halo *= second_halo;
        deal(bodies, world);
    }
}

double Speculation::crowding(std::size_t level) const {
    double sum = 0;
    for (const TileReport& report : reports_) sum += report.crowding[level];
    return sum / static_cast<double>(reports_.size());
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
    if ((is_over ? plan_->scale.end : turns_[turns_taken_].time) > until) {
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
