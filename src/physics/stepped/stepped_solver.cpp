#include "physics/stepped/stepped_solver.hpp"
#include <utility>

#include <chrono>

#include "base/thread_chooser.hpp"
#include "model/totals.hpp"
#include "physics/contact/impact_law.hpp"
#include "physics/stepped/booking.hpp"
#include "physics/stepped/contact_exchange.hpp"
#include "physics/stepped/driving.hpp"
#include "physics/stepped/fitting.hpp"
#include "physics/stepped/impacts.hpp"
#include "physics/stepped/limits.hpp"
#include "physics/stepped/relisting.hpp"
#include "physics/stepped/revision.hpp"
#include "physics/stepped/sleep.hpp"
#include "physics/stepped/swept_volume.hpp"

namespace carom::stepped {
namespace {

constexpr std::int64_t steps_between_checks = 8;
// Spheres for each thread: at first, and the fewest that are worth a try.
constexpr std::size_t usual_share = 2500;
constexpr std::size_t least_share = 1000;
/// In diameters: how far a contact that began too deep is pressed apart in a relaxation time.
constexpr double push_out_rate = 1e-4;

class SteppedSolver final : public Solver {
public:
    SteppedSolver(State state, Workers workers)
        : state_(std::move(state)), all_workers_(std::move(workers)) {
        make_ready();
        outlets_.relist(state_.assembly, state_.world);
    }

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        return std::make_unique<SteppedSolver>(state_, all_workers_);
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
            take_substep(ledger);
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
        unpack();
        // Each spring keeps its force, whatever becomes of its stiffness.
        for (auto& [pair, number, boundary, state, part] : assembly.contacts) {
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
            assembly.list_integrated();
            make_ready();
            outlets_.relist(assembly, world);
            return {};
        }
        const double stored_before = stored_energy();
        unpack();
        std::vector<Particle> left = exchange_spheres(
            assembly, Removal(std::exchange(state_.leaving, {})), entering, world.space, time());
        count_in(entering);
        state_.sleeping = {};
        state_.sleeping.boundaries.clear(world);
        if (assembly.size() == 0) {
            clear_contacts();
        } else {
            list_neighbors();
            pack(ledger);
            refresh_forces();
        }
        // The count may lie below the springs' energy by up to a half; see `SpringEnergy`.
        const double stored = stored_energy();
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
        if (state_.awake > 0) refresh_forces();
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
            sphere.orientation =
                turned(details.orientation, sphere.spin, time() - details.turned_until);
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
        clear_contacts();
        if (!state.spheres.empty()) {
            const double smallest = std::ranges::min(state.spheres, {}, &Particle::radius).radius;
            if (smallest != state_.smallest_radius)
                state_.greatest_skin = state_.smallest_radius = smallest;
            list_neighbors();
            restore_contacts(saved, assembly, world, state_.model);
            fit_contacts(assembly, world, state_.model);
            pack(ledger);
            refresh_forces();
        }
        state_.springs = {stored_energy(), 0, state_.springs.unexplained};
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

    void clear_contacts() {
        state_.contacts = {};
        state_.sleeping = {};
        state_.forces = {};
        state_.boundaries.clear(state_.world);
        state_.sleeping.boundaries.clear(state_.world);
        state_.motion = {};
        outlets_ = {};
    }

    /// Finds the forces anew, between two substeps.
    void refresh_forces() {
        fly(state_.assembly, state_.world.gravity, 0, 0, workers_);
        evaluate_forces(0);
    }

    [[nodiscard]] double stored_energy() const {
        return state_.sleeping.energy + state_.contacts.energy(state_.assembly, workers_);
    }

    /// Returns the longest substep that the new list allows. The contacts must be unpacked.
    double list_neighbors() {
        const double longest = relist(state_, list_builder_, workers_);
        outlets_.relist(state_.assembly, state_.world);
        return longest;
    }

    void unpack() { state_.contacts.unpack(state_.assembly, state_.assembly.contacts); }

    /// Sees who sleeps, and hands the contacts of the others to the contact solver. Unless all were
    /// and are awake, the forces must then be refreshed.
    void pack(Ledger& ledger, bool any_drowsy = false) {
        Assembly& assembly = state_.assembly;
        if (state_.awake < assembly.size() || any_drowsy) {
            ledger.dissipated_energy += settle(assembly, state_.world.gravity);
            state_.awake = std::ranges::count(assembly.rest, Rest::awake);
            state_.sleeping = SleepingLoads::of(assembly, state_.world, state_.model);
        }
        assembly.list_integrated();
        make_ready();
        state_.contacts.pack(assembly, state_.world, state_.model, workers_);
    }

    /// Fits what is not saved to the assembly.
    void make_ready() {
        const auto threads_for = [&](std::size_t share) {
            return static_cast<int>(std::clamp<std::size_t>(
                state_.assembly.integrated.size() / share, 1, all_workers_.count()));
        };
        threads_.set_range(threads_for(usual_share), threads_for(least_share));
        workers_ = all_workers_.team_of(threads_.threads());
        impacts_.shortlist().reset(state_.assembly);
    }

    void repack(Ledger& ledger) {
        unpack();
        pack(ledger, true);
        refresh_forces();
    }

    /// Finds the forces after a flight of this length, and gives their half kick. Returns the
    /// pinned spheres that should wake.
    std::vector<std::uint32_t> evaluate_forces(double elapsed) {
        Assembly& assembly = state_.assembly;
        state_.forces =
            state_.contacts.add_forces(assembly, state_.world, state_.model, elapsed, workers_);
        // Pinned spheres need their kicks.
        state_.forces.any_touching |= !state_.sleeping.pinned.empty();
        std::vector<std::uint32_t> disturbed =
            state_.sleeping.hold_pinned(assembly, state_.world.gravity, state_.total_mass);
        state_.boundaries.clear(state_.world);
        if (state_.forces.any_touching) state_.boundaries.add_awake(assembly);
        double next = state_.longest_substep();
        if (state_.forces.any_touching) next = std::min(next, state_.controller.next_at_most());
        // A slow scene's step may double before the next substep.
        const double doubling = step() < state_.clock.full_step() ? 2 : 1;
        state_.motion =
            close_substep(assembly, state_.world.gravity, elapsed / 2, next * doubling, workers_);
        state_.controller.observe(state_.motion);
        return disturbed;
    }

    /// Lists the neighbours again if the substep would need it.
    Substep plan_substep(Ledger& ledger) {
        const World& world = state_.world;
        double longest = std::min(state_.longest_substep(), world.drives.longest_substep());
        if (state_.forces.any_touching) longest = std::min(longest, state_.controller.stable());
        if (needs_relisting(state_, longest)) {
            const std::size_t awake = state_.awake;
            unpack();
            longest = std::min(longest, list_neighbors());
            pack(ledger);
            if (awake < state_.assembly.size()) {
                // Some may have woken.
                refresh_forces();
                longest = std::min(longest, state_.controller.stable());
            }
        }
        const double planned =
            std::min(state_.clock.part_of_step(longest), world.time_to_arrival());
        return {time(), planned, planned, state_.controller.stable(), state_.physics.rest_speed};
    }

    struct Outcome {
        ImpactTotals impacts;
        std::vector<std::uint32_t> disturbed;  // Pinned spheres that should wake.
    };

    /// Kick, flight and kick, with their booking. Impacts may cut the substep short.
    Outcome integrate(Substep& substep, Ledger& ledger) {
        Assembly& assembly = state_.assembly;
        const World& world = state_.world;
        const Mat3 kinetic = thermal_flux(state_);
        const double power = state_.boundaries.power;
        KickWork opening;
        if (state_.forces.any_touching) {
            opening = state_.motion.kick;
            open_substep(assembly, substep.planned,
                         approach_test(world, state_.model, substep.planned).slow_speed(),
                         impacts_.shortlist().fast_flags(), workers_);
        } else {
            std::ranges::fill(impacts_.shortlist().fast_flags(), 1);
            impacts_.shortlist().expire();
        }
        ContactListener listener(assembly, world, substep, ledger, outlets_);
        outlets_.begin_substep(assembly);
        const ImpactTotals impacts =
            impacts_.resolve(assembly, state_.contacts, world, state_.model, substep, workers_,
                             listener, ledger.impulses);
        const double duration = substep.duration;
        fly(assembly, world.gravity, substep.planned, duration, workers_);
        move_boundaries(state_, duration, ledger);
        // After a long flight, the contacts that have begun have lasted no longer than this.
        const double pressed_for = std::min(duration, 1.001 * substep.stable);
        std::vector<std::uint32_t> disturbed = evaluate_forces(pressed_for);
        listener.after_substep();
        outlets_.end_substep(assembly, world, duration, state_.leaving);

        const double added = (power * duration + state_.boundaries.power * pressed_for) / 2;
        ledger.added_energy += added;
        state_.springs.taken += added - opening.over(duration / 2) -
                                impacts.contact_work(duration) +
                                state_.motion.kick.over(-pressed_for / 2);
        book(state_, impacts, kinetic, pressed_for, duration, ledger);
        return {impacts, std::move(disturbed)};
    }

    /// Threads change no bit, so the clock may choose their number.
    template <class Work>
    auto timed(Work work) -> decltype(work()) {
        if (!threads_.has_choice()) return work();
        const auto began = std::chrono::steady_clock::now();
        auto result = work();
        threads_.record(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
        if (threads_.threads() != workers_.count())
            workers_ = all_workers_.team_of(threads_.threads());
        return result;
    }

    void take_substep(Ledger& ledger) {
        World& world = state_.world;
        if (state_.awake == 0) {
            const double duration =
                std::min(state_.clock.part_of_step(HUGE_VAL), world.time_to_arrival());
            book(state_, {}, Mat3{0}, 0, duration, ledger);
            move_boundaries(state_, duration, ledger);
            if (state_.clock.pass(duration)) ledger.tick();
            if (world.drives.update_rates()) follow_drives(ledger);
            return;
        }
        check_substep(state_);
        Assembly& assembly = state_.assembly;
        Substep substep = plan_substep(ledger);
        const bool walls_moved = world.walls_move();
        const double to_arrival = world.time_to_arrival();
        const auto [impacts, disturbed] = timed([&] { return integrate(substep, ledger); });
        const double duration = substep.duration;

        if (!state_.clock.can_tell(duration) && !walls_moved && duration < to_arrival)
            throw_too_fast(state_);
        const bool finished = state_.clock.pass(duration);
        if (!disturbed.empty()) {
            disturb(assembly, disturbed);
            repack(ledger);
        }
        if (world.walls_close_in() && piston_crushes(state_)) stall(ledger);
        if (govern_drives(state_, impacts, duration, ledger)) follow_drives(ledger);
        if (finished) finish_step(ledger);
    }

    /// After a drive has changed its rate, which the skins and the ghosts depend on. All wake.
    void follow_drives(Ledger& ledger) {
        follow_free_space(state_, true);
        if (state_.assembly.size() == 0) return;
        for (SphereDetails& sphere : state_.assembly.details) sphere.calm = 0;
        unpack();
        list_neighbors();
        pack(ledger);
        refresh_forces();
    }

    void stall(Ledger& ledger) {
        state_.world.stall();
        ledger.stalled_at = time();
        // The walls' speed is part of the ghosts.
        place_ghosts(state_.assembly, state_.world, workers_);
        state_.boundaries.power = 0;
    }

    void finish_step(Ledger& ledger) {
        ledger.tick();
        Assembly& assembly = state_.assembly;
        const World& world = state_.world;
        const double pushing = state_.contacts.push_out(
            push_out_rate * std::min(1.0, step() / state_.model.relaxation_time()));
        ledger.added_energy += pushing;
        state_.springs.taken += pushing;
        ledger.dissipated_energy += state_.springs.count(stored_energy(), world.laws.any_loss());

        const double gravity = length(world.gravity);
        const bool may_sleep = state_.physics.sleep && gravity > 0 && !world.walls_move() &&
                               !world.holds_pressure && !world.drives.any_moving() &&
                               !world.wall_temperature && !is_too_deep_to_rest(state_);
        const bool check_is_due = state_.clock.steps() % steps_between_checks == 0;
        workers_.for_each_chunk(
            assembly.size(), [&, now = time()](std::uint32_t first, std::uint32_t end) {
                for (std::uint32_t slot = first; slot < end; ++slot) {
                    if (assembly.is_asleep(slot) && !check_is_due) continue;
                    SphereDetails& sphere = assembly.details[slot];
                    const Spin& spin = assembly.spins[slot];
                    sphere.orientation = turned(sphere.orientation, spin.rim * spin.inverse_radius,
                                                now - std::exchange(sphere.turned_until, now));
                }
                if (may_sleep) watch_calm(assembly, first, end, gravity, step());
            });

        if (may_sleep && check_is_due && is_time_to_settle(assembly)) repack(ledger);
        if (world.walls_close_in() && overloads_piston(state_, check_is_due)) stall(ledger);
        check_step(state_);
    }

    State state_;
    Workers all_workers_;
    ThreadChooser threads_;
    Workers workers_{1};  // As many as that has chosen.
    VerletListBuilder list_builder_;
    Impacts impacts_;
    OutletWatch outlets_;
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
