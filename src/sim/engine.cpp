#include "sim/engine.hpp"

#include <fmt/core.h>

#include <utility>

#include "geometry/proximity.hpp"
#include "model/schema.hpp"
#include "model/totals.hpp"
#include "model/validate.hpp"
#include "physics/exact/exact_solver.hpp"
#include "physics/placement/fit.hpp"
#include "physics/placement/make_room.hpp"
#include "physics/placement/populate.hpp"
#include "physics/placement/separate.hpp"
#include "physics/solver_choice.hpp"
#include "physics/stepped/stepped_solver.hpp"
#include "sim/cautions.hpp"
#include "sim/edit.hpp"

namespace carom {
namespace {

double potential_energy(const Snapshot& state) {
    return potential_energy(state.spheres, Space(state), state.physics.gravity);
}

double total_energy(const Snapshot& state) {
    return kinetic_energy(state.spheres) + potential_energy(state);
}

/// The import's columns for all of a scene's spheres; the others get 0.
std::shared_ptr<const std::vector<Column>> columns_of(const Scene& scene) {
    if (!scene.imported || !scene.imported->columns) return nullptr;
    if (import_group(scene).count == sphere_count(scene)) return scene.imported->columns;
    auto columns = std::make_shared<std::vector<Column>>(*scene.imported->columns);
    for (Column& column : *columns) {
        column.values.insert(column.values.begin(), import_group(scene).first, 0);
        column.values.resize(sphere_count(scene));
    }
    return columns;
}

void report_averages(const BlockAverage& average, const Space& space, std::size_t count,
                     Measurements& into) {
    const auto pressure = average.ratio(&Integrals::pressure, &Integrals::duration);
    into.pressure = pressure.value;
    into.pressure_error = pressure.error;
    if (space.wall_area() > 0) {
        into.wall_pressure = average.ratio(&Integrals::wall_pressure, &Integrals::duration).value;
    }
    const auto energy = average.ratio(&Integrals::kinetic_energy, &Integrals::duration).value;
    if (!energy || count == 0) return;
    into.mean_temperature = temperature_of(*energy, count, space.dimensions);

    const auto per_energy = average.ratio(&Integrals::pressure, &Integrals::kinetic_energy);
    const double to_compressibility = space.volume() * space.dimensions / 2;
    if (per_energy.value) into.compressibility = *per_energy.value * to_compressibility;
    if (per_energy.error) into.compressibility_error = *per_energy.error * to_compressibility;
}

}  // namespace

Engine::Engine(const Scene& scene, const EngineOptions& options)
    : seed_(scene.seed), workers_(options.threads), tuning_(options.tuning), goal_(scene.time) {
    validate(scene);
    Snapshot start = populate(scene, notes_, options.progress);
    auto labels = std::make_shared<std::vector<Label>>();
    labels->reserve(start.spheres.size());
    for (const Particle& sphere : start.spheres) {
        labels->push_back({sphere.id, sphere.type, static_cast<std::uint32_t>(next_birth_++)});
        next_id_ = std::max(next_id_, sphere.id + 1);
    }
    start.columns = columns_of(scene);
    labels_ = std::move(labels);
    start_solver(start, World::of(start, seed_), false);
    set_baseline(start);
    caution_if_flowing(start, notes_);
}

void Engine::start_solver(Snapshot& state, const World& world, bool may_overlap) {
    check_target_size(state);
    SolverDecision decision = choose_solver(state);
    if (!decision.stepped && !world.obstacles.empty() && world.gravity != Vec3{0}) {
        throw KeyError(
            "physics.solver",
            "the exact solver takes obstacles only without gravity, since a sphere that rests or "
            "rolls on one has no impacts to go by; use the stepped solver, or no gravity");
    }
    if (!decision.stepped && may_overlap) {
        // The stepped solver's contacts are slightly pressed, and the exact solver's must not be.
        std::vector<Particle> parted = state.spheres;
        if (separate(parted, std::vector(parted.size(), &world.space),
                     {world.space, world.obstacles}, [](double) {})) {
            state.spheres = std::move(parted);
        } else if (state.physics.solver == SolverChoice::automatic) {
            decision = {true, "the spheres are pressed together"};
        } else {
            throw KeyError("physics.solver",
                           "the spheres are pressed together, and the exact solver needs room "
                           "between them; enlarge the box first");
        }
    }
    if (const Particle* lying = decision.stepped ? nullptr : find_lying_sphere(state)) {
        throw KeyError("physics.solver",
                       fmt::format("sphere {} lies on the floor under gravity, and the exact "
                                   "solver knows only impacts; lift it, or use the stepped solver",
                                   lying->id));
    }
    solver_.reset(
        decision.stepped
            ? stepped::make_solver(world, state, workers_).release()
            : exact::make_solver(world, state.spheres, state.time, workers_, tuning_).release());
    solver_reason_ = decision.reason;
    if (!decision.stepped && state.spheres.size() > 1) caution_if_sticky(world.laws, notes_);
    rules_ = {state.time,  state.box,       state.physics, {},           state.materials,
              state.pairs, state.obstacles, state.sensors, state.columns};
    ledger_.entered.assign(state.sensors.size(), 0);
    goal_ = state.time;
}

bool Engine::advance_to(double time, std::size_t budget) {
    if (!(time >= goal_ && time <= 2 * greatest_magnitude)) {
        throw Error(fmt::format("cannot advance from time {} to {}; give a duration from 0 to {:g}",
                                goal_, time, greatest_magnitude));
    }
    const bool arrived = solver_->advance_to(time, budget, ledger_);
    goal_ = arrived ? time : std::clamp(this->time(), goal_, time);
    if (const auto stalled_at = std::exchange(ledger_.stalled_at, std::nullopt)) {
        notes_.push_back(fmt::format(
            "the piston stalled at time {:g}, as the spheres leave it no room", *stalled_at));
    }
    return arrived;
}

std::optional<Collision> Engine::advance_to_collision(std::optional<std::int64_t> id, double time,
                                                      std::size_t budget) {
    const std::vector<Label>& labels = *labels_;
    Watch watch;
    // An id that no sphere has gives an index that none has either.
    if (id) watch.index = std::ranges::find(labels, *id, &Label::id) - labels.begin();
    ledger_.watch = watch;
    try {
        advance_to(time, budget);
    } catch (...) {
        ledger_.watch.reset();
        throw;
    }
    std::optional<Collision> caught = std::exchange(ledger_.watch, std::nullopt)->caught;
    if (!caught) return caught;
    for (std::vector<Particle>* spheres : {&caught->before, &caught->after}) {
        for (Particle& sphere : *spheres) labels[sphere.id].put_on(sphere);
    }
    return caught;
}

void Engine::apply(std::span<const Command> commands) {
    if (commands.empty()) return;
    const Snapshot before = snapshot();
    Edit edit{before, {}, next_birth_, next_id_, seed_};
    for (const Label& label : *labels_) edit.births.push_back(label.birth);
    for (const Command& command : commands) std::visit(edit, command);
    Snapshot& state = edit.state;
    const World world = World::of(state, seed_);
    const bool pressed = step() > 0;
    make_room(state.spheres, edit.placed, world, pressed ? pressed_overlap : 0);

    const Integrals unbooked = solver_->unbooked();
    const std::vector<std::int64_t> entered = entries();
    start_solver(state, world, pressed);
    follow_edit(before, edit);
    ledger_.add(unbooked);
    ledger_.added_energy += total_energy(state) - total_energy(before);
    for (std::size_t i = 0; i < state.sensors.size(); ++i) {
        const auto same = std::ranges::find(before.sensors, state.sensors[i].name, &Sensor::name);
        if (same != before.sensors.end())
            ledger_.entered[i] = entered[same - before.sensors.begin()];
    }
}

void Engine::free_working_memory() {
    solver_->free_working_memory();
    return_free_memory();
}

/// Brings up to date all that is kept for each sphere beside the solver.
void Engine::follow_edit(const Snapshot& before, const Edit& edit) {
    next_birth_ = edit.next_birth;
    next_id_ = edit.next_id;
    const std::vector<Particle>& spheres = edit.state.spheres;
    const auto is_same = [](const Particle& a, const Particle& b) {
        return a.id == b.id && a.type == b.type && a.position == b.position && a.image == b.image;
    };
    if (std::ranges::equal(before.spheres, spheres, is_same)) return;

    const Space space(before);
    auto labels = std::make_shared<std::vector<Label>>();
    auto baseline =
        std::make_shared<Baseline>(Baseline{baseline_->energy, baseline_->energy_scale});
    auto columns =
        before.columns ? std::make_shared<std::vector<Column>>(*before.columns) : nullptr;
    std::size_t old = 0;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        while (old < labels_->size() && (*labels_)[old].birth < edit.births[i]) ++old;
        const bool is_new = old == labels_->size();
        labels->push_back(
            {spheres[i].id, spheres[i].type, static_cast<std::uint32_t>(edit.births[i])});
        // Being moved by an edit is no displacement.
        const Vec3 travelled =
            is_new ? Vec3{0} : space.unwrapped(before.spheres[old]) - baseline_->positions[old];
        baseline->positions.push_back(space.unwrapped(spheres[i]) - travelled);
        for (std::size_t c = 0; columns && c < columns->size(); ++c) {
            (*columns)[c].values.resize(spheres.size());
            (*columns)[c].values[i] = is_new ? 0 : (*before.columns)[c].values[old];
        }
    }
    labels_ = std::move(labels);
    baseline_ = std::move(baseline);
    rules_.columns = spheres.empty() ? nullptr : std::move(columns);
}

Group Engine::places_of(Group born) const {
    const auto place = [&](std::size_t birth) -> std::size_t {
        return std::ranges::lower_bound(*labels_, birth, {}, &Label::birth) - labels_->begin();
    };
    return {place(born.first), place(born.first + born.count) - place(born.first)};
}

std::vector<std::int64_t> Engine::entries() const {
    std::vector<std::int64_t> entered = ledger_.entered;
    solver_->add_unbooked_entries(entered);
    return entered;
}

BlockAverage Engine::fresh_average() const {
    // The solver will later book the time since its last impact, part of which is before now.
    BlockAverage average;
    average.add(-solver_->unbooked());
    return average;
}

void Engine::set_baseline(const Snapshot& state) {
    const Space space(state);
    const double kinetic = kinetic_energy(state.spheres);
    const double potential = potential_energy(state);
    auto baseline = std::make_shared<Baseline>();
    baseline->energy = kinetic + potential;
    baseline->energy_scale = kinetic + std::abs(potential);
    baseline->positions.reserve(state.spheres.size());
    for (const Particle& s : state.spheres) baseline->positions.push_back(space.unwrapped(s));
    baseline_ = std::move(baseline);
}

void Engine::reset_measurements() {
    set_baseline(snapshot());
    ledger_ = {.entered = std::vector<std::int64_t>(rules_.sensors.size()),
               .whole = fresh_average(),
               .lap = fresh_average()};
    // Likewise for the entries since each sphere's last impact.
    std::ranges::transform(entries(), ledger_.entered.begin(), std::negate{});
}

void Engine::begin_lap() {
    ledger_.lap = fresh_average();
}

Snapshot Engine::snapshot() const {
    Snapshot now = rules_;
    now.time = time();
    if (now.box.target_size) {
        const World world = solver_->world();
        now.box.size = world.space.size;
        now.box.target_size = world.walls_move() ? std::optional(world.target_size) : std::nullopt;
    }
    now.spheres.resize(labels_->size());
    solver_->read(now.spheres);
    for (Particle& sphere : now.spheres) (*labels_)[sphere.id].put_on(sphere);
    return now;
}

Measurements Engine::measure_quickly(const Snapshot& now, Span span) const {
    const Space space(now);
    const std::size_t count = now.spheres.size();
    Measurements m;
    m.time = now.time;
    m.spheres = static_cast<std::int64_t>(count);
    m.solver = solver_->name();
    m.collisions = ledger_.collisions;
    m.wall_collisions = ledger_.wall_collisions;
    m.momentum = total_momentum(now.spheres);
    m.volume = space.volume();
    m.packing = packing_of(now.spheres, space);

    m.kinetic_energy = kinetic_energy(now.spheres);
    m.potential_energy = potential_energy(now);
    m.dissipated_energy = ledger_.dissipated_energy;
    m.added_energy = ledger_.added_energy;
    const double scale =
        std::max(baseline_->energy_scale, m.kinetic_energy + std::abs(m.potential_energy));
    const double unexplained = m.kinetic_energy + m.potential_energy + m.dissipated_energy -
                               m.added_energy - baseline_->energy;
    m.energy_error = scale > 0 ? unexplained / scale : 0;

    if (count > 0) {
        m.temperature = temperature_of(translational_energy(now.spheres), count, space.dimensions);
        m.msd = mean_squared_displacement(now.spheres, baseline_->positions, space);
    }
    BlockAverage average = span == Span::whole ? ledger_.whole : ledger_.lap;
    average.add(solver_->unbooked());
    report_averages(average, space, count, m);

    const Sensors sensors(now);
    const std::vector<std::int64_t> entered = entries();
    for (std::size_t i = 0; i < entered.size(); ++i)
        m.sensors.push_back(
            {now.sensors[i].name, sensors.count_inside(i, now.spheres), entered[i]});
    return m;
}

Measurements Engine::measure(const Snapshot& now, Span span) const {
    Measurements measurements = measure_quickly(now, span);
    measurements.max_overlap = std::max(deepest_overlap(now.spheres, Space(now)),
                                        solver_->world().obstacles.deepest_overlap(now.spheres));
    return measurements;
}

}  // namespace carom
