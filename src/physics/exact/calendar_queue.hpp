#pragma once

#include <algorithm>
#include <span>

#include "physics/exact/candidate.hpp"
#include "physics/exact/event_queue.hpp"

namespace carom::exact {

/// A window's events in order of time. Candidates wait unsorted in buckets, each a slice of the
/// window. Only when its bucket is due does a candidate become an event, in a short queue.
///
/// `confirm(candidate)` gives a candidate's event, with a time of `never` if there is none.
class CalendarQueue {
public:
    void reset(double start, double end, std::size_t spheres) {
        const std::size_t expected =
            added_ == 0 ? spheres : std::clamp(added_, spheres / 16, 2 * spheres);
        sizes_.assign(expected / usual_in_bucket + 1, 0);
        resize_anew(candidates_, sizes_.size() * most_in_bucket);
        stamps_.assign(spheres, 0);
        due_.clear();
        added_ = opened_ = 0;
        start_ = start;
        end_ = end;
        buckets_per_time_ = static_cast<double>(sizes_.size()) / (end - start);
    }

    /// Makes a sphere's candidates stale.
    void cancel(std::uint32_t slot) { ++stamps_[slot]; }

    /// Returns false if the candidate cannot wait; its event is then to be pushed.
    [[nodiscard]] bool add(const Candidate& candidate) {
        ++added_;
        const std::size_t bucket = bucket_at(candidate.time);
        if (bucket < opened_ || sizes_[bucket] == most_in_bucket ||
            !PackedCandidate::fits(candidate))
            return false;
        candidates_[bucket * most_in_bucket + sizes_[bucket]++] = {candidate, stamps_.data()};
        return true;
    }

    /// The next event that is not stale, or null at the window's end. `foresee` is shown candidates
    /// shortly before they are due, so that it can fetch their spheres from memory.
    template <class Confirm, class Foresee>
    [[nodiscard]] const Event* next(const Bodies& bodies, Confirm confirm, Foresee foresee) {
        while (true) {
            while (!due_.empty() && due_.next().is_stale(bodies)) pop();
            if (!due_.empty() && bucket_at(due_.next().time) < opened_) return &due_.next();
            if (opened_ == sizes_.size()) return nullptr;
            const std::size_t bucket = opened_++;
            if (opened_ < sizes_.size()) std::ranges::for_each(weeded(opened_), foresee);
            if (opened_ + 1 < sizes_.size()) {
                for (std::size_t i = 0; i < 2 * usual_in_bucket; i += 4)
                    prefetch(&candidates_[(opened_ + 1) * most_in_bucket + i]);
            }
            for (const PackedCandidate& candidate :
                 std::span(&candidates_[bucket * most_in_bucket], sizes_[bucket]))
                settle(candidate.unpacked(), confirm);
        }
    }

    void push(const Event& event) {
        if (event.time < end_) due_.push(event);
    }

    void pop() { due_.pop(); }

private:
    static constexpr std::size_t usual_in_bucket = 12;
    static constexpr std::size_t most_in_bucket = 32;

    [[nodiscard]] std::size_t bucket_at(double time) const {
        const auto place =
            static_cast<std::int64_t>(std::max(0.0, (time - start_) * buckets_per_time_));
        return std::min(static_cast<std::size_t>(place), sizes_.size() - 1);
    }

    /// Among many spheres, a candidate is early by hundreds of events. With its true time it waits
    /// again, which keeps the queue short and fetches its spheres when they are needed.
    template <class Confirm>
    void settle(Candidate candidate, Confirm confirm) {
        const Event event = confirm(candidate);
        if (!(event.time < end_)) return;
        candidate.time = event.time;
        if (bucket_at(event.time) <= opened_ || !add(candidate)) due_.push(event);
    }

    /// Drops a bucket's stale candidates, without a branch for each.
    std::span<const PackedCandidate> weeded(std::size_t bucket) {
        PackedCandidate* const first = &candidates_[bucket * most_in_bucket];
        std::uint8_t kept = 0;
        for (const PackedCandidate candidate : std::span(first, sizes_[bucket])) {
            first[kept] = candidate;
            kept += candidate.is_stale(stamps_.data()) ? 0 : 1;
        }
        return {first, sizes_[bucket] = kept};
    }

    LargeArray<PackedCandidate> candidates_;
    std::vector<std::uint16_t> sizes_;  // By bucket.
    std::vector<std::uint8_t> stamps_;  // By slot.
    EventQueue due_;
    std::size_t added_ = 0;
    std::size_t opened_ = 0;
    double start_ = 0;
    double end_ = 0;
    double buckets_per_time_ = 0;
};

}  // namespace carom::exact
