#include "physics/stepped/impact_queue.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace carom::stepped {
namespace {

/// Simultaneous impacts take turns, or the first few of a row would use up all that it may have.
constexpr auto later = [](const ImpactEvent& x, const ImpactEvent& y) {
    // Times that are not negative compare as their bits do. This way needs no branch.
    const auto time = [](const ImpactEvent& event) {
        return std::bit_cast<std::int64_t>(event.time);
    };
    const auto turn = [](const ImpactEvent& event) {
        return std::uint64_t{event.hits} << 32U | event.pair;
    };
    return time(x) + (turn(x) > turn(y) ? 1 : 0) > time(y);
};

constexpr auto earlier = [](const ImpactEvent& x, const ImpactEvent& y) { return later(y, x); };

}  // namespace

/// A bucket sort.
void ImpactQueue::begin(std::span<const ImpactEvent> foreseen, double duration) {
    heap_.clear();
    taken_ = 0;
    sorted_.resize(foreseen.size());
    const std::size_t buckets = foreseen.size();
    const auto bucket_of = [&](const ImpactEvent& event) {
        const double place = event.time / duration * static_cast<double>(buckets);
        return std::min(static_cast<std::size_t>(place), buckets - 1);
    };
    bucket_ends_.assign(buckets + 1, 0);
    for (const ImpactEvent& event : foreseen) ++bucket_ends_[bucket_of(event) + 1];
    std::partial_sum(bucket_ends_.begin(), bucket_ends_.end(), bucket_ends_.begin());
    for (const ImpactEvent& event : foreseen) sorted_[bucket_ends_[bucket_of(event)]++] = event;
    for (std::size_t bucket = 0, first = 0; bucket < buckets; first = bucket_ends_[bucket++]) {
        const std::span own = std::span(sorted_).subspan(first, bucket_ends_[bucket] - first);
        if (!std::ranges::is_sorted(own, earlier)) std::ranges::sort(own, earlier);
    }
}

void ImpactQueue::push(const ImpactEvent& event) {
    heap_.push_back(event);
    std::ranges::push_heap(heap_, later);
}

bool ImpactQueue::is_next_foreseen() const {
    return taken_ < sorted_.size() && (heap_.empty() || later(heap_.front(), sorted_[taken_]));
}

ImpactEvent ImpactQueue::pop() {
    if (is_next_foreseen()) return sorted_[taken_++];
    const ImpactEvent event = heap_.front();
    std::ranges::pop_heap(heap_, later);
    heap_.pop_back();
    return event;
}

}  // namespace carom::stepped
