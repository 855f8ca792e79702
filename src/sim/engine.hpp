#pragma once

#include <limits>

#include "base/large_array.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "carom/simulation.hpp"
#include "model/command.hpp"
#include "model/rules.hpp"
#include "physics/placement/progress.hpp"
#include "physics/solver_choice.hpp"
#include "physics/tuning.hpp"
#include "sim/observables.hpp"
#include "sim/schedule.hpp"
#include "sim/sphere_table.hpp"

namespace carom {

struct EngineOptions {
    int threads = 0;
    Tuning tuning;
    Progress progress = [](double) {};  ///< Of placing the spheres.
    /// If it is given, it stands in for `populate`.
    std::function<Snapshot(const Scene&, Notes&)> place;
};

/// A running scene. It ties a solver to the table of spheres and to the measurements. `Simulation`
/// is its public face, and a copy is a checkpoint.
class Engine {
public:
    /// A budget that takes a few milliseconds.
    static constexpr std::size_t slice = 10'000;

    /// A scene from a `.carom` file goes on with its run.
    explicit Engine(const Scene& scene, const EngineOptions& options = {});

    /// The goal that lies `duration` after the present one. Throws `Error` if the clock is too far
    /// from 0 to tell the two apart.
    [[nodiscard]] double time_after(double duration) const;
    /// Goes toward `time` for about `budget` events, and returns whether it arrived. How a run is
    /// cut into calls never changes it.
    bool advance_to(double time, std::size_t budget = std::numeric_limits<std::size_t>::max());
    /// Like `advance_to`, but it stops just after the next impact, of the sphere `id` if given. The
    /// stepped solver first finishes its step. It gives nothing if it arrives or spends its budget.
    std::optional<Collision> advance_to_collision(
        std::optional<std::int64_t> id, double time,
        std::size_t budget = std::numeric_limits<std::size_t>::max());

    /// Like `advance_to`, and appends every impact on the way.
    bool advance_with_collisions(double time, std::vector<CollisionEvent>& events,
                                 std::size_t budget = std::numeric_limits<std::size_t>::max());

    /// Changes the running solver, and books the energy that this adds. Returns the ids of new
    /// spheres. If it throws, as it does where the commands `needs_restart`, nothing has changed.
    std::vector<std::int64_t> apply(std::span<const Command> commands);
    std::vector<std::int64_t> apply(const Command& command) { return apply({&command, 1}); }

    /// Lowers the peak before a large snapshot. The run takes the memory again if it goes on.
    void free_working_memory();

    void reset_measurements();
    void begin_lap();

    /// As it started, with the keys that commands have set since.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }
    [[nodiscard]] double time() const { return solver_->time(); }
    /// The last time asked for and reached. The stepped solver stops up to half a step from it.
    [[nodiscard]] double goal() const { return goal_; }
    [[nodiscard]] double step() const { return solver_->step(); }
    /// A clause that follows "because".
    [[nodiscard]] std::string_view solver_reason() const { return solver_reason_; }
    [[nodiscard]] const Notes& notes() const { return notes_; }
    /// Where those that are left of a group at the start now lie in a snapshot.
    [[nodiscard]] Group places_of(Group at_start) const { return table_.rows_of(at_start); }
    /// About what a copy takes.
    [[nodiscard]] std::size_t checkpoint_bytes() const {
        return sizeof(*this) + solver_->bytes() + bytes_in(rules_.obstacles, rules_.sensors);
    }

    /// Whether it is a gas or fluid that neither loses energy nor is being pushed.
    [[nodiscard]] bool can_reach_equilibrium() const;
    /// Whether the pressure has held steadily enough for its standard error to mean anything.
    [[nodiscard]] bool has_steady_pressure() const {
        return observables_.ledger.whole.is_steady(&Integrals::pressure);
    }

    /// The spheres of an earlier snapshot may be given for their memory, which saves clearing it.
    [[nodiscard]] Snapshot snapshot(std::vector<Particle> memory = {}) const;
    [[nodiscard]] Snapshot snapshot_with_contacts() const;
    /// All but `max_overlap`, which takes a search. `now` is the present snapshot.
    [[nodiscard]] Measurements measure_quickly(const Snapshot& now, Span span) const;
    [[nodiscard]] Measurements measure(const Snapshot& now, Span span = Span::whole) const;

    /// What a `.carom` file holds of the run besides its snapshot.
    [[nodiscard]] SavedFields saved_fields() const;
    /// Whether a solver of this release can take up that run's own state.
    [[nodiscard]] static bool continues_to_the_bit(const SavedRun& run);

private:
    /// Owns a solver, and copies it by cloning.
    struct OwnedSolver : std::unique_ptr<Solver> {
        OwnedSolver() = default;
        OwnedSolver(const OwnedSolver& other) : unique_ptr(other->clone()) {}
        OwnedSolver(OwnedSolver&&) noexcept = default;
        OwnedSolver& operator=(OwnedSolver other) noexcept {
            swap(other);
            return *this;
        }
        ~OwnedSolver() = default;
    };

    void start(const EngineOptions& options);
    void continue_run(const SavedRun& run, const EngineOptions& options);
    void load_solver(const SavedRun& run);
    void start_solver(const Snapshot& state, const World& world, bool stepped);
    void adopt(const Snapshot& state, const World& world, const SolverDecision& decision);
    void revise_solver(const World& world, const Snapshot& before, const Snapshot& after,
                       const Revision& revision);
    bool advance_solver(double time, std::size_t budget);

    void run_due_operations();
    void exchange_spheres();
    void steer_wall();
    /// Fits the solver to the present spheres, and perhaps to a world made anew from the rules.
    void refit_solver(bool new_world);

    std::shared_ptr<const Scene> scene_;
    Workers workers_;
    Tuning tuning_;
    Notes notes_;
    Rules rules_;  // The solver knows where moving walls are.
    std::string_view solver_reason_;
    double goal_;
    SphereTable table_;
    Schedule schedule_;
    OwnedSolver solver_;
    Observables observables_;
};

}  // namespace carom
