#pragma once

#include <optional>

#include "physics/exact/calendar_queue.hpp"
#include "physics/exact/collider.hpp"
#include "physics/neighbors/broad_phase.hpp"

namespace carom::exact {

/// Takes bodies through a window, from one impact to the next. All that it holds is a cache: any
/// window over the same bodies finds the same impacts, because an event's time depends on nothing
/// but the stored flights of its spheres.
class Kernel {
public:
    /// Closes the window.
    void reset(const Collider& collider) {
        collider_ = collider;
        broad_phase_.set_world(collider.world);
        open_ = false;
    }

    /// Fills `sorted` with the `members` of `source`, which the window then works on.
    void open(const WindowPlan& plan, const Bodies& source, std::span<const std::uint32_t> members,
              Bodies& sorted);
    [[nodiscard]] bool is_open() const { return open_; }
    [[nodiscard]] const BroadPhase& broad_phase() const { return broad_phase_; }

    /// Finds the next impact up to `until`, moving `now` along, and takes the work from `budget`.
    /// Gives nothing on arriving, on spending the budget, or at the window's end, which closes it.
    std::optional<Event> next_impact(const Bodies& bodies, double& now, double until,
                                     std::size_t& budget);
    /// To be called with each impact that was found.
    Impact carry_out(Bodies& bodies, const Event& event);
    /// Or else this, which takes its spheres out of the window. Their flights are then void.
    void drop(Bodies& bodies, const Event& event);

private:
    [[nodiscard]] const World& world() const { return collider_.world; }
    [[nodiscard]] double end() const { return broad_phase_.plan().end; }

    template <bool IsFirst>
    void predict(const Bodies& bodies, std::uint32_t slot, double now);
    void find_first_events(const Bodies& bodies);
    void schedule(const Bodies& bodies, std::uint32_t slot, double now);
    void add_boundary_candidates(const Bodies& bodies, std::uint32_t slot,
                                 const BroadPhase::Sweep& sweep);
    void file_candidates(const Bodies& bodies);

    [[nodiscard]] const Event* next_event(const Bodies& bodies);
    [[nodiscard]] Event confirm(const Bodies& bodies, const Candidate& candidate) const;
    [[nodiscard]] Event pair_event(const Bodies& bodies, std::uint32_t a, std::uint32_t b,
                                   glm::ivec3 shift) const;
    [[nodiscard]] Event wall_event(const Bodies& bodies, std::uint32_t slot) const;
    [[nodiscard]] Event obstacle_event(const Bodies& bodies, std::uint32_t slot,
                                       const ObstacleCopy& copy) const;

    Collider collider_;
    BroadPhase broad_phase_;
    CalendarQueue calendar_;
    std::vector<Candidate> new_candidates_;
    bool open_ = false;
};

}  // namespace carom::exact
