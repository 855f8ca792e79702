#include "physics/exact/speculation.hpp"

namespace carom::exact {
namespace {

constexpr std::size_t slots_in_chunk = 8192;
constexpr std::size_t impacts_fetched_ahead = 6;
/// A commit keeps every tile's working space, which for more spheres would take too much memory.
constexpr std::size_t most_spheres_to_commit = 250'000;

}  // namespace

void Speculation::open(const Bodies& bodies, const World& world, const WindowScale& scale,
                       const Tiling& tiling, double halo, bool observed) {
    stage_ = Stage::running;
    scale_ = scale;
    tiling_ = tiling;
    halo_ = halo;
    tiles_done_ = turns_taken_ = 0;
    may_commit_ = !observed && bodies.size() <= most_spheres_to_commit;
    commits_ = false;
    const std::size_t tiles = tiling.size();
    reports_.resize(tiles);
    std::vector<Region> regions(tiles);
    for (std::size_t tile = 0; tile < tiles; ++tile) regions[tile] = tiling.region(tile);

    resize_anew(owners_, bodies.size());
    members_.resize((bodies.size() / slots_in_chunk + 1) * tiles);
    for (std::vector<std::uint32_t>& members : members_) members.clear();
    const auto deal = [&](std::uint32_t first, std::uint32_t end) {
        const std::span lists = std::span(members_).subspan(first / slots_in_chunk * tiles, tiles);
        for (std::uint32_t slot = first; slot < end; ++slot) {
            // Halfway along its flight, a fast sphere is nearer to those that it will meet.
            Vec3 center =
                bodies.flights[slot].position_at((scale.start + scale.end) / 2, world.gravity);
            world.space.wrap(center);
            const std::size_t owner = tiling.tile_at(center);
            owners_[slot] = static_cast<std::uint16_t>(owner);
            const double reach = halo + bodies.balls[slot].radius;
            if (lies_within({center - reach, center + reach}, regions[owner])) {
                lists[owner].push_back(slot);
            } else {
                tiling.visit_tiles({center - reach, center + reach},
                                   [&](std::size_t tile) { lists[tile].push_back(slot); });
            }
        }
    };
    workers_.for_each_chunk(bodies.size(), deal, slots_in_chunk);
}

std::size_t Speculation::run_some(const Bodies& bodies, const Collider& collider,
                                  std::span<const SizeClass> classes, const Tuning& tuning) {
    const std::size_t tiles = tiling_->size();
    const std::size_t count = std::min<std::size_t>(workers_.count(), tiles - tiles_done_);
    runs_.resize(std::max(may_commit_ ? tiles : count, runs_.size()));
    const auto run = [&](std::size_t thread, std::size_t) {
        const std::size_t tile = tiles_done_ + thread;
        std::vector<std::uint32_t> members;
        for (std::size_t list = tile; list < members_.size(); list += tiles)
            members.insert(members.end(), members_[list].begin(), members_[list].end());
        Coverage coverage = tiling_->coverage(tile, scale_.occupied, halo_ + scale_.radius);
        coverage.share = static_cast<double>(members.size()) / static_cast<double>(bodies.size());
        // Two threads must not write to one cache line, as they would in neighbouring reports.
        TileReport report = std::move(reports_[tile]);
        runs_[may_commit_ ? tile : thread].run(
            {collider, bodies, *tiling_, owners_, tile, may_commit_},
            plan_window(scale_, classes, collider.world.space, coverage, tuning), members, report);
        reports_[tile] = std::move(report);
    };
    workers_.for_each_chunk(count, run, 1);
    tiles_done_ += count;
    if (tiles_done_ == tiles) judge();
    return bodies.size() / tiles;
}

void Speculation::put_in_order(std::size_t first_tile, std::size_t end_tile) {
    if (end_tile - first_tile == 1) {
        const LargeArray<Event>& impacts = reports_[first_tile].impacts;
        for (std::uint32_t place = 0; place < impacts.size(); ++place)
            turns_.push_back({impacts[place].time, static_cast<std::uint32_t>(first_tile), place});
        return;
    }
    const auto first = std::ssize(turns_);
    put_in_order(first_tile, (first_tile + end_tile) / 2);
    const auto middle = std::ssize(turns_);
    put_in_order((first_tile + end_tile) / 2, end_tile);
    std::ranges::inplace_merge(turns_.begin() + first, turns_.begin() + middle, turns_.end(), {},
                               &Turn::time);
}

void Speculation::judge() {
    stage_ = Stage::ready;
    std::size_t impacts = 0;
    for (std::size_t tile = 0; tile < reports_.size(); ++tile) {
        std::uint64_t balance = 0;
        for (const TileReport& report : reports_) balance += report.balances[tile];
        if (balance != 0 || !reports_[tile].finished) stage_ = Stage::failed;
        impacts += reports_[tile].impacts.size();
        may_commit_ = may_commit_ && !reports_[tile].has_milestone;
    }
    if (stage_ == Stage::failed) return;
    resize_anew(turns_, impacts);
    turns_.clear();  // That was only to make room.
    put_in_order(0, reports_.size());
    const auto tie = std::ranges::adjacent_find(
        turns_, [](const Turn& x, const Turn& y) { return x.time == y.time && x.tile != y.tile; });
    ends_in_tie_ = tie != turns_.end();
    if (ends_in_tie_)
        turns_.erase(std::ranges::lower_bound(turns_, tie->time, {}, &Turn::time), turns_.end());
}

double Speculation::crowding(std::size_t level) const {
    double sum = 0;
    for (const TileReport& report : reports_) sum += report.crowding[level];
    return sum / static_cast<double>(reports_.size());
}

void Speculation::commit(Bodies& bodies) {
    commits_ = true;
    const auto hand_back = [&](std::size_t tile, std::size_t) {
        std::size_t first = 0;
        for (const TileReport& before : std::span(reports_).first(tile))
            first += before.own_spheres;
        runs_[tile].hand_back(bodies, first);
    };
    workers_.for_each_chunk(reports_.size(), hand_back, 1);
}

std::optional<Event> Speculation::next_impact(Bodies& bodies, double& now, double until,
                                              std::size_t unobserved) {
    if (turns_taken_ == turns_.size()) {
        commits_ = false;
        if (ends_in_tie_) {
            stage_ = Stage::failed;
        } else if (scale_.end > until) {
            now = std::max(now, until);
        } else {
            now = scale_.end;
            stage_ = Stage::closed;
        }
        return std::nullopt;
    }
    if (turns_[turns_taken_].time > until) {
        now = std::max(now, until);
        return std::nullopt;
    }
    if (turns_taken_ == 0 && may_commit_ && !ends_in_tie_ && turns_.size() <= unobserved &&
        turns_.back().time <= until) {
        commit(bodies);
    }
    const Event& event = event_of(turns_taken_);
    if (!commits_ && event.is_stale(bodies)) {
        stage_ = Stage::failed;
        return std::nullopt;
    }
    if (turns_taken_ + 2 * impacts_fetched_ahead < turns_.size()) {
        const auto [time, tile, place] = turns_[turns_taken_ + 2 * impacts_fetched_ahead];
        prefetch(&reports_[tile].impacts[place]);
        if (commits_) {
            prefetch(&reports_[tile].outcomes[place]);
        } else {
            bodies.warm(event_of(turns_taken_ + impacts_fetched_ahead).a);
            bodies.warm(event_of(turns_taken_ + impacts_fetched_ahead).b);
        }
    }
    ++turns_taken_;
    now = event.time;
    return event;
}

}  // namespace carom::exact
