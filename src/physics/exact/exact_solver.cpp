#include "physics/exact/exact_solver.hpp"

#include "base/archive.hpp"
#include "physics/boundaries/stall_gauge.hpp"
#include "physics/exact/kinetic_stress.hpp"
#include "physics/exact/outlet_queue.hpp"
#include "physics/exact/progress_guard.hpp"
#include "physics/exact/scheduler.hpp"

namespace carom::exact {
namespace {

/// Clocks are set back to 0 after this many impacts a sphere, to keep their precision.
constexpr std::size_t impacts_between_rebases = 64;
/// Impacts closer together than this, in times to cross a radius, are elastic.
constexpr double contact_time_in_crossings = 1e-4;
/// Up to this many, spheres come and go at their true times. More wait for one another, for up to
/// the time to cross a radius, which is reached at the second count.
constexpr double most_spheres_with_true_exchanges = 2000;
constexpr double spheres_with_longest_wait = 100'000;

/// All that decides the future.
struct State {
    World world;  // As it was when the bodies' clocks read 0.
    Bodies bodies;
    double epoch = 0;  // The scene's time when the bodies' clocks read 0.
    double now = 0;    // On the bodies' clocks.
    double time = 0;   // On the scene's clock.
    std::uint64_t impacts_until_rebase = 0;
    double contact_time = 0;
    KineticStress kinetic;
    StallGauge gauge;
    ProgressGuard guard;
    std::vector<std::uint32_t> leaving;  // The indices of those that have entered an outlet.
    double next_exchange = -HUGE_VAL;    // On the scene's clock.

    template <class Archive>
    void serialize(Archive& archive) {
        archive(world, bodies, epoch, now, time, impacts_until_rebase, contact_time, kinetic, gauge,
                guard, leaving, next_exchange);
    }
};

/// Starts a span between two rebases. It sums in the order of the lasting indices, since slots
/// depend on the windows.
void begin_epoch(State& state) {
    const Bodies& bodies = state.bodies;
    const std::vector<std::uint32_t> slots = bodies.slots_by_index();
    double kinetic_energy = 0;
    Vec3 momentum{0};
    double mass = 0;
    double smallest = HUGE_VAL;
    for (const std::uint32_t slot : slots) {
        const Ball& ball = bodies.balls[slot];
        const Vec3 velocity = bodies.flights[slot].velocity;
        kinetic_energy += ball.mass * squared(velocity) / 2;
        momentum += ball.mass * velocity;
        mass += ball.mass;
        smallest = std::min(smallest, ball.radius);
    }
    state.kinetic = KineticStress(state.world.space, state.world.gravity, mass, momentum);
    for (const std::uint32_t slot : slots)
        state.kinetic.add_sphere(bodies.balls[slot].mass, bodies.flights[slot].velocity);
    state.impacts_until_rebase = impacts_between_rebases * slots.size();
    if (slots.empty()) return;
    const double squared_speed = 2 * kinetic_energy / mass +
                                 length(state.world.gravity) * smallest +
                                 state.world.squared_kick(mass / static_cast<double>(slots.size()));
    state.contact_time =
        squared_speed > 0 ? contact_time_in_crossings * smallest / std::sqrt(squared_speed) : 0;
}

State state_of(const World& world, std::span<const Particle> spheres, double time) {
    State state{.world = world, .bodies = Bodies::of(spheres), .epoch = time, .time = time};
    const auto spins_or_has_turned = [](const Particle& sphere) {
        return sphere.spin != Vec3{0} || sphere.orientation != Spinner{}.orientation;
    };
    if (world.laws.any_loss() || std::ranges::any_of(spheres, spins_or_has_turned)) {
        state.bodies.spinners.reserve(spheres.size());
        for (const Particle& sphere : spheres)
            state.bodies.spinners.push_back({sphere.spin, sphere.orientation});
    }
    begin_epoch(state);
    return state;
}

class ExactSolver final : public Solver {
public:
    ExactSolver(State state, Workers workers, const Tuning& tuning)
        : state_(std::move(state)),
          workers_(std::move(workers)),
          tuning_(tuning),
          scheduler_(tuning, workers_) {
        reset_scheduler();
    }

    [[nodiscard]] std::unique_ptr<Solver> clone() const override {
        return std::make_unique<ExactSolver>(state_, workers_, tuning_);
    }
    [[nodiscard]] SavedSolver saved() const override { return {saved_layout, to_bytes(state_)}; }
    [[nodiscard]] std::string_view name() const override { return "exact"; }
    [[nodiscard]] double time() const override { return state_.time; }
    [[nodiscard]] double step() const override { return 0; }

    [[nodiscard]] bool has_reached(double time) const override { return state_.time >= time; }

    [[nodiscard]] World world() const override {
        World now = state_.world;
        now.move_walls(state_.now);
        return now;
    }

    bool advance_to(double time, std::size_t budget, Ledger& ledger) override {
        while (budget > 0 && !ledger.has_caught() && !has_leavers()) {
            const double stop = std::min(time, time_of_leaving(time));
            const double arrival =
                state_.world.walls_move() ? state_.world.time_to_arrival() : HUGE_VAL;
            const double until = std::min(stop - state_.epoch, arrival);
            std::optional<Event> impact;
            if (state_.bodies.size() == 0) {
                state_.now = until;
            } else {
                impact = scheduler_.next_impact(state_.bodies, state_.now, until, budget,
                                                unobserved_impacts(ledger));
            }
            state_.time = std::max(state_.time, std::min(stop, state_.epoch + state_.now));
            if (impact) {
                carry_out(*impact, ledger);
            } else if (budget > 0 && until == arrival) {
                rebase(ledger);
            } else if (budget > 0) {
                state_.time = stop;
                note_leavers();
                if (stop == time) return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool has_leavers() const override {
        return !state_.leaving.empty() && state_.time >= state_.next_exchange;
    }

    std::vector<Particle> exchange(std::span<const Particle> entering, Ledger& ledger) override {
        end_epoch(ledger);
        state_.epoch = state_.time;
        Bodies& bodies = state_.bodies;
        const std::vector<std::uint32_t> rows = in_order(std::exchange(state_.leaving, {}));
        std::vector<Particle> left(rows.size());
        std::vector<std::uint32_t> kept;
        kept.reserve(bodies.size());
        for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
            std::uint32_t& index = bodies.flights[slot].index;
            const auto later = std::ranges::lower_bound(rows, index);
            if (later != rows.end() && *later == index) {
                left[later - rows.begin()] = particle(slot, 0);
            } else {
                index -= static_cast<std::uint32_t>(later - rows.begin());
                kept.push_back(slot);
            }
        }
        if (!rows.empty()) bodies.keep(kept);
        bodies.append(entering, state_.world.laws.any_loss() || !bodies.spinners.empty());

        state_.guard = {};
        begin_epoch(state_);
        const auto count = static_cast<double>(bodies.size());
        if (count > most_spheres_with_true_exchanges) {
            state_.next_exchange =
                state_.time + crossing_time() * std::min(1.0, count / spheres_with_longest_wait);
        }
        scheduler_.forget_sizes();
        reset_scheduler();
        return left;
    }

    [[nodiscard]] double next_exchange() const override { return state_.next_exchange; }

    [[nodiscard]] std::vector<geometry::Sphere> spheres_near(const Region& region) const override {
        std::vector<geometry::Sphere> near;
        for (std::size_t slot = 0; slot < state_.bodies.size(); ++slot) {
            const geometry::Sphere sphere{
                state_.bodies.flights[slot].position_at(state_.now, state_.world.gravity),
                state_.bodies.balls[slot].radius};
            if (is_near(sphere, region, state_.world.space)) near.push_back(sphere);
        }
        return near;
    }

    /// Where nothing moves, no room comes, and the looks may as well grow rare.
    [[nodiscard]] double next_chance_of_room() const override {
        const double wait =
            crossing_time() > 0 && state_.bodies.size() > 0 ? crossing_time() / 4 : state_.now / 16;
        return std::nextafter(state_.time + wait, HUGE_VAL);
    }

    void steer_wall(double velocity, double limit, Ledger& ledger) override {
        end_epoch(ledger);
        state_.epoch = state_.time;
        state_.world.steer_wall(velocity, limit);
        begin_epoch(state_);
        reset_scheduler();
    }

    /// Flights start afresh from the present. Only what guards against collapse is worth keeping.
    void revise(const World& world, const Snapshot& edited, const Revision& revision,
                Ledger& /*ledger*/) override {
        std::vector<double> last_impacts(state_.bodies.size(), -HUGE_VAL);
        for (std::size_t slot = 0; slot < state_.bodies.spinners.size(); ++slot) {
            last_impacts[state_.bodies.flights[slot].index] =
                state_.bodies.spinners[slot].last_impact - state_.now;
        }
        const StallGauge gauge = state_.gauge;
        std::vector<std::uint32_t> leaving = revision.rows_after(state_.leaving);
        state_ = state_of(world, edited.spheres, edited.time);
        state_.leaving = std::move(leaving);
        if (!revision.new_rules) state_.gauge = gauge;
        for (std::size_t row = 0; row < state_.bodies.spinners.size(); ++row) {
            if (revision.spheres[row].changed) continue;
            state_.bodies.spinners[row].last_impact =
                last_impacts[*revision.spheres[row].row_before];
        }
        free_working_memory();
    }

    void read(std::span<Particle> spheres) const override {
        for (std::uint32_t slot = 0; slot < state_.bodies.size(); ++slot) {
            spheres[state_.bodies.flights[slot].index] = particle(slot, state_.now);
        }
    }

    void add_unbooked_entries(std::span<std::int64_t> entered) const override {
        if (state_.world.sensors.empty()) return;
        for (std::uint32_t slot = 0; slot < state_.bodies.size(); ++slot)
            count_entries(slot, entered);
    }

    void free_working_memory() override {
        scheduler_ = Scheduler(tuning_, workers_);
        reset_scheduler();
    }

    [[nodiscard]] std::size_t bytes() const override {
        return sizeof(*this) +
               bytes_in(state_.bodies.flights, state_.bodies.balls, state_.bodies.spinners);
    }

    [[nodiscard]] Interval unbooked() const override {
        KineticStress kinetic = state_.kinetic;
        return interval_to(state_.now, kinetic);
    }

private:
    void reset_scheduler() {
        scheduler_.reset({state_.world, state_.contact_time});
        open_space_ = state_.world.open_space();
        outlet_queue_.reset(state_.world, state_.bodies);
    }

    /// The time in which a usual sphere moves by the smallest radius; 0 if nothing moves.
    [[nodiscard]] double crossing_time() const {
        return state_.contact_time / contact_time_in_crossings;
    }

    /// When spheres must next be removed, if that is by `goal` and no impact comes between.
    [[nodiscard]] double time_of_leaving(double goal) {
        if (!state_.leaving.empty()) return std::max(state_.time, state_.next_exchange);
        if (state_.world.outlets.empty()) return HUGE_VAL;
        const double entry = outlet_queue_.first_entry(state_.world, goal - state_.epoch);
        double time = state_.epoch + entry;
        while (time - state_.epoch < entry) time = std::nextafter(time, HUGE_VAL);
        return std::max({state_.time, time, state_.next_exchange});
    }

    void note_leavers() {
        if (state_.world.outlets.empty()) return;
        outlet_queue_.take_entered(state_.world, state_.now, state_.leaving);
    }

    /// From the last impact to a time on the bodies' clocks, with what an impact there adds.
    [[nodiscard]] Interval interval_to(double when, KineticStress& kinetic,
                                       const Mat3& virial = Mat3{0},
                                       double wall_impulse = 0) const {
        const double span = when - kinetic.time();
        const World& world = state_.world;
        return Interval::of(span, kinetic.advance_to(when), virial, wall_impulse,
                            world.walls_move() ? world.open_space(when - span / 2) : open_space_);
    }

    /// How many can pass before anything but a milestone needs the bodies.
    [[nodiscard]] std::size_t unobserved_impacts(const Ledger& ledger) const {
        const World& world = state_.world;
        return ledger.watch || ledger.events || !world.sensors.empty() || !world.outlets.empty() ||
                       world.walls_close_in()
                   ? 0
                   : state_.impacts_until_rebase;
    }

    /// The sphere in a slot at a time on the bodies' clocks, with its index for an id.
    [[nodiscard]] Particle particle(std::uint32_t slot, double when) const {
        const World& world = state_.world;
        const Flight& flight = state_.bodies.flights[slot];
        const Ball& ball = state_.bodies.balls[slot];
        Particle sphere{.position = flight.position_at(when, world.gravity),
                        .velocity = flight.velocity_at(when, world.gravity),
                        .radius = ball.radius,
                        .mass = ball.mass,
                        .id = flight.index,
                        .material = ball.material};
        sphere.image = ball.image + world.space.wrap(sphere.position);
        if (state_.bodies.spinners.empty()) return sphere;
        const Spinner& spinner = state_.bodies.spinners[slot];
        sphere.spin = spinner.spin;
        sphere.orientation = turned(spinner.orientation, spinner.spin, when - spinner.turned_until);
        return sphere;
    }

    void count_entries(std::uint32_t slot, std::span<std::int64_t> entered) const {
        const Flight& flight = state_.bodies.flights[slot];
        const Ball& ball = state_.bodies.balls[slot];
        const Vec3 gravity = state_.world.gravity;
        const double duration = state_.now - flight.time;
        state_.world.sensors.count_entries(
            {flight.position, flight.position_at(state_.now, gravity),
             gravity * (duration * duration / 2), ball.radius, ball.material},
            entered);
    }

    [[nodiscard]] std::vector<Particle> partners(const Event& event) const {
        std::vector spheres{particle(event.a, event.time)};
        if (event.b != event.a) spheres.push_back(particle(event.b, event.time));
        return spheres;
    }

    [[nodiscard]] Partner partner_in(const Event& event) const {
        if (event.kind != Event::Kind::pair) return event.boundary(state_.world).partner();
        return {Partner::Kind::sphere, state_.bodies.flights[event.b].index};
    }

    void carry_out(const Event& event, Ledger& ledger) {
        if (!state_.world.sensors.empty()) {
            count_entries(event.a, ledger.entered);
            if (event.b != event.a) count_entries(event.b, ledger.entered);
        }
        note_leavers();
        const auto& flights = state_.bodies.flights;
        const bool watched =
            ledger.watch && ledger.watch->wants(flights[event.a].index, flights[event.b].index);
        std::vector<Particle> before = watched ? partners(event) : std::vector<Particle>{};
        const bool held_elastic =
            watched && !(event.kind == Event::Kind::wall && state_.world.wall_temperature) &&
            scheduler_.collider().is_too_soon(state_.bodies, event);
        const Impact impact = scheduler_.carry_out(state_.bodies, event);
        if (!state_.world.outlets.empty()) {
            for (const std::uint32_t slot : {event.a, event.b})
                outlet_queue_.forecast(state_.world, flights[slot],
                                       state_.bodies.balls[slot].material);
        }
        if (watched) {
            ledger.watch->caught = {
                state_.time,       partner_in(event).kind, normalize(impact.offset),
                std::move(before), partners(event),        held_elastic};
        }
        if (ledger.events) {
            const Particle sphere = particle(event.a, event.time);
            const Vec3 normal = normalize(impact.offset);
            ledger.events->push_back({state_.time, sphere.id, partner_in(event),
                                      sphere.position + normal * sphere.radius, normal,
                                      -impact.exchange.impulse});
        }
        book(event, impact, ledger);
    }

    void book(const Event& event, const Impact& impact, Ledger& ledger) {
        const Exchange& exchange = impact.exchange;
        const bool is_pair = event.kind == Event::Kind::pair;
        const double on_wall =
            event.kind == Event::Kind::wall
                ? dot(impact.offset, exchange.impulse) / largest_part(impact.offset)
                : 0;
        const Interval part =
            interval_to(event.time, state_.kinetic,
                        is_pair ? outer(impact.offset, exchange.impulse) : Mat3{0}, on_wall);
        if (is_pair) {
            ++ledger.collisions;
            state_.kinetic.add_pair_impact(exchange);
        } else {
            ++ledger.wall_collisions;
            state_.kinetic.add_boundary_impact(exchange);
            const std::uint32_t number = event.boundary(state_.world).number();
            ledger.impulses[number] += exchange.impulse;
            if (number == Wall::x_high) ledger.piston_impulse += exchange.impulse.x;
        }
        ledger.dissipated_energy += exchange.dissipated;
        ledger.added_energy += exchange.added;
        ledger.add(part);
        ledger.tick();

        if (impact.is_hop) state_.guard.count_hop(state_.time);
        std::optional<double> retreat;
        if (state_.world.walls_close_in()) retreat = piston_stall(event, part.integrals);
        if (is_milestone(event.impacts_a)) check_for_jam(event.a, event, impact, retreat);
        if (is_pair && is_milestone(event.impacts_b))
            check_for_jam(event.b, event, impact, retreat);
        if (retreat || state_.impacts_until_rebase-- == 0) rebase(ledger, retreat);
    }

    /// If the piston must stall, how far it draws back.
    std::optional<double> piston_stall(const Event& event, const Integrals& part) {
        const World& world = state_.world;
        const double radius = state_.bodies.balls[event.a].radius;
        if (event.kind == Event::Kind::wall) {
            const double lack =
                lack_of_room(world, event, state_.bodies.flights[event.a].position, radius);
            if (lack > 0) return lack;
        }
        if (world.holds_pressure) return std::nullopt;
        state_.gauge.add(part, 1);
        if (!state_.gauge.has_enough_impacts(state_.bodies.size())) return std::nullopt;
        // Thermal walls keep trapped spheres slow, so their last room can go within a few impacts.
        const double retreat = world.wall_temperature ? least_room * radius : 0;
        const double limit = world.laws.any_loss()
                                 ? StallGauge::stalling_compressibility_with_losses
                                 : StallGauge::stalling_compressibility;
        const double ram = state_.kinetic.mass() * squared(world.wall_velocity);
        return state_.gauge.overloaded(world.open_space(event.time), ram, limit)
                   ? std::optional(retreat)
                   : std::nullopt;
    }

    void check_for_jam(std::uint32_t slot, const Event& event, const Impact& impact,
                       std::optional<double>& retreat) {
        const double time = state_.epoch + state_.now;
        if (!state_.guard.is_jammed(state_.bodies, slot, event, impact, time,
                                    scheduler_.collider()))
            return;
        if (!state_.world.walls_close_in())
            throw_jammed(state_.bodies.flights[slot].position, time);
        retreat = least_room * state_.bodies.balls[slot].radius;
    }

    /// Sets the bodies' clocks back to 0. That rounds, so only the scene decides when: after a
    /// count of impacts, when a wall stops, or at a stop of the schedule.
    void end_epoch(Ledger& ledger) {
        note_leavers();
        World& world = state_.world;
        add_unbooked_entries(ledger.entered);
        const double now = std::exchange(state_.now, 0);
        ledger.add(interval_to(now, state_.kinetic));
        for (std::size_t slot = 0; slot < state_.bodies.size(); ++slot) {
            Flight& flight = state_.bodies.flights[slot];
            flight.move_to(now, world.gravity);
            flight.time = 0;
            state_.bodies.balls[slot].image += world.space.wrap(flight.position);
        }
        for (Spinner& spinner : state_.bodies.spinners) {
            spinner.turned_until -= now;
            spinner.last_impact -= now;
        }
        state_.epoch += now;
        world.move_walls(now);
    }

    /// With a `retreat`, the piston stalls.
    void rebase(Ledger& ledger, std::optional<double> retreat = std::nullopt) {
        end_epoch(ledger);
        if (retreat) {
            state_.world.stall(*retreat);
            ledger.stalled_at = state_.epoch;
        }
        begin_epoch(state_);
        reset_scheduler();
    }

    State state_;
    Workers workers_;
    Tuning tuning_;
    Scheduler scheduler_;
    OutletQueue outlet_queue_;
    OpenSpace open_space_;  // While the walls stand still.
};

}  // namespace

std::unique_ptr<Solver> make_solver(const World& world, std::span<const Particle> spheres,
                                    double time, const Workers& workers, const Tuning& tuning) {
    return std::make_unique<ExactSolver>(state_of(world, spheres, time), workers, tuning);
}

std::unique_ptr<Solver> load_solver(const World& world, std::span<const Particle> spheres,
                                    std::string_view bytes, const Workers& workers,
                                    const Tuning& tuning) {
    State state{.world = world};
    from_bytes(bytes, state);
    const Bodies& bodies = state.bodies;
    const bool may_lack_spinners = bodies.spinners.empty() && !world.laws.any_loss();
    bool fits = bodies.size() == spheres.size() && bodies.balls.size() == spheres.size() &&
                (may_lack_spinners || bodies.spinners.size() == spheres.size());
    for (std::uint32_t slot = 0; fits && slot < bodies.size(); ++slot)
        fits = bodies.flights[slot].index == slot;
    fits = fits && std::ranges::all_of(state.leaving,
                                       [&](std::uint32_t row) { return row < bodies.size(); });
    if (!fits) throw BadData("its solver has other spheres");
    return std::make_unique<ExactSolver>(std::move(state), workers, tuning);
}

}  // namespace carom::exact
