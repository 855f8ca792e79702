#pragma once

#include "physics/exact/calendar_queue.hpp"
#include "physics/exact/collider.hpp"
#include "physics/neighbors/broad_phase.hpp"

namespace carom::exact {

/// The next few events, whose impacts are *rehearsed*: carried out on copies of their spheres,
/// which then search as one batch. The bodies change only at each event's turn.
///
/// An impact depends on its own spheres alone, so a rehearsal holds unless its event goes stale.
/// Its searches miss the new flights of the agenda's other events, so the agenda ends before an
/// event whose spheres may come near any of those.
class Agenda {
public:
    static constexpr std::size_t most_items = 16;

    struct Item {
        Event event;
        Impact impact;
        std::array<Sweep, 2> sweeps;  ///< The new ones of `a`, and of a pair's `b`.
        bool is_performed = false;
    };

    void reset(const Bodies& bodies);

    /// Takes the next events from the calendar, which `next_due()` shows one at a time. A cell exit
    /// comes alone, and is not rehearsed.
    template <class NextDue>
    void draw(CalendarQueue& calendar, NextDue next_due) {
        // Where events keep coming between, as in a cluster, rehearsing far ahead is wasted.
        wanted_ = empty() ? std::min(wanted_ + 1, most_wanted_) : std::max<std::size_t>(taken_, 1);
        end_at(taken_, calendar);
        size_ = taken_ = matches_visited_ = 0;
        searches_.clear();
        for (bool is_full = false; !is_full;) {
            const Event* due = next_due();
            if (!due || (due->kind == Event::Kind::cell_exit && size_ > 0)) return;
            items_[size_++].event = *due;
            is_full = size_ == wanted_ || due->kind == Event::Kind::cell_exit;
            calendar.pop();
        }
    }
    void rehearse(const Bodies& bodies, const Collider& collider, const BroadPhase& broad_phase,
                  CalendarQueue& calendar);

    [[nodiscard]] bool empty() const { return taken_ == size_; }
    [[nodiscard]] const Event& next() const { return items_[taken_].event; }
    void pop() { items_[taken_++].is_performed = false; }

    /// Gives the spheres of the event that was last popped their new flights.
    const Item& perform(Bodies& bodies) {
        Item& item = items_[taken_ - 1];
        bodies.copy_one(item.event.a, stand_ins_, 2 * taken_ - 2);
        if (item.event.b != item.event.a) bodies.copy_one(item.event.b, stand_ins_, 2 * taken_ - 1);
        item.is_performed = true;
        return item;
    }

    /// Whether something that the searches found may come before the last event.
    [[nodiscard]] bool has_urgent_match() const { return has_urgent_match_; }
    /// Calls `visit(scan, match)` for what the events performed since the last call have found.
    template <class Visit>
    void visit_matches(Visit visit) {
        const std::span<const FilterMatch> matches = searches_.matches();
        for (; matches_visited_ < matches.size(); ++matches_visited_) {
            const Scan& scan = searches_.scan_of(matches[matches_visited_]);
            if (scan.tag >= taken_) return;
            if (items_[scan.tag].is_performed) visit(scan, matches[matches_visited_]);
        }
    }

private:
    /// Hands the later events back.
    void end_at(std::size_t size, CalendarQueue& calendar) {
        while (size_ > size) calendar.push(items_[--size_].event);
    }
    void find_impacts(const Bodies& bodies, const Collider& collider);
    void find_sweeps(const BroadPhase& broad_phase);
    [[nodiscard]] std::size_t count_apart(const BroadPhase& broad_phase) const;

    std::array<Item, most_items> items_{};
    Bodies stand_ins_;  // Two slots for each item.
    SearchBatch searches_;
    std::size_t size_ = 0;
    std::size_t taken_ = 0;
    std::size_t matches_visited_ = 0;
    std::size_t wanted_ = 1;
    std::size_t most_wanted_ = 1;
    bool has_urgent_match_ = false;
};

}  // namespace carom::exact
