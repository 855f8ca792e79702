#include <fmt/format.h>

#include "base/archive.hpp"
#include "model/saved_run.hpp"
#include "model/validate.hpp"
#include "physics/exact/exact_solver.hpp"
#include "physics/stepped/stepped_solver.hpp"
#include "sim/engine.hpp"

// How an engine goes into a .carom file and comes back. The fields under `solver` serve only a
// release with the same layout; all others serve every later one.

namespace carom {
namespace {

bool is_same_sphere(const Particle& a, const Particle& b) {
    return a.position == b.position && a.velocity == b.velocity && a.spin == b.spin &&
           a.radius == b.radius && a.mass == b.mass && a.image == b.image &&
           a.material == b.material;
}

/// All in which the present rules differ from those that the drives set out from.
template <class State>
struct StartPoses {
    State& state;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(state.time, state.box.origin, state.box.shake);
        for (auto& obstacle : state.obstacles) {
            archive(obstacle.center, obstacle.rotation.axis, obstacle.rotation.degrees,
                    obstacle.moves_until);
        }
    }
};

}  // namespace

SavedFields Engine::saved_fields() const {
    SavedFields fields;
    FieldWriter write(fields);
    observables_.save(write, *solver_);
    table_.save(write);
    write("barostat", schedule_.barostat);
    SavedSolver solver = solver_->saved();
    if (solver.layout.empty()) return fields;
    fields["solver.layout"] = std::string(solver.layout);
    fields["solver.state"] = std::move(solver.bytes);
    // A solver that has failed is beyond the last goal that it reached.
    const double goal = time() - goal_ > step() ? time() : goal_;
    // The solver's world was made before the walls had moved to where they are now.
    fields["solver.start"] = to_bytes(rules_.box.size, rules_.box.target_size, goal);
    // Nor had the obstacles, and a pose that is found from another one differs by rounding.
    if (const World world = solver_->world(); !world.drives.empty()) {
        Drives::Start start = world.drives.start();
        fields["solver.poses"] = to_bytes(StartPoses<Drives::Start>{start});
    }
    return fields;
}

bool Engine::continues_to_the_bit(const SavedRun& run) {
    const std::string_view layout = text_field(run.fields, "solver.layout");
    return layout == exact::saved_layout || layout == stepped::saved_layout;
}

void Engine::load_solver(const SavedRun& run) {
    const Scene& scene = *scene_;
    if (!continues_to_the_bit(run)) throw BadData("its solver has another layout");
    Snapshot state =
        Rules::of(scene).in(Snapshot{.time = scene.time, .spheres = *scene.imported->particles});
    table_ = SphereTable(scene, state);
    from_bytes(text_field(run.fields, "solver.start"), state.box.size, state.box.target_size,
               goal_);
    if (StartPoses<Snapshot> poses{state}; run.fields.contains("solver.poses"))
        from_bytes(text_field(run.fields, "solver.poses"), poses);
    validate(Rules::of(state).in(Scene{}));
    const World world = World::of(state, scene.seed);
    state.time = scene.time;
    const std::string_view bytes = text_field(run.fields, "solver.state");
    const bool is_exact = text_field(run.fields, "solver.layout") == exact::saved_layout;
    solver_.reset(is_exact
                      ? exact::load_solver(world, state.spheres, bytes, workers_, tuning_).release()
                      : stepped::load_solver(world, state, bytes, workers_).release());
    rules_ = Rules::of(state);
    schedule_.follow(rules_, scene.time);

    const Snapshot now = snapshot();
    if (now.time != scene.time || now.box.size != scene.box.size ||
        !(std::abs(goal_ - now.time) <= 2 * step() + 1e-9 * std::abs(now.time)) ||
        !std::ranges::equal(now.spheres, state.spheres, is_same_sphere)) {
        throw BadData("its solver is at another state");
    }
    const SolverDecision decision = choose_solver(state);
    solver_reason_ = decision.stepped == (step() > 0) ? decision.reason : "the saved run used it";
    observables_.reset(now, *solver_);
}

void Engine::continue_run(const SavedRun& run, const EngineOptions& options) try {
    const bool has_solver = run.fields.contains("solver.layout");
    bool is_loaded = false;
    try {
        if (has_solver) load_solver(run);
        is_loaded = has_solver;
    } catch (const Error&) {
        notes_.push_back(
            fmt::format("{}: another release saved it, so it goes on from its spheres, contacts "
                        "and ledger, and its future differs from the unbroken run's by rounding",
                        run.file));
    }
    if (!is_loaded) start(options);
    FieldReader read(run.fields);
    observables_.load(read, is_loaded);
    table_.load(read);
    read("barostat", schedule_.barostat);
} catch (const BadData& fault) {
    throw damaged_file(run.file, fault);
}

}  // namespace carom
