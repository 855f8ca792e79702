#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/contact/contact_time.hpp"

namespace carom::stepped {

struct ImpactEvent {
    enum class Kind : std::uint8_t {
        bounce,
        dead_stop,  ///< An impact with a restitution of 0.
        touch,      ///< The start of a lasting contact.
    };

    double time;
    std::uint32_t pair;
    std::uint32_t hits;  ///< Of both spheres so far; it is stale once that has grown.
    Kind kind;
    double latest_end = never;  ///< Of the substep, after a touch.
};

/// The events of one substep, in order of time. Those that are foreseen at its start are sorted
/// once, and only those that follow from an impact wait in a heap.
class ImpactQueue {
public:
    /// The events lie between 0 and `duration`.
    void begin(std::span<const ImpactEvent> foreseen, double duration);
    void push(const ImpactEvent& event);

    [[nodiscard]] bool empty() const { return taken_ == sorted_.size() && heap_.empty(); }
    /// Whether `pop` will take one of those that were foreseen.
    [[nodiscard]] bool is_next_foreseen() const;
    ImpactEvent pop();

    /// The pair of the event so many places on among those foreseen, or of the last.
    [[nodiscard]] std::uint32_t pair_ahead(std::size_t places) const {
        return sorted_[std::min(taken_ + places, sorted_.size() - 1)].pair;
    }

private:
    std::vector<ImpactEvent> sorted_;
    std::size_t taken_ = 0;
    std::vector<ImpactEvent> heap_;
    std::vector<std::uint32_t> bucket_ends_;
};

}  // namespace carom::stepped
