#include "physics/stepped/stepped_solver.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "model/totals.hpp"
#include "physics/boundaries/stall_gauge.hpp"
#include "physics/contact/impact_law.hpp"
#include "physics/stepped/contacts.hpp"
#include "physics/stepped/impacts.hpp"
#include "physics/stepped/revision.hpp"
#include "physics/stepped/sleep.hpp"
#include "physics/stepped/sphere_passes.hpp"
#include "physics/stepped/substep_controller.hpp"
#include "physics/stepped/verlet_list.hpp"

namespace carom::stepped {
namespace {

/// The skin of a sphere at rest, in radii.
constexpr double least_skin = 0.25;
/// A fast sphere gets skin for this many substeps.
constexpr double substeps_between_lists = 6;
/// While any contact is loaded, no sphere moves further in a substep, in the smallest radii.
constexpr double longest_stride = 0.15;
constexpr std::int64_t steps_between_checks = 8;
/// A piston stalls rather than press spheres further into each other.
constexpr double stalling_overlap = 0.02;

/// All that decides the future. The order of the pairs does, so they are part of it.
struct State {
    World world;
    Physics physics;
    Grains grains;
    double smallest_radius;
    double total_mass;
    double start;
    double step;
    SubstepController controller;
    std::int64_t steps = 0;
    double into_step = 0;

    double greatest_skin = smallest_radius;  // It adapts to how many pairs it brings.
    double wall_skin = 0;
    Vec3 size_when_listed{0};
    Contacts contacts;
    Strain strain;
    StallGauge gauge;
    std::size_t awake = grains.size();
    SubstepTotals sleeping_rates;
};

double smallest_radius_of(std::span<const Particle> spheres) {
    return spheres.empty() ? HUGE_VAL : std::ranges::min(spheres, {}, &Particle::radius).radius;
}

double step_for(const World& world, const Snapshot& state) {
    return state.physics.step ? *state.physics.step : default_step(world, state.spheres);
}

SubstepController controller_for(double step, const World& world, const Snapshot& state) {
    return {step, state.physics.substeps, length(world.gravity), smallest_radius_of(state.spheres),
            state.spheres.size()};
}

class SteppedSolver final : public Solver {
public:
    SteppedSolver(State state, Workers workers)
        : state_(std::move(state)), workers_(std::move(workers)) {}

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        return std::make_unique<SteppedSolver>(state_, workers_);
    }
    [[nodiscard]] std::string_view name() const override { return "stepped"; }
    [[nodiscard]] double step() const override { return state_.step; }
    [[nodiscard]] World world() const override { return state_.world; }
    [[nodiscard]] Interval unbooked() const override { return {}; }
    void add_unbooked_entries(std::span<std::int64_t> /*entered*/) const override {}

    [[nodiscard]] std::size_t bytes() const override {
        const Grains& grains = state_.grains;
        return sizeof(*this) + state_.contacts.bytes() +
               bytes_in(grains.places, grains.motions, grains.courses, grains.details, grains.pairs,
                        grains.loads, grains.torques, grains.first_pair, grains.pairs_of,
                        grains.skins);
    }
    [[nodiscard]] double time() const override {
        return state_.start + static_cast<double>(state_.steps) * state_.step + state_.into_step;
    }

    bool advance_to(double time, std::size_t budget, Ledger& ledger) override {
        const double last_step = std::round((time - state_.start) / state_.step);
        while (static_cast<double>(state_.steps) < last_step) {
            if (ledger.has_caught() ? state_.into_step == 0 : budget == 0) return false;
            budget -= std::min(budget, 1 + state_.awake / 4);
            take_substep(ledger);
        }
        return true;
    }

    void revise(const World& world, const Snapshot& edited, const Revision& revision,
                Ledger& ledger) override {
        const double smallest = smallest_radius_of(edited.spheres);
        const double step = step_for(world, edited);
        const bool new_pace = edited.physics.step != state_.physics.step ||
                              edited.physics.substeps != state_.physics.substeps ||
                              world.gravity != state_.world.gravity || step < state_.step ||
                              state_.grains.size() == 0;
        if (new_pace && step != state_.step) {
            state_.start = time();
            state_.steps = 0;
            state_.into_step = 0;
            state_.step = step;
        }
        if (new_pace || smallest < state_.smallest_radius) {
            state_.controller = controller_for(state_.step, world, edited);
            state_.greatest_skin = state_.smallest_radius = smallest;
        }
        if (revision.new_rules) state_.gauge = {};
        state_.world = world;
        state_.physics = edited.physics;
        state_.total_mass = total_mass(edited.spheres);
        state_.contacts.unpack(state_.grains, workers_);
        state_.grains = revised(state_.grains, world, edited, revision);
        state_.awake = 0;  // Listing the pairs counts them again.
        state_.sleeping_rates = {};
        if (edited.spheres.empty()) {
            state_.contacts = {};
        } else {
            rebuild_list(ledger);
        }
    }

    [[nodiscard]] std::vector<Contact> contacts() const override {
        Grains grains = state_.grains;
        state_.contacts.unpack(grains, workers_);
        const World& world = state_.world;
        std::vector<Contact> contacts;
        for (std::size_t number = 0; number < grains.pairs.size(); ++number) {
            const NeighborPair& pair = grains.pairs[number];
            const Load& load = grains.loads[number];
            if (load.normal == 0) continue;
            const Particle sphere =
                grains.particle(pair.a, grains.places[pair.a].position, world.space);
            Surface surface;
            if (grains.is_boundary(pair)) {
                surface =
                    grains.boundary_of(pair, world).surface(grains.places[pair.a].position, 0);
            } else {
                const Vec3 offset = offset_of(pair, grains.places, world.space);
                surface = {length(offset) - grains.places[pair.b].radius, normalize(offset)};
            }
            contacts.push_back({sphere.id, grains.partner_in(pair, world),
                                sphere.position + surface.normal * sphere.radius, surface.normal,
                                sphere.radius - surface.distance,
                                -(surface.normal * load.normal + load.friction),
                                grains.torques.empty() ? Vec3{0} : -grains.torques[number]});
        }
        return contacts;
    }

    void read(std::span<Particle> spheres) const override {
        const Grains& grains = state_.grains;
        for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
            const Grain& grain = grains.details[slot];
            Particle& sphere = spheres[grain.index] =
                grains.particle(slot, grains.places[slot].position, state_.world.space);
            sphere.orientation =
                turned(grain.orientation, sphere.spin, time() - grain.turned_until);
        }
    }

private:
    /// Returns the longest substep that the new pairs allow. The loads must be unpacked.
    double rebuild_list(Ledger& ledger) {
        Grains& grains = state_.grains;
        const World& world = state_.world;
        const double lifetime = substeps_between_lists * state_.controller.substep();
        const double fall = length(world.gravity) * lifetime;
        double longest = HUGE_VAL;
        for (std::uint32_t slot = 0; slot < grains.size(); ++slot) {
            const double speed = length(grains.motions[slot].velocity) + fall;
            double& skin = grains.skins[slot].radius;
            skin = std::max(least_skin * grains.places[slot].radius,
                            std::min(speed * lifetime, state_.greatest_skin));
            longest = std::min(longest, usable_skin * skin / speed);
        }
        const double wall_speed = largest_part(world.wall_velocity);
        state_.wall_skin = wall_speed > 0 ? least_skin * state_.smallest_radius : 0;
        state_.size_when_listed = world.space.size;
        list_builder_.rebuild_list(grains, world, state_.wall_skin, workers_);
        if (state_.awake < grains.size()) settle(ledger);
        state_.contacts.pack(grains, world, workers_);
        summarize_motion(grains, world.gravity, 0, workers_);  // The slots have changed.

        const double pairs_a_sphere = static_cast<double>(grains.pairs.size()) / grains.size();

        state_.greatest_skin *= pairs_a_sphere > 12                            ? 0.7
                                : pairs_a_sphere < 3 && longest < lifetime / 2 ? 1.3
                                                                               : 1;
        state_.greatest_skin =
            std::min(std::max(state_.greatest_skin, least_skin * state_.smallest_radius),
                     world.space.narrowest_side() / 4);
        return wall_speed > 0 ? std::min(longest, state_.wall_skin / wall_speed) : longest;
    }

    void settle(Ledger& ledger) {
        Grains& grains = state_.grains;
        ledger.dissipated_energy += settle_islands(grains);
        state_.awake = grains.size() - std::ranges::count_if(grains.status, [](std::uint8_t bits) {
                           return (bits & asleep) != 0;
                       });
        state_.sleeping_rates =
            state_.awake < grains.size() ? sleeping_loads(grains, state_.world) : SubstepTotals{};
    }

    /// What is left of the step, cut into equal parts no longer than `longest`.
    [[nodiscard]] double part_of_step(double longest) const {
        const double left = state_.step - state_.into_step;
        return std::min(left / std::max(1.0, std::ceil(left / longest - 1e-6)),
                        state_.world.time_to_arrival());
    }

    void take_substep(Ledger& ledger) {
        World& world = state_.world;
        const double usual = state_.controller.substep();
        Substep substep{time(),
                        part_of_step(state_.awake > 0 ? usual : HUGE_VAL),
                        usual,
                        state_.physics.rest_speed,
                        state_.smallest_radius,
                        state_.controller.greatest_push()};
        const MotionSummary before =
            state_.awake > 0
                ? summarize_motion(state_.grains, world.gravity, substep.duration, workers_)
                : MotionSummary{};
        SubstepTotals totals;
        if (state_.awake > 0) {
            double longest = usual;
            if (state_.strain.any_loaded)
                longest =
                    std::min(longest, longest_stride * state_.smallest_radius / before.top_speed);
            const double wall_travel =
                largest_part(world.space_after(substep.duration).size - state_.size_when_listed);
            if (wall_travel > state_.wall_skin || before.skin_spent) {
                state_.contacts.unpack(state_.grains, workers_);
                longest = std::min(longest, rebuild_list(ledger));
            }
            substep.duration = part_of_step(longest);
            ContactListener listener(state_.grains, world, substep.time, ledger);
            impacts_.resolve(state_.grains, state_.contacts, world, substep, workers_, totals,
                             listener);
            state_.strain =
                state_.contacts.advance(state_.grains, world, substep, workers_, totals);
            listener.after_substep(substep.duration);
            state_.controller.observe(state_.strain.deepest_overlap, substep.duration);
        }
        book(totals, before.kinetic_energy, substep.duration, ledger);
        world.move_walls(substep.duration);

        if (state_.into_step + substep.duration == state_.into_step && !world.walls_move()) {
            throw Error(
                fmt::format("at time {:g} the spheres are too fast for a step of {:g}; set a "
                            "shorter physics.step, or use the exact solver",
                            time(), state_.step));
        }
        state_.into_step += substep.duration;
        if (world.walls_close_in() && piston_crushes(before.top_speed)) stall(ledger);
        if (state_.into_step >= state_.step * (1 - 1e-12)) finish_step(ledger);
    }

    void book(const SubstepTotals& totals, double kinetic_energy, double duration, Ledger& ledger) {
        const double virial = totals.virial + state_.sleeping_rates.virial * duration;
        const double wall_impulse =
            totals.wall_impulse + state_.sleeping_rates.wall_impulse * duration;
        const Mat3 isotropic{1.0 / 3};
        const Interval part =
            Interval::of(duration, isotropic * (2 * kinetic_energy * duration), isotropic * virial,
                         wall_impulse, state_.world.open_space());
        ledger.add(part);
        if (state_.world.walls_close_in())
            state_.gauge.add(part.integrals, totals.collisions + totals.wall_collisions);
        ledger.collisions += totals.collisions;
        ledger.wall_collisions += totals.wall_collisions;
        ledger.dissipated_energy += totals.dissipated;
        ledger.added_energy += totals.added;
    }

    /// An overlap among spheres much faster than the piston is an impact's, and will pass.
    [[nodiscard]] bool piston_crushes(double top_speed) const {
        return state_.strain.deepest_overlap > stalling_overlap &&
               top_speed < 10 * largest_part(state_.world.wall_velocity);
    }

    /// A pile has too few impacts to count, so its pressure is judged at each check instead.
    bool overloads_piston(bool check_is_due) {
        const World& world = state_.world;
        const bool measurable = (check_is_due && state_.strain.any_loaded) ||
                                state_.gauge.has_enough_impacts(state_.grains.size());
        const double spare_energy =
            state_.total_mass *
            (dot(magnitudes(world.gravity), world.space.size) / 4 + squared(world.wall_velocity));
        return measurable && state_.gauge.overloaded(world.open_space(), spare_energy);
    }

    void stall(Ledger& ledger) {
        state_.world.stall();
        ledger.stalled_at = time();
    }

    void finish_step(Ledger& ledger) {
        ++state_.steps;
        state_.into_step = 0;
        ledger.tick();
        if (state_.awake == 0) return;
        Grains& grains = state_.grains;
        const World& world = state_.world;
        const double gravity = length(world.gravity);
        const bool may_sleep =
            state_.physics.sleep && gravity > 0 && !world.walls_move() && !world.wall_temperature;
        workers_.for_each_chunk(
            grains.size(), [&, now = time()](std::uint32_t first, std::uint32_t end) {
                for (std::uint32_t slot = first; slot < end; ++slot) {
                    Grain& grain = grains.details[slot];
                    const Vec3 spin = grains.motions[slot].rim * (1 / grains.places[slot].radius);
                    grain.orientation = turned(grain.orientation, spin,
                                               now - std::exchange(grain.turned_until, now));
                }
                if (may_sleep) watch_calm(grains, first, end, gravity, state_.step);
            });

        const bool check_is_due = state_.steps % steps_between_checks == 0;
        if (may_sleep && check_is_due && any_drowsy(grains)) {
            const std::size_t awake = state_.awake;
            state_.contacts.unpack(grains, workers_);
            settle(ledger);
            if (state_.awake != awake) state_.contacts.pack(grains, world, workers_);
        }
        if (world.walls_close_in() && overloads_piston(check_is_due)) stall(ledger);
    }

    State state_;
    Workers workers_;
    VerletListBuilder list_builder_;
    Impacts impacts_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const World& world, const Snapshot& start,
                                    const Workers& workers) {
    // With no skins yet, the first substep lists the pairs.
    Grains grains =
        revised({}, world, start, {std::vector<Revision::Sphere>(start.spheres.size())});
    const double step = step_for(world, start);
    return std::make_unique<SteppedSolver>(
        State{world, start.physics, std::move(grains), smallest_radius_of(start.spheres),
              total_mass(start.spheres), start.time, step, controller_for(step, world, start)},
        workers);
}

}  // namespace carom::stepped
