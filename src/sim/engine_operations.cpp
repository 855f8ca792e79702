#include <fmt/format.h>

#include <utility>

#include "model/motion.hpp"
#include "model/schema.hpp"
#include "physics/placement/inflow.hpp"
#include "sim/engine.hpp"

// What an engine does at the stops of its schedule.

namespace carom {

void Engine::run_due_operations() {
    if (schedule_.open_gates(rules_, *solver_)) refit_solver(true);
    if (solver_->has_reached(solver_->next_exchange())) exchange_spheres();
    if (schedule_.barostat_is_due(rules_, *solver_)) steer_wall();
}

void Engine::refit_solver(bool new_world) {
    const Snapshot now = snapshot();
    const Revision revision = Revision::unchanged(now, new_world);
    revise_solver(new_world ? World::of(now, scene_->seed) : solver_->world(), now, now, revision);
    if (!new_world) return;
    rules_ = Rules::of(now);
    schedule_.follow_change(rules_, now.time, step());
}

void Engine::exchange_spheres() {
    std::vector<Particle> entering = place_due_spheres(rules_, *solver_);
    if (entering.empty() && !solver_->has_leavers()) return;
    if (table_.size() + entering.size() > most_spheres) {
        throw Error(
            fmt::format("at time {:g} the inlets have reached the limit of {} spheres; give them a "
                        "count, or add an outlet",
                        time(), with_commas(most_spheres)));
    }
    const double elastic_before = solver_->elastic_energy();
    const std::vector<Particle> left = solver_->exchange(entering, observables_.ledger);
    observables_.ledger.added_energy += solver_->elastic_energy() - elastic_before;
    Space space(rules_.box, rules_.physics.dimensions);
    // A shake that has stalled has moved the origin, from which potential energy counts.
    if (!Motion::of(rules_.box).is_none()) space.low = solver_->world().drives.origin();
    observables_.book_exchange(entering, left, space, rules_.physics.gravity);

    if (std::optional<Watch>& watch = observables_.ledger.watch;
        watch && watch->index && watch->index != Watch::nobody) {
        std::vector<std::uint32_t> rows;
        rows.reserve(left.size());
        for (const Particle& sphere : left) rows.push_back(static_cast<std::uint32_t>(sphere.id));
        watch->index = Removal(std::move(rows)).row_after(*watch->index).value_or(Watch::nobody);
    }
    table_.remove(left);
    table_.insert(entering, space);
    if (solver_->is_outgrown()) refit_solver(false);
}

void Engine::steer_wall() {
    // The free volume is known for only so much of the wall's way.
    const double travel = std::abs(solver_->world().space.size.x / rules_.box.size.x - 1);
    if (!rules_.obstacles.empty() && travel > World::pressure_wall_travel / 2) refit_solver(true);
    const double impulse = std::exchange(observables_.ledger.piston_impulse, 0);
    const auto [velocity, limit] =
        schedule_.barostat.look(snapshot(), solver_->world(), impulse, step());
    solver_->steer_wall(velocity, limit, observables_.ledger);
}

}  // namespace carom
