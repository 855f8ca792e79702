#include "physics/exact/impact_order.hpp"

#include <numeric>
#include <tuple>

namespace carom::exact {
namespace {

/// About so many impacts are sorted at a time, by one thread and within its cache.
constexpr std::size_t impacts_in_slice = 4096;

/// Sorts the impacts from `start` until `end` into their place among all turns. They are spread
/// evenly over time, so counting them into buckets leaves little to compare.
std::span<Turn> sort_slice(std::span<const TileReport> reports, double start, double end,
                           std::span<Turn> all) {
    std::vector<Turn> unsorted;
    unsorted.reserve(2 * impacts_in_slice);
    std::size_t earlier = 0;
    for (std::uint32_t tile = 0; tile < reports.size(); ++tile) {
        const LargeArray<double>& times = reports[tile].times;
        auto place =
            static_cast<std::uint32_t>(std::ranges::lower_bound(times, start) - times.begin());
        for (earlier += place; place < times.size() && times[place] < end; ++place)
            unsorted.push_back({times[place], tile, place});
    }
    const std::span<Turn> turns = all.subspan(earlier, unsorted.size());
    if (turns.empty()) return turns;
    const std::size_t buckets = 4 * turns.size();
    const auto bucket_of = [&](const Turn& turn) {
        const double share = std::max(0.0, std::min(1.0, (turn.time - start) / (end - start)));
        return static_cast<std::uint32_t>(share * static_cast<double>(buckets - 1));
    };
    std::vector<std::uint32_t> places(buckets + 1);
    for (const Turn& turn : unsorted) ++places[bucket_of(turn) + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    for (const Turn& turn : unsorted) turns[places[bucket_of(turn)]++] = turn;

    const auto key = [](const Turn& turn) { return std::tie(turn.time, turn.tile, turn.place); };
    for (std::size_t i = 1; i < turns.size(); ++i) {
        if (turns[i - 1].time <= turns[i].time) continue;
        const std::uint32_t bucket = bucket_of(turns[i]);
        std::ranges::sort(turns.begin() + (bucket == 0 ? 0 : places[bucket - 1]),
                          turns.begin() + places[bucket], {}, key);
    }
    return turns;
}

}  // namespace

bool put_in_order(std::span<const TileReport> reports, const WindowScale& window,
                  const Workers& workers, LargeArray<Turn>& turns) {
    std::size_t impacts = 0;
    for (const TileReport& report : reports) impacts += report.times.size();
    resize_anew(turns, impacts);
    const std::size_t slices = impacts / impacts_in_slice + 1;
    const auto start_of = [&](std::size_t slice) {
        const double share = static_cast<double>(slice) / static_cast<double>(slices);
        return slice == slices ? window.end : window.start + share * (window.end - window.start);
    };
    std::vector<double> ties(slices, never);
    const auto sort = [&](std::size_t slice, std::size_t) {
        const std::span<Turn> own =
            sort_slice(reports, start_of(slice), start_of(slice + 1), turns);
        const auto tie = std::ranges::adjacent_find(
            own, [](const Turn& x, const Turn& y) { return x.time == y.time && x.tile != y.tile; });
        if (tie != own.end()) ties[slice] = tie->time;
    };
    workers.for_each_chunk(slices, sort, 1);
    const double first_tie = std::ranges::min(ties);
    turns.erase(std::ranges::lower_bound(turns, first_tie, {}, &Turn::time), turns.end());
    return first_tie != never;
}

}  // namespace carom::exact
