#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "physics/exact/candidate.hpp"
#include "physics/exact/event_queue.hpp"

namespace carom::exact {

/// A window's events in order of time. Candidates wait unsorted in buckets, each a slice of the
/// window. Only when its bucket is due does a candidate become an event. Among many spheres it is
/// early by hundreds of events, so the event too waits in a bucket, before it joins a short queue
/// that is sorted.
class CalendarQueue {
public:
    void reset(double start, double end, std::size_t spheres) {
        const std::size_t expected =
            added_ == 0 ? spheres : std::clamp(added_, spheres / 16, 2 * spheres);
        sizes_.assign(expected / usual_in_bucket + 1, 0);
        // Room that is never written takes no memory, and spares a later window new pages.
        resize_anew(candidates_, (2 * spheres / usual_in_bucket + 1) * most_in_bucket);
        stamps_.assign(spheres, 0);
        due_.clear();
        added_ = opened_ = 0;
        stale_ = 0;
        ring_size_ = std::bit_ceil(sizes_.size() / buckets_for_one_in_ring + 4);
        resize_anew(events_, ring_size_ * most_events_in_bucket);
        event_counts_.assign(ring_size_, 0);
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

    /// The next event that is not stale, or null at the window's end. The `judge` gives a
    /// candidate's true time, or an earlier one, by `time_of(candidate)`, and then its event by
    /// `write_event`. Its `foresee` is shown candidates and events shortly before, so that it can
    /// fetch their spheres from memory.
    template <class Judge>
    [[nodiscard]] const Event* next(const Bodies& bodies, const Judge& judge) {
        while (true) {
            while (!due_.empty() && due_.next().is_stale(bodies)) pop();
            if (!due_.empty() && bucket_at(due_.next().time) < opened_) return &due_.next();
            if (opened_ == sizes_.size()) return nullptr;
            const std::size_t bucket = opened_++;
            const Places fresh = fresh_in(bucket);
            if (opened_ < sizes_.size()) weed(opened_, judge);
            settle(bucket, fresh, judge);
            for (const Event& event : events_in(bucket)) push(event);
            event_counts_[in_ring(bucket)] = 0;
            for (const Event& event : events_in(opened_)) judge.foresee(event);
            for (const Event& event : events_in(opened_ + 1)) prefetch(&event);
        }
    }

    /// Whether an event has been pushed that comes before one that `next` gave.
    [[nodiscard]] bool has_before(const Event& event) const { return due_.has_before(event); }

    void push(const Event& event) {
        if (event.time < end_) due_.push(event);
    }

    void pop() { due_.pop(); }

private:
    static constexpr std::size_t usual_in_bucket = 24;
    static constexpr std::size_t most_in_bucket = 60;

    static constexpr std::size_t most_events_in_bucket = 28;
    /// Few candidates are early by more than a hundredth of the window.
    static constexpr std::size_t buckets_for_one_in_ring = 100;

    /// A bit for each of a bucket's candidates. Sorting them into such sets takes no branch.
    using Places = std::uint64_t;

    template <class Visit>
    static void for_each_in(Places places, Visit visit) {
        for (; places != 0; places &= places - 1) visit(std::countr_zero(places));
    }

    [[nodiscard]] std::size_t bucket_at(double time) const {
        const auto place =
            static_cast<std::int64_t>(std::max(0.0, (time - start_) * buckets_per_time_));
        return std::min(static_cast<std::size_t>(place), sizes_.size() - 1);
    }

    [[nodiscard]] std::size_t in_ring(std::size_t bucket) const {
        return bucket & (ring_size_ - 1);
    }
    [[nodiscard]] std::span<const Event> events_in(std::size_t bucket) const {
        return {&events_[in_ring(bucket) * most_events_in_bucket], event_counts_[in_ring(bucket)]};
    }

    /// For the bucket that was last weeded.
    [[nodiscard]] Places fresh_in(std::size_t bucket) const {
        return ((Places{1} << sizes_[bucket]) - 1) & ~stale_;
    }

    template <class Judge>
    void weed(std::size_t bucket, const Judge& judge) {
        const PackedCandidate* const waiting = &candidates_[bucket * most_in_bucket];
        if (bucket + 1 < sizes_.size()) {
            for (std::size_t i = 0; i < 3 * usual_in_bucket / 2; i += 4)
                prefetch(waiting + most_in_bucket + i);
        }
        Places stale = 0;
        for (std::size_t i = sizes_[bucket]; i-- > 0;)
            stale = 2 * stale + Places{waiting[i].is_stale(stamps_.data())};
        stale_ = stale;
        for_each_in(fresh_in(bucket), [&](int i) { judge.foresee(waiting[i]); });
    }

    /// Turns a bucket's candidates into events.
    template <class Judge>
    void settle(std::size_t bucket, Places fresh, const Judge& judge) {
        const PackedCandidate* const waiting = &candidates_[bucket * most_in_bucket];
        std::array<double, most_in_bucket> times;
        Places in_window = 0;
        for_each_in(fresh, [&](int i) {
            times[i] = judge.time_of(waiting[i].unpacked());
            in_window |= Places{times[i] < end_} << i;
        });
        for_each_in(in_window, [&](int i) {
            Candidate candidate = waiting[i].unpacked();
            candidate.time = times[i];
            const std::size_t due = std::max(bucket, bucket_at(candidate.time));
            std::uint32_t& count = event_counts_[in_ring(due)];
            if (due - bucket < ring_size_ && count < most_events_in_bucket) [[likely]] {
                judge.write_event(candidate,
                                  events_[in_ring(due) * most_events_in_bucket + count++]);
            } else if (due - bucket < ring_size_ || !add(candidate)) {
                Event event;
                judge.write_event(candidate, event);
                push(event);
            }
        });
    }

    LargeArray<PackedCandidate> candidates_;
    std::vector<std::uint16_t> sizes_;  // By bucket.
    std::vector<std::uint8_t> stamps_;  // By slot.
    Places stale_ = 0;                  // In the next bucket to open.
    // Events wait only a few buckets ahead, so theirs form a ring.
    LargeArray<Event> events_;
    std::vector<std::uint32_t> event_counts_;
    std::size_t ring_size_ = 0;  // A power of two.
    EventQueue due_;
    std::size_t added_ = 0;
    std::size_t opened_ = 0;
    double start_ = 0;
    double end_ = 0;
    double buckets_per_time_ = 0;
};

}  // namespace carom::exact
