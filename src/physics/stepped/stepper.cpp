#include "physics/stepped/stepper.hpp"

#include <chrono>
#include <utility>

#include "physics/stepped/booking.hpp"
#include "physics/stepped/driving.hpp"
#include "physics/stepped/limits.hpp"
#include "physics/stepped/relisting.hpp"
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

}  // namespace

Stepper::Stepper(State& state, Workers workers) : state_(state), all_workers_(std::move(workers)) {
    follow_list();
}

void Stepper::follow_list() {
    make_ready();
    outlets_.relist(state_.assembly, state_.world);
}

void Stepper::clear_contacts() {
    state_.contacts = {};
    state_.sleeping = {};
    state_.forces = {};
    state_.boundaries.clear(state_.world);
    state_.sleeping.boundaries.clear(state_.world);
    state_.motion = {};
    outlets_ = {};
}

void Stepper::refresh_forces() {
    kick(state_.assembly, 0, flights_, workers_);
    fly(state_.assembly, state_.world.gravity, 0, workers_);
    evaluate_forces({});
}

double Stepper::stored_energy() const {
    return state_.sleeping.energy + state_.contacts.energy(state_.assembly, workers_);
}

double Stepper::list_neighbors() {
    const double longest = relist(state_, list_builder_, workers_);
    outlets_.relist(state_.assembly, state_.world);
    return longest;
}

void Stepper::unpack() {
    state_.contacts.unpack(state_.assembly, state_.assembly.contacts);
}

void Stepper::pack(Ledger& ledger, bool any_drowsy) {
    Assembly& assembly = state_.assembly;
    if (state_.awake < assembly.size() || any_drowsy) {
        ledger.dissipated_energy += settle(assembly, state_.world.gravity);
        state_.awake = std::ranges::count(assembly.rest, Rest::awake);
        state_.sleeping.update(assembly, state_.world, state_.model);
        for (std::uint32_t slot = 0; slot < assembly.size(); ++slot) {
            if (!assembly.is_asleep(slot)) assembly.turn(slot, state_.clock.time());
        }
    }
    make_ready();
    state_.contacts.pack(assembly, state_.world, state_.model, workers_);
}

/// Fits what is not saved to the assembly.
void Stepper::make_ready() {
    state_.assembly.list_integrated();
    const auto threads_for = [&](std::size_t share) {
        return static_cast<int>(std::clamp<std::size_t>(state_.assembly.integrated.size() / share,
                                                        1, all_workers_.count()));
    };
    threads_.set_range(threads_for(usual_share), threads_for(least_share));
    workers_ = all_workers_.team_of(threads_.threads());
    flights_.reset(state_.assembly, state_.world.space, state_.model.units());
    impacts_.reset();
}

void Stepper::repack(Ledger& ledger) {
    unpack();
    pack(ledger, true);
    refresh_forces();
}

/// Finds the forces after a flight of this length, and gives their half kick. Returns the
/// pinned spheres that should wake.
std::vector<std::uint32_t> Stepper::evaluate_forces(ForceTimes times) {
    times.next = std::min(state_.longest_substep(), state_.controller.stable());
    Assembly& assembly = state_.assembly;
    state_.forces =
        state_.contacts.add_forces(assembly, state_.world, state_.model, flights_, times, workers_);
    // Pinned spheres need their kicks.
    state_.forces.any_touching |= !state_.sleeping.pinned.empty();
    std::vector<std::uint32_t> disturbed =
        state_.sleeping.hold_pinned(assembly, state_.world.gravity, state_.total_mass);
    state_.boundaries.clear(state_.world);
    if (state_.forces.any_touching) state_.boundaries.add_awake(assembly);
    double next = state_.longest_substep();
    if (state_.forces.any_touching) next = std::min(next, state_.controller.next_at_most());
    // A slow scene's step may double before the next substep.
    const double doubling = state_.clock.step() < state_.clock.full_step() ? 2 : 1;
    state_.motion = close_substep(assembly, state_.world.gravity, times.pressed_for / 2,
                                  next * doubling, workers_);
    state_.controller.observe(state_.motion);
    return disturbed;
}

/// Lists the neighbours again if the substep would need it.
Substep Stepper::plan_substep(Ledger& ledger) {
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
    const double planned = std::min(state_.clock.part_of_step(longest), world.time_to_arrival());
    return {state_.clock.time(), planned, planned, state_.controller.stable(),
            state_.physics.rest_speed};
}

/// Kick, flight and kick, with their booking. Impacts may cut the substep short.
Stepper::Outcome Stepper::integrate(Substep& substep, Ledger& ledger) {
    Assembly& assembly = state_.assembly;
    const World& world = state_.world;
    const Mat3 kinetic = thermal_flux(state_);
    const double power = state_.boundaries.power;
    const KickWork opening = state_.motion.kick;
    kick(assembly, substep.planned / 2, flights_, workers_);
    ContactListener listener(assembly, world, substep, ledger, outlets_);
    outlets_.begin_substep(assembly);
    const ImpactTotals impacts =
        impacts_.resolve(assembly, flights_, state_.contacts, world, state_.model, substep,
                         workers_, listener, ledger.impulses);
    const double duration = substep.duration;
    // A flight that was cut short has had too much of a kick.
    if (duration < substep.planned)
        kick(assembly, (duration - substep.planned) / 2, flights_, workers_);
    fly(assembly, world.gravity, duration, workers_);
    move_boundaries(state_, duration, ledger);
    // After a long flight, the contacts that have begun have lasted no longer than this.
    const double pressed_for = std::min(duration, 1.001 * substep.stable);
    std::vector<std::uint32_t> disturbed = evaluate_forces({duration, pressed_for});
    listener.after_substep();
    outlets_.end_substep(assembly, world, duration, state_.leaving);

    const double added = (power * duration + state_.boundaries.power * pressed_for) / 2;
    ledger.added_energy += added;
    state_.springs.taken += added - opening.over(duration / 2) - impacts.contact_work(duration) +
                            state_.motion.kick.over(-pressed_for / 2);
    book(state_, impacts, kinetic, pressed_for, duration, ledger);
    return {impacts, std::move(disturbed)};
}

/// Threads change no bit, so the clock may choose their number.
template <class Work>
auto Stepper::timed(Work work) -> decltype(work()) {
    if (!threads_.has_choice()) return work();
    const auto began = std::chrono::steady_clock::now();
    auto result = work();
    threads_.record(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    if (threads_.threads() != workers_.count()) workers_ = all_workers_.team_of(threads_.threads());
    return result;
}

void Stepper::take_substep(Ledger& ledger) {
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
void Stepper::follow_drives(Ledger& ledger) {
    follow_free_space(state_, true);
    if (state_.assembly.size() == 0) return;
    for (SphereDetails& sphere : state_.assembly.details) sphere.calm = 0;
    unpack();
    list_neighbors();
    pack(ledger);
    refresh_forces();
}

void Stepper::stall(Ledger& ledger) {
    state_.world.stall();
    ledger.stalled_at = state_.clock.time();
    // The walls' speed is part of the ghosts.
    place_ghosts(state_.assembly, state_.world, workers_);
    state_.boundaries.power = 0;
}

void Stepper::finish_step(Ledger& ledger) {
    ledger.tick();
    Assembly& assembly = state_.assembly;
    const World& world = state_.world;
    const double pushing = state_.contacts.push_out(
        push_out_rate * std::min(1.0, state_.clock.step() / state_.model.relaxation_time()));
    ledger.added_energy += pushing;
    state_.springs.taken += pushing;
    ledger.dissipated_energy += state_.springs.count(stored_energy(), world.laws.any_loss());

    const double gravity = length(world.gravity);
    const bool may_sleep = state_.physics.sleep && gravity > 0 && !world.walls_move() &&
                           !world.holds_pressure && !world.drives.any_moving() &&
                           !world.wall_temperature && !is_too_deep_to_rest(state_);
    const bool check_is_due = state_.clock.steps() % steps_between_checks == 0;
    workers_.for_each_chunk(assembly.integrated.size(),
                            [&, now = state_.clock.time()](std::size_t first, std::size_t end) {
                                for (std::size_t i = first; i < end; ++i) {
                                    const std::uint32_t slot = assembly.integrated[i];
                                    if (assembly.is_asleep(slot)) continue;
                                    assembly.turn(slot, now);
                                    if (may_sleep)
                                        watch_calm(assembly, slot, gravity, state_.clock.step());
                                }
                            });

    if (may_sleep && check_is_due && is_time_to_settle(assembly)) repack(ledger);
    if (world.walls_close_in() && overloads_piston(state_, check_is_due)) stall(ledger);
    check_step(state_);
}

}  // namespace carom::stepped
