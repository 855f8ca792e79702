#include "physics/exact/exact_solver.hpp"

#include "base/archive.hpp"
#include "base/hot.hpp"
#include "physics/exact/batch_booker.hpp"
#include "physics/exact/outlet_queue.hpp"
#include "physics/exact/scheduler.hpp"
#include "physics/exact/state.hpp"

namespace carom::exact {
namespace {

/// Up to this many, spheres come and go at their true times. More wait for one another, for up to
/// the time to cross a radius, which is reached at the second count.
constexpr double most_spheres_with_true_exchanges = 2000;
constexpr double spheres_with_longest_wait = 100'000;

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
        const Scheduler::Booker booker = [&](const Speculation& window) {
            book_window(window, ledger);
            state_.time = std::max(state_.time, std::min(time, state_.epoch + state_.now));
        };
        while (budget > 0 && !ledger.has_caught() && !has_leavers()) {
            const double stop = std::min(time, time_of_leaving(time));
            const double arrival =
                state_.world.walls_move() ? state_.world.time_to_arrival() : HUGE_VAL;
            const double until = std::min(stop - state_.epoch, arrival);
            Scheduler::Found found;
            if (state_.bodies.size() == 0) {
                state_.now = until;
            } else {
                found = scheduler_.advance(state_.bodies, state_.now, until, budget,
                                           unobserved_impacts(ledger), booker);
            }
            state_.time = std::max(state_.time, std::min(stop, state_.epoch + state_.now));
            if (found.impact) {
                carry_out(*found.impact, ledger);
            } else if (found.has_committed) {
                continue;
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
        std::vector<Particle> left = state_.exchange(entering);
        state_.begin_epoch();
        const auto count = static_cast<double>(state_.bodies.size());
        if (count > most_spheres_with_true_exchanges) {
            state_.next_exchange =
                state_.time +
                state_.crossing_time() * std::min(1.0, count / spheres_with_longest_wait);
        }
        scheduler_.forget_sizes();
        reset_scheduler();
        return left;
    }

    [[nodiscard]] double next_exchange() const override { return state_.next_exchange; }

    [[nodiscard]] std::vector<geometry::Sphere> spheres_near(const Region& region) const override {
        return state_.spheres_near(region);
    }

    /// Where nothing moves, no room comes, and the looks may as well grow rare.
    [[nodiscard]] double next_chance_of_room() const override {
        const double wait = state_.crossing_time() > 0 && state_.bodies.size() > 0
                                ? state_.crossing_time() / 4
                                : state_.now / 16;
        return std::nextafter(state_.time + wait, HUGE_VAL);
    }

    void steer_wall(double velocity, double limit, Ledger& ledger) override {
        end_epoch(ledger);
        state_.epoch = state_.time;
        state_.world.steer_wall(velocity, limit);
        state_.begin_epoch();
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
        state_ = State::of(world, edited.spheres, edited.time);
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
            // Rows lie far apart in memory.
            if (const std::size_t ahead = slot + 16; ahead < state_.bodies.size()) {
                const Particle& row = spheres[state_.bodies.flights[ahead].index];
                for (const void* part :
                     std::array<const void*, 3>{&row, &row.spin.z, &row.orientation})
                    prefetch(part);
            }
            // It is made in place, as a copy would wait for each of its stores.
            new (&spheres[state_.bodies.flights[slot].index])
                Particle(state_.particle(slot, state_.now));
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

    /// From the last impact to a time on the bodies' clocks.
    [[nodiscard]] Interval interval_to(double when, KineticStress& kinetic) const {
        const OpenSpace space = open_space_until(when, kinetic);
        const double span = when - kinetic.time();
        return Interval::of(span, kinetic.advance_to(when), Mat3{0}, 0, space);
    }

    /// Halfway from the last impact to that time.
    [[nodiscard]] OpenSpace open_space_until(double when, const KineticStress& kinetic) const {
        const World& world = state_.world;
        return world.walls_move() ? world.open_space(when - (when - kinetic.time()) / 2)
                                  : open_space_;
    }

    /// How many can pass before anything but a milestone needs the bodies.
    [[nodiscard]] std::size_t unobserved_impacts(const Ledger& ledger) const {
        const World& world = state_.world;
        return ledger.watch || ledger.events || !world.outlets.empty() || world.walls_close_in()
                   ? 0
                   : state_.impacts_until_rebase;
    }

    void count_entries(std::uint32_t slot, std::span<std::int64_t> entered) const {
        state_.world.sensors.count_entries(
            leg_of(state_.bodies, slot, state_.now, state_.world.gravity), entered);
    }

    [[nodiscard]] std::vector<Particle> partners(const Event& event) const {
        std::vector spheres{state_.particle(event.a, event.time)};
        if (event.b != event.a) spheres.push_back(state_.particle(event.b, event.time));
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
        const Impact& impact = scheduler_.carry_out(state_.bodies, event);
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
            const Particle sphere = state_.particle(event.a, event.time);
            const Vec3 normal = normalize(impact.offset);
            ledger.events->push_back({state_.time, sphere.id, partner_in(event),
                                      sphere.position + normal * sphere.radius, normal,
                                      -impact.exchange.impulse});
        }
        const Integrals part = book(event.time, impact, ledger);
        check_progress(event, impact, part, ledger);
    }

    /// Returns what it has added to the time averages.
    CAROM_HOT Integrals book(double when, const Impact& impact, Ledger& ledger) {
        return book_impact(when, impact, open_space_until(when, state_.kinetic), state_.kinetic,
                           ledger);
    }

    /// All of a committed window that must be done in order, and so on one thread.
    CAROM_HOT void book_window(const Speculation& window, Ledger& ledger) {
        if (state_.kinetic.is_steady() && !state_.world.walls_move()) {
            BatchBooker batches(open_space_, state_.kinetic, ledger);
            window.visit_outcomes(
                [&](double when, const Impact& impact) { batches.add(when, impact); });
            batches.flush();
        } else {
            window.visit_outcomes([&](double when, const Impact& impact) {
                book_any_impact(when, impact, open_space_until(when, state_.kinetic),
                                state_.kinetic, ledger);
            });
        }
        window.add_entries(ledger.entered);
        state_.impacts_until_rebase -= window.impact_count();
    }

    void check_progress(const Event& event, const Impact& impact, const Integrals& part,
                        Ledger& ledger) {
        if (impact.is_hop) state_.guard.count_hop(state_.time);
        std::optional<double> retreat;
        if (state_.world.walls_close_in()) retreat = piston_stall(event, part);
        if (is_milestone(event.impacts_a)) check_for_jam(event.a, event, impact, retreat);
        if (impact.is_pair() && is_milestone(event.impacts_b))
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

    /// After a count of impacts, when a wall stops, or at a stop of the schedule.
    void end_epoch(Ledger& ledger) {
        note_leavers();
        add_unbooked_entries(ledger.entered);
        ledger.add(interval_to(state_.now, state_.kinetic));
        state_.end_epoch();
    }

    /// With a `retreat`, the piston stalls.
    void rebase(Ledger& ledger, std::optional<double> retreat = std::nullopt) {
        end_epoch(ledger);
        if (retreat) {
            state_.world.stall(*retreat);
            ledger.stalled_at = state_.epoch;
        }
        state_.begin_epoch();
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
    return std::make_unique<ExactSolver>(State::of(world, spheres, time), workers, tuning);
}

std::unique_ptr<Solver> load_solver(const World& world, std::span<const Particle> spheres,
                                    std::string_view bytes, const Workers& workers,
                                    const Tuning& tuning) {
    return std::make_unique<ExactSolver>(State::in(bytes, world, spheres.size()), workers, tuning);
}

}  // namespace carom::exact
