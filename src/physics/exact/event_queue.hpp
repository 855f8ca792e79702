#pragma once

#include <algorithm>
#include <tuple>

#include "physics/exact/event.hpp"

namespace carom::exact {

/// Events in order of time, and of rank where times tie. The usual handful are kept sorted, which
/// takes fewer branches than a heap; a crowd becomes a heap until it has gone.
class EventQueue {
public:
    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] const Event& next() const { return is_heap_ ? events_.front() : events_.back(); }

    [[nodiscard]] bool has_before(const Event& event) const {
        return !empty() && later(event, next());
    }

    void clear() {
        events_.clear();
        is_heap_ = false;
    }

    void push(const Event& event) {
        events_.push_back(event);
        if (is_heap_) {
            std::ranges::push_heap(events_, later);
        } else if (events_.size() > most_sorted) {
            std::ranges::make_heap(events_, later);
            is_heap_ = true;
        } else {
            Event* place = &events_.back();
            for (; place != events_.data() && later(event, place[-1]); --place) *place = place[-1];
            *place = event;
        }
    }

    void pop() {
        if (is_heap_) [[unlikely]] {
            std::ranges::pop_heap(events_, later);
            is_heap_ = events_.size() > 2;
        }
        events_.pop_back();
    }

private:
    static constexpr std::size_t most_sorted = 32;

    static constexpr auto later = [](const Event& x, const Event& y) {
        if (x.time != y.time) return x.time > y.time;
        return std::tie(x.rank, x.shift.x, x.shift.y, x.shift.z) >
               std::tie(y.rank, y.shift.x, y.shift.y, y.shift.z);
    };

    std::vector<Event> events_;
    bool is_heap_ = false;
};

}  // namespace carom::exact
