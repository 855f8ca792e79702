#include "physics/exact/agenda.hpp"

#include "base/hot.hpp"

namespace carom::exact {
namespace {

/// The chance that two of an agenda's events are near grows as its length squared, over the count.
constexpr double items_per_root_of_count = 0.15;

}  // namespace

void Agenda::reset(const Bodies& bodies) {
    stand_ins_.make_room(2 * most_items, bodies);
    searches_.clear();
    size_ = taken_ = matches_visited_ = 0;
    const double affordable = items_per_root_of_count * std::sqrt(bodies.size());
    most_wanted_ = std::clamp<std::size_t>(static_cast<std::size_t>(affordable), 1, most_items);
}

inline void Agenda::find_impacts(const Bodies& bodies, const Collider& collider) {
    for (std::uint32_t i = 0; i < size_; ++i) {
        stand_ins_.copy_one(2 * i, bodies, items_[i].event.a);
        stand_ins_.copy_one(2 * i + 1, bodies, items_[i].event.b);
    }
    for (std::uint32_t i = 0; i < size_; ++i) {
        const Event& event = items_[i].event;
        collider.carry_out(stand_ins_, 2 * i, 2 * i + 1, event, items_[i].impact);
    }
}

inline void Agenda::find_sweeps(const BroadPhase& broad_phase) {
    for (std::size_t i = 0; i < size_; ++i) {
        const Event& event = items_[i].event;
        const auto sweep = [&](std::size_t side, std::uint32_t slot) {
            broad_phase.find_sweep(stand_ins_.flights[2 * i + side], stand_ins_.balls[2 * i + side],
                                   slot, event.time, items_[i].sweeps[side]);
        };
        sweep(0, event.a);
        if (event.b != event.a) sweep(1, event.b);
        broad_phase.warm_search(items_[i].sweeps[0]);
    }
}

/// How many of the first events keep apart.
inline std::size_t Agenda::count_apart(const BroadPhase& broad_phase) const {
    std::array<SweepBounds, most_items> bounds;
    for (std::size_t i = 0; i < size_; ++i) {
        const Item& item = items_[i];
        bounds[i] =
            SweepBounds::around(item.sweeps[0], item.sweeps[item.event.b != item.event.a ? 1 : 0]);
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (!broad_phase.units().are_apart(bounds[i], bounds[earlier])) return i;
        }
    }
    return size_;
}

CAROM_HOT void Agenda::rehearse(const Bodies& bodies, const Collider& collider,
                                const BroadPhase& broad_phase, CalendarQueue& calendar) {
    if (next().kind == Event::Kind::cell_exit) return;
    find_impacts(bodies, collider);
    find_sweeps(broad_phase);
    end_at(count_apart(broad_phase), calendar);
    for (std::uint32_t i = 0; i < size_; ++i) {
        const Event& event = items_[i].event;
        // Two that have just parted need not find each other, unless they can meet across a side.
        // The second then searches at its turn.
        broad_phase.add_search(event.a, event.b, items_[i].sweeps[0], i, searches_);
        if (event.b != event.a && !broad_phase.plan().has_narrow_period)
            broad_phase.add_search(event.b, event.a, items_[i].sweeps[1], i, searches_);
    }
    broad_phase.run(searches_);
    has_urgent_match_ = false;
    for (const FilterMatch& match : searches_.matches())
        has_urgent_match_ |= !(broad_phase.earliest_time(match) > items_[size_ - 1].event.time);
}

}  // namespace carom::exact
