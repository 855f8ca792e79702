#include "physics/stepped/stepped_solver.hpp"

#include <utility>

#include "model/totals.hpp"
#include "physics/stepped/contact_exchange.hpp"
#include "physics/stepped/fitting.hpp"
#include "physics/stepped/limits.hpp"
#include "physics/stepped/relisting.hpp"
#include "physics/stepped/revision.hpp"
#include "physics/stepped/stepper.hpp"

namespace carom::stepped {
namespace {

class SteppedSolver final : public Solver {
public:
    SteppedSolver(State state, Workers workers)
        : state_(std::move(state)), stepper_(state_, std::move(workers)) {}

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        return std::make_unique<SteppedSolver>(state_, stepper_.all_workers());
    }
    [[nodiscard]] SavedSolver saved() const override { return {saved_layout, bytes_of(state_)}; }
    [[nodiscard]] std::string_view name() const override { return "stepped"; }
    [[nodiscard]] double time() const override { return state_.clock.time(); }
    [[nodiscard]] double step() const override { return state_.clock.step(); }
    [[nodiscard]] bool has_reached(double time) const override {
        return state_.clock.has_reached(time);
    }
    [[nodiscard]] World world() const override { return state_.world; }
    [[nodiscard]] Interval unbooked() const override { return {}; }
    void add_unbooked_entries(std::span<std::int64_t> /*entered*/) const override {}
    [[nodiscard]] double elastic_energy() const override {
        return state_.springs.stored + state_.springs.taken;
    }
    [[nodiscard]] std::size_t bytes() const override {
        return sizeof(*this) + state_.contacts.bytes() + state_.assembly.bytes();
    }

    bool advance_to(double time, std::size_t budget, Ledger& ledger) override {
        while (!state_.clock.has_reached(time)) {
            state_.clock.check_resolution();
            if (has_leavers()) return false;
            if (ledger.has_caught() ? state_.clock.is_between_steps() : budget == 0) return false;
            budget -= std::min<std::size_t>(budget, 1 + state_.awake / 8);
            stepper_.take_substep(ledger);
        }
        return true;
    }

    void start(const Snapshot& state) {
        state_.model = model_for(state_.world, state);
        state_.assembly = revised({}, state, {std::vector<Revision::Sphere>(state.spheres.size())});
        Ledger unused;
        begin(state, state.contacts ? *state.contacts : std::span<const Contact>(), unused);
    }

    void revise(const World& world, const Snapshot& edited, const Revision& revision,
                Ledger& ledger) override {
        const StepClock clock = clock_for(world, edited);
        const double step = state_.clock.full_step();
        const bool needs_new_step = edited.physics.step != state_.physics.step ||
                                    world.gravity != state_.world.gravity ||
                                    clock.full_step() < step || state_.assembly.size() == 0;
        if (needs_new_step && clock.full_step() != step) state_.clock = clock;
        if (revision.new_rules) {
            state_.gauge = {};
            state_.free_space_at.reset();
            state_.free_space_until = -HUGE_VAL;
        }

        Assembly& assembly = state_.assembly;
        stepper_.unpack();
        // Each spring keeps its force, whatever becomes of its stiffness.
        for (LastingContact& contact : assembly.contacts) {
            const NeighborPair& pair = contact.pair;
            ContactState& state = contact.state;
            const Spring spring =
                state_.model.spring(assembly, pair, assembly.law_of(pair, state_.world));
            state.normal = state.stuck ? state.normal - state.viscous
                                       : spring.force(state.overlap, state.rest_overlap);
        }
        ContactModel model = model_for(world, edited);
        if (!assembly.contacts.empty()) model.follow(state_.model, !state_.world.drives.empty());
        state_.model = model;
        state_.world = world;
        state_.physics = edited.physics;
        state_.leaving = revision.rows_after(state_.leaving);
        assembly = revised(assembly, edited, revision);
        begin(edited, {}, ledger);
    }

    [[nodiscard]] bool has_leavers() const override {
        return !state_.leaving.empty() && state_.clock.is_between_steps();
    }

    std::vector<Particle> exchange(std::span<const Particle> entering, Ledger& ledger) override {
        Assembly& assembly = state_.assembly;
        const World& world = state_.world;
        if (state_.leaving.empty() && insert_into_list(state_, entering)) {
            count_in(entering);
            stepper_.follow_list();
            return {};
        }
        const double stored_before = stepper_.stored_energy();
        stepper_.unpack();
        std::vector<Particle> left = exchange_spheres(
            assembly, Removal(std::exchange(state_.leaving, {})), entering, world.space, time());
        count_in(entering);
        state_.sleeping = {};
        state_.sleeping.boundaries.clear(world);
        if (assembly.size() == 0) {
            stepper_.clear_contacts();
        } else {
            stepper_.list_neighbors();
            stepper_.pack(ledger);
            stepper_.refresh_forces();
        }
        // The count may lie below the springs' energy by up to a half; see `SpringEnergy`.
        const double stored = stepper_.stored_energy();
        state_.springs.stored =
            std::clamp(state_.springs.stored + stored - stored_before, stored / 2, stored);
        return left;
    }

    [[nodiscard]] bool is_outgrown() const override {
        // The stiffness is made for the depth of the pile, with much to spare.
        return state_.assembly.size() > state_.fitted_count + state_.fitted_count / 4 + 32;
    }

    [[nodiscard]] std::vector<geometry::Sphere> spheres_near(const Region& region) const override {
        std::vector<geometry::Sphere> near;
        for (const Body& body : std::span(state_.assembly.bodies).first(state_.assembly.size())) {
            const geometry::Sphere sphere{body.position, body.radius};
            if (is_near(sphere, region, state_.world.space)) near.push_back(sphere);
        }
        return near;
    }

    [[nodiscard]] double next_chance_of_room() const override { return time() + step(); }

    void steer_wall(double velocity, double limit, Ledger& /*ledger*/) override {
        state_.world.steer_wall(velocity, limit);
        // The walls' speed is part of the ghosts.
        if (state_.awake > 0) stepper_.refresh_forces();
    }

    [[nodiscard]] std::vector<Contact> contacts() const override {
        std::vector<LastingContact> all = state_.assembly.contacts;
        state_.contacts.unpack(state_.assembly, all);
        return published(all, state_.assembly, state_.world, state_.model);
    }

    void read(std::span<Particle> spheres) const override {
        const Assembly& assembly = state_.assembly;
        for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
            const SphereDetails& details = assembly.details[slot];
            Particle& sphere = spheres[details.row] =
                assembly.particle(slot, assembly.bodies[slot].position, state_.world.space);
            sphere.orientation = assembly.orientation_at(slot, time());
        }
    }

private:
    /// Makes ready for the first substep with a new assembly.
    void begin(const Snapshot& state, std::span<const Contact> saved, Ledger& ledger) {
        Assembly& assembly = state_.assembly;
        const World& world = state_.world;
        state_.controller = controller_for(world, state_.model, state.spheres.size());
        state_.total_mass = total_mass(state.spheres);
        state_.energy_scale = std::max(state_.energy_scale, energy_scale_of(state.spheres, world));
        state_.tolerated_error = 0;
        state_.awake = 0;
        state_.fitted_count = state.spheres.size();
        stepper_.clear_contacts();
        if (!state.spheres.empty()) {
            const double smallest = std::ranges::min(state.spheres, {}, &Particle::radius).radius;
            if (smallest != state_.smallest_radius)
                state_.greatest_skin = state_.smallest_radius = smallest;
            stepper_.list_neighbors();
            restore_contacts(saved, assembly, world, state_.model);
            fit_contacts(assembly, world, state_.model);
            stepper_.pack(ledger);
            stepper_.refresh_forces();
        }
        state_.springs = {stepper_.stored_energy(), 0, state_.springs.unexplained};
        state_.crush_gauge = {.energy = trace(state_.motion.momentum_flux) / 2};
    }

    /// Once the assembly has these spheres.
    void count_in(std::span<const Particle> entering) {
        state_.total_mass = 0;
        for (const SphereDetails& sphere : state_.assembly.details)
            state_.total_mass += sphere.mass;
        state_.energy_scale += energy_scale_of(entering, state_.world);
        for (const Particle& sphere : entering) {
            if (state_.smallest_radius == 0 || sphere.radius < state_.smallest_radius)
                state_.greatest_skin = state_.smallest_radius = sphere.radius;
        }
        state_.awake = std::ranges::count(state_.assembly.rest, Rest::awake);
    }

    State state_;
    Stepper stepper_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const World& world, const Snapshot& start,
                                    const Workers& workers) {
    auto solver = std::make_unique<SteppedSolver>(
        State{world, start.physics, clock_for(world, start)}, workers);
    solver->start(start);
    return solver;
}

std::unique_ptr<Solver> load_solver(const World& world, const Snapshot& now, std::string_view bytes,
                                    const Workers& workers) {
    return std::make_unique<SteppedSolver>(state_in(bytes, world, now), workers);
}

}  // namespace carom::stepped
