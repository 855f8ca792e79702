#include "physics/exact/forecast.hpp"

namespace carom::exact {
namespace {

constexpr std::size_t slots_in_chunk = 8192;
constexpr std::ptrdiff_t impacts_fetched_ahead = 6;
constexpr auto later = [](const auto& x, const auto& y) { return x.time > y.time; };

}  // namespace

void Forecast::open(const Bodies& bodies, const World& world, const WindowScale& scale,
                    const Tiling& tiling, double halo) {
    stage_ = Stage::running;
    scale_ = scale;
    tiling_ = tiling;
    halo_ = halo;
    tiles_done_ = 0;
    const std::size_t tiles = tiling.size();
    reports_.resize(tiles);
    std::vector<Region> regions;
    for (std::size_t tile = 0; tile < tiles; ++tile) regions.push_back(tiling.region(tile));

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

std::size_t Forecast::run_some(const Bodies& bodies, const Collider& collider,
                               std::span<const SizeClass> classes, const Tuning& tuning) {
    const std::size_t tiles = tiling_->size();
    const std::size_t count = std::min<std::size_t>(workers_.count(), tiles - tiles_done_);
    runs_.resize(std::max(count, runs_.size()));
    const auto run = [&](std::size_t thread, std::size_t) {
        const std::size_t tile = tiles_done_ + thread;
        std::vector<std::uint32_t> members;
        for (std::size_t list = tile; list < members_.size(); list += tiles)
            members.insert(members.end(), members_[list].begin(), members_[list].end());
        Coverage coverage = tiling_->coverage(tile, scale_.occupied, halo_ + scale_.radius);
        coverage.share = static_cast<double>(members.size()) / static_cast<double>(bodies.size());
        // Two threads must not write to one cache line, as they would in neighbouring reports.
        TileReport report = std::move(reports_[tile]);
        runs_[thread].run({collider, bodies, *tiling_, owners_, tile},
                          plan_window(scale_, classes, collider.world.space, coverage, tuning),
                          members, report);
        reports_[tile] = std::move(report);
    };
    workers_.for_each_chunk(count, run, 1);
    tiles_done_ += count;
    if (tiles_done_ == tiles) judge();
    return bodies.size() / tiles;
}

void Forecast::judge() {
    stage_ = Stage::ready;
    queues_.clear();
    for (std::size_t tile = 0; tile < reports_.size(); ++tile) {
        std::uint64_t balance = 0;
        for (const TileReport& report : reports_) balance += report.balances[tile];
        if (balance != 0 || !reports_[tile].finished) stage_ = Stage::failed;
        const LargeArray<Event>& impacts = reports_[tile].impacts;
        if (!impacts.empty())
            queues_.push_back(
                {impacts.front().time, impacts.data(), impacts.data() + impacts.size()});
    }
    std::ranges::make_heap(queues_, later);
}

double Forecast::crowding(std::size_t level) const {
    double sum = 0;
    for (const TileReport& report : reports_) sum += report.crowding[level];
    return sum / static_cast<double>(reports_.size());
}

std::optional<Event> Forecast::next_impact(const Bodies& bodies, double& now, double until) {
    if ((queues_.empty() ? scale_.end : queues_.front().time) > until) {
        now = std::max(now, until);
        return std::nullopt;
    }
    if (queues_.empty()) {
        now = scale_.end;
        stage_ = Stage::closed;
        return std::nullopt;
    }
    std::ranges::pop_heap(queues_, later);
    Queue& queue = queues_.back();
    const Event& event = *queue.next++;
    if ((queues_.size() > 1 && queues_.front().time == event.time) || event.is_stale(bodies)) {
        stage_ = Stage::failed;
        return std::nullopt;
    }
    if (queue.end - queue.next > 2 * impacts_fetched_ahead) {
        prefetch(queue.next + 2 * impacts_fetched_ahead);
        bodies.warm(queue.next[impacts_fetched_ahead].a);
        bodies.warm(queue.next[impacts_fetched_ahead].b);
    }
    if (queue.next == queue.end) {
        queues_.pop_back();
    } else {
        queue.time = queue.next->time;
        std::ranges::push_heap(queues_, later);
    }
    now = event.time;
    return event;
}

}  // namespace carom::exact
