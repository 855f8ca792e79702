#pragma once

#include <limits>

#include "base/large_array.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "carom/simulation.hpp"
#include "model/command.hpp"
#include "physics/placement/progress.hpp"
#include "physics/solver.hpp"
#include "physics/tuning.hpp"

namespace carom {

struct Edit;

struct EngineOptions {
    int threads = 0;
    Tuning tuning;
    Progress progress = [](double) {};  ///< Of placing the spheres.
};

/// A running scene: its solver, its ledger and the changes made to it. `Simulation` is its public
/// face. A copy is a checkpoint.
class Engine {
public:
    /// The time that averages cover.
    enum class Span { whole, lap };
    /// A budget that takes a few milliseconds.
    static constexpr std::size_t slice = 10'000;

    explicit Engine(const Scene& scene, const EngineOptions& options = {});

    /// Goes toward `time` for about `budget` events, and returns whether it arrived. How a run is
    /// cut into calls never changes it.
    bool advance_to(double time, std::size_t budget = std::numeric_limits<std::size_t>::max());
    /// Like `advance_to`, but it stops just after the next impact, of the sphere `id` if given. The
    /// stepped solver first finishes its step. It gives nothing if it arrives or spends its budget.
    std::optional<Collision> advance_to_collision(
        std::optional<std::int64_t> id, double time,
        std::size_t budget = std::numeric_limits<std::size_t>::max());

    /// Books the energy that the changes add. If it throws, nothing has changed.
    void apply(std::span<const Command> commands);

    /// Lowers the peak before a large snapshot. The run takes the memory again if it goes on.
    void free_working_memory();

    void reset_measurements();
    void begin_lap();

    [[nodiscard]] double time() const { return solver_->time(); }
    /// The last time asked for and reached. The stepped solver stops up to half a step from it.
    [[nodiscard]] double goal() const { return goal_; }
    [[nodiscard]] double step() const { return solver_->step(); }
    /// A clause that follows "because".
    [[nodiscard]] std::string_view solver_reason() const { return solver_reason_; }
    [[nodiscard]] const Notes& notes() const { return notes_; }
    /// Where those that are left of a group at the start now lie in a snapshot.
    [[nodiscard]] Group places_of(Group born) const;
    /// About what a copy takes.
    [[nodiscard]] std::size_t checkpoint_bytes() const {
        return sizeof(*this) + solver_->bytes() + bytes_in(rules_.obstacles, rules_.sensors);
    }

    /// Whether the pressure has held steadily enough for its standard error to mean anything.
    [[nodiscard]] bool has_steady_pressure() const {
        return ledger_.whole.is_steady(&Integrals::pressure);
    }

    [[nodiscard]] Snapshot snapshot() const;
    /// All but `max_overlap`, which takes a search. `now` is the present snapshot.
    [[nodiscard]] Measurements measure_quickly(const Snapshot& now, Span span) const;
    [[nodiscard]] Measurements measure(const Snapshot& now, Span span = Span::whole) const;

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

    /// What no solver changes.
    struct Label {
        std::int64_t id;
        int type;
        /// Its place at the start of the run, or after all those if it was added.
        std::uint32_t birth;

        void put_on(Particle& sphere) const {
            sphere.id = id;
            sphere.type = type;
        }
    };

    /// Where measuring began. Checkpoints share it.
    struct Baseline {
        double energy = 0;
        double energy_scale = 0;
        std::vector<Vec3> positions;
    };

    void start_solver(Snapshot& state, const World& world, bool may_overlap);
    void follow_edit(const Snapshot& before, const Edit& edit);
    [[nodiscard]] std::vector<std::int64_t> entries() const;
    void set_baseline(const Snapshot& state);
    [[nodiscard]] BlockAverage fresh_average() const;

    std::int64_t seed_;
    Workers workers_;
    Tuning tuning_;
    Notes notes_;
    Snapshot rules_;  // Without spheres. The solver knows where the walls are.
    std::string_view solver_reason_;
    double goal_;
    std::shared_ptr<const std::vector<Label>> labels_;
    std::size_t next_birth_ = 0;
    std::int64_t next_id_ = 1;
    OwnedSolver solver_;
    Ledger ledger_;
    std::shared_ptr<const Baseline> baseline_;
};

}  // namespace carom
