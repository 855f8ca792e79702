#include "physics/exact/impact_order.hpp"

#include <bit>

#include "physics/contact/contact_time.hpp"

namespace carom::exact {
namespace {

/// About so many impacts are sorted at a time, by one thread and within its cache.
constexpr std::size_t impacts_in_slice = 2048;

struct TimedTurn {
    std::uint64_t time;  ///< Its bits, which are in the same order and quicker to compare.
    Turn turn;
};

/// The impacts of some stretch of time, as one run for each tile.
struct Slice {
    LogArray<TimedTurn> turns;
    std::vector<std::size_t> starts;  ///< Of each run, and the end of the last.
    std::size_t earlier = 0;          ///< How many impacts come before it.
};

Slice slice_of(std::span<const TileReport> reports, double start, double end) {
    Slice slice;
    slice.turns.reserve(2 * impacts_in_slice);
    slice.starts.reserve(reports.size() + 1);
    for (std::uint32_t tile = 0; tile < reports.size(); ++tile) {
        const std::span<const double> times = reports[tile].times;
        const auto place_of = [&](double time) {
            return static_cast<std::uint32_t>(std::ranges::lower_bound(times, time) -
                                              times.begin());
        };
        const std::uint32_t first = place_of(start);
        const std::uint32_t last = place_of(end);
        const std::vector<std::uint32_t>& withdrawn = reports[tile].withdrawn;
        auto skipped = std::ranges::lower_bound(withdrawn, first);
        slice.earlier += first - (skipped - withdrawn.begin());
        slice.starts.push_back(slice.turns.size());
        for (std::uint32_t place = first; place < last; ++place) {
            if (skipped != withdrawn.end() && *skipped == place) {
                ++skipped;
                continue;
            }
            TimedTurn& listed = slice.turns.emplace_back(Unset{});
            listed.time = std::bit_cast<std::uint64_t>(times[place]);
            listed.turn = {tile, place};
        }
    }
    slice.starts.push_back(slice.turns.size());
    return slice;
}

/// As `std::merge`, without its branch, which could not be foreseen. Each step waits for the last,
/// so it works from both ends at once.
void merge(std::span<const TimedTurn> first, std::span<const TimedTurn> second, TimedTurn* merged) {
    const TimedTurn* a = first.data();
    const TimedTurn* b = second.data();
    const TimedTurn* a_end = a + first.size();
    const TimedTurn* b_end = b + second.size();
    TimedTurn* merged_end = merged + first.size() + second.size();
    while (a != a_end && b != b_end) {
        const std::ptrdiff_t b_is_first = b->time < a->time ? 1 : 0;
        const std::ptrdiff_t a_is_last = b_end[-1].time < a_end[-1].time ? 1 : 0;
        *merged++ = a[(b - a) & -b_is_first];
        *--merged_end = b_end[((a_end - b_end) & -a_is_last) - 1];
        a += 1 - b_is_first;
        b += b_is_first;
        a_end -= a_is_last;
        b_end -= 1 - a_is_last;
    }
    std::copy(b, b_end, std::copy(a, a_end, merged));
}

/// Merges runs into the same places of `to`. Both arrays hold them at first, and `from` is spoilt.
void merge_runs(std::span<const std::size_t> starts, std::span<TimedTurn> from,
                std::span<TimedTurn> to) {
    if (starts.size() <= 2) return;
    const std::size_t middle = (starts.size() - 1) / 2;
    merge_runs(starts.first(middle + 1), to, from);
    merge_runs(starts.subspan(middle), to, from);
    merge(from.first(starts[middle]).subspan(starts.front()),
          from.first(starts.back()).subspan(starts[middle]), to.data() + starts.front());
}

}  // namespace

bool put_in_order(std::span<const TileReport> reports, const WindowScale& window,
                  const Workers& workers, LargeArray<Turn>& turns) {
    std::size_t impacts = 0;
    for (const TileReport& report : reports)
        impacts += report.times.size() - report.withdrawn.size();
    resize_anew(turns, impacts);
    const std::size_t slices = impacts / impacts_in_slice + 1;
    const auto start_of = [&](std::size_t slice) {
        const double share = static_cast<double>(slice) / static_cast<double>(slices);
        return slice == slices ? window.end : window.start + share * (window.end - window.start);
    };
    std::vector<double> ties(slices, never);
    const auto sort = [&](std::size_t slice, std::size_t) {
        Slice unsorted = slice_of(reports, start_of(slice), start_of(slice + 1));
        std::vector<TimedTurn> own(unsorted.turns.begin(), unsorted.turns.end());
        merge_runs(unsorted.starts, unsorted.turns, own);
        std::ranges::transform(own, std::span(turns).subspan(unsorted.earlier).begin(),
                               &TimedTurn::turn);
        const auto tie =
            std::ranges::adjacent_find(own, [](const TimedTurn& x, const TimedTurn& y) {
                return x.time == y.time && x.turn.tile != y.turn.tile;
            });
        if (tie != own.end()) ties[slice] = std::bit_cast<double>(tie->time);
    };
    workers.for_each_chunk(slices, sort, 1);
    const double first_tie = std::ranges::min(ties);
    const auto time_of = [&](const Turn& turn) { return reports[turn.tile].times[turn.place]; };
    turns.erase(std::ranges::lower_bound(turns, first_tie, {}, time_of), turns.end());
    return first_tie != never;
}

}  // namespace carom::exact
