#pragma once

#include "physics/exact/agenda.hpp"
#include "physics/exact/border_marks.hpp"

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
              Bodies& sorted, const std::optional<BorderMarks::Border>& border = std::nullopt);
    [[nodiscard]] bool is_open() const { return open_; }
    [[nodiscard]] const BroadPhase& broad_phase() const { return broad_phase_; }

    /// Finds the next impact up to `until`, moving `now` along, and takes the work from `budget`.
    /// Gives null on arriving, on spending the budget, or at the window's end, which closes it.
    const Event* next_impact(const Bodies& bodies, double& now, double until, std::size_t& budget);
    /// To be called for each impact that was found. The event and the result stay valid until the
    /// next is looked for.
    const Impact& carry_out(Bodies& bodies);

    /// For a window that was opened with a border.
    [[nodiscard]] std::span<std::uint8_t> marks() { return marks_.by_slot(); }

private:
    struct Judge;

    [[nodiscard]] const World& world() const { return collider_.world; }
    [[nodiscard]] double end() const { return broad_phase_.plan().end; }

    void find_first_events(const Bodies& bodies);
    void schedule(const Bodies& bodies, std::uint32_t slot, double now);
    void begin_sweep(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep);
    void add_boundary_candidates(const Bodies& bodies, std::uint32_t slot, const Sweep& sweep);
    void file(const Bodies& bodies, const Candidate& candidate);
    void file_match(const Bodies& bodies, const Scan& scan, const FilterMatch& match);
    void run_searches(const Bodies& bodies);
    void file_agenda_matches(const Bodies& bodies);

    [[nodiscard]] const Event* next_event(const Bodies& bodies);
    void draw_agenda(const Bodies& bodies);
    void confirm(const Bodies& bodies, Candidate candidate);

    Collider collider_;
    BroadPhase broad_phase_;
    CalendarQueue calendar_;
    Agenda agenda_;
    SearchBatch searches_;  // Those that are not rehearsed.
    BorderMarks marks_;
    bool open_ = false;
};

}  // namespace carom::exact
