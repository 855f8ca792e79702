#include "sim/engine.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/translation.hpp"
#include "geometry/proximity.hpp"
#include "model/fixtures.hpp"
#include "model/saved_run.hpp"
#include "model/validate.hpp"
#include "physics/exact/exact_solver.hpp"
#include "physics/placement/inflow.hpp"
#include "physics/placement/make_room.hpp"
#include "physics/placement/populate.hpp"
#include "physics/stepped/stepped_solver.hpp"
#include "sim/cautions.hpp"
#include "sim/edit.hpp"
#include "sim/live_motion.hpp"

namespace carom {
namespace {

/// Undoes something when it goes out of scope, by an error too.
template <class Action>
struct AtExit {
    Action action;
    ~AtExit() { action(); }
};
template <class Action>
AtExit(Action) -> AtExit<Action>;

/// A pair's contact belongs to the lower id, so that it does not depend on the solver's order.
void turn_to_lower_id(Contact& contact) {
    if (contact.other.kind != Partner::Kind::sphere || contact.id < contact.other.id) return;
    std::swap(contact.id, contact.other.id);
    for (Vec3* vector : {&contact.normal, &contact.force, &contact.torque}) *vector = 0.0 - *vector;
}

/// The scene's contacts, with rows for ids. Those with anything that it lacks are left out.
std::shared_ptr<const std::vector<Contact>> contacts_by_row(const Scene& scene,
                                                            const SphereTable& table) {
    if (!scene.contacts) return nullptr;
    std::vector<std::int64_t> ids;
    for (const Contact& contact : *scene.contacts)
        ids.insert(ids.end(), {contact.id, contact.other.id});
    const std::vector<std::size_t> rows = table.find(ids);
    auto contacts = std::make_shared<std::vector<Contact>>();
    for (std::size_t i = 0; i < scene.contacts->size(); ++i) {
        Contact contact = (*scene.contacts)[i];
        if (!may_exist(contact.other, scene.obstacles.size())) continue;
        const bool is_pair = contact.other.kind == Partner::Kind::sphere;
        if (rows[2 * i] == table.size() || (is_pair && rows[2 * i + 1] == table.size())) continue;
        contact.id = static_cast<std::int64_t>(rows[2 * i]);
        if (is_pair) contact.other.id = static_cast<std::int64_t>(rows[2 * i + 1]);
        contacts->push_back(contact);
    }
    return contacts;
}

}  // namespace

Engine::Engine(const Scene& scene, const EngineOptions& options)
    : scene_(std::make_shared<const Scene>(scene)),
      workers_(options.threads),
      tuning_(options.tuning),
      goal_(scene.time) {
    validate(scene);
    if (const SavedRun* run = run_to_continue(scene)) {
        continue_run(*run, options);
    } else {
        start(options);
    }
}

void Engine::start(const EngineOptions& options) {
    const Scene& scene = *scene_;
    Snapshot start =
        options.place ? options.place(scene, notes_) : populate(scene, notes_, options.progress);
    table_ = SphereTable(scene, start);
    start.contacts = contacts_by_row(scene, table_);
    const World world = World::of(start, scene.seed);
    const SolverDecision decision = prepare_for_solver(start, world, false);
    start_solver(start, world, decision.stepped);
    adopt(start, world, decision);
    schedule_.barostat = Barostat(start.time);
    observables_.reset(start, *solver_);
    caution_if_outside(start, notes_);
    caution_if_default_temperature_is_vast(scene, start, notes_);
}

void Engine::start_solver(const Snapshot& state, const World& world, bool stepped) {
    solver_.reset(
        stepped
            ? stepped::make_solver(world, state, workers_).release()
            : exact::make_solver(world, state.spheres, state.time, workers_, tuning_).release());
    goal_ = state.time;
}

void Engine::adopt(const Snapshot& state, const World& world, const SolverDecision& decision) {
    rules_ = Rules::of(state);
    schedule_.follow_change(rules_, state.time, step());
    solver_reason_ = decision.reason;
    if (!decision.stepped && state.spheres.size() > 1) caution_if_sticky(world.laws, notes_);
}

double Engine::time_after(double duration) const {
    const double time = goal_ + duration;
    // What rounding leaves over of a long run is no fault of the clock.
    const bool matters = duration > 1e-6 * (goal_ - scene_->time) && std::isfinite(duration);
    if (!matters || std::abs(time - goal_ - duration) <= 0.01 * duration) return time;
    throw KeyError("time", fmt::format("a clock at {:g} cannot advance by {:g}, which is lost in "
                                       "rounding; start the scene with time = 0",
                                       goal_, duration));
}

bool Engine::can_reach_equilibrium() const {
    constexpr std::size_t fewest_spheres = 32;
    const Ledger& ledger = observables_.ledger;
    const World world = solver_->world();
    const bool is_pushed =
        rules_.box.target_size && (world.walls_move() || ledger.added_energy != 0);
    const bool is_open = ledger.inserted + ledger.removed > 0;
    return table_.size() >= fewest_spheres && !is_pushed && !is_open &&
           !world.drives.any_moving() && !world.laws.any_loss();
}

bool Engine::advance_to(double time, std::size_t budget) {
    if (!(time >= goal_ && time <= 2 * greatest_magnitude)) {
        throw Error(fmt::format("cannot advance from time {} to {}; give a duration from 0 to {:g}",
                                goal_, time, greatest_magnitude));
    }
    run_due_operations();
    while (true) {
        const double stop = std::min(time, schedule_.next_stop(rules_, *solver_));
        const bool arrived = advance_solver(stop, budget) && stop == time;
        goal_ = arrived ? time : std::clamp(this->time(), goal_, time);
        run_due_operations();
        // An operation takes about as long as any budget.
        if (arrived || budget != std::numeric_limits<std::size_t>::max() ||
            observables_.ledger.has_caught())
            return arrived;
    }
}

/// Labels what the solver reports at once, since an exchange of spheres changes their rows.
bool Engine::advance_solver(double time, std::size_t budget) {
    Ledger& ledger = observables_.ledger;
    const std::size_t labelled = ledger.events ? ledger.events->size() : 0;
    const bool arrived = solver_->advance_to(time, budget, ledger);
    if (ledger.events) {
        for (CollisionEvent& event : std::span(*ledger.events).subspan(labelled))
            table_.label(event);
    }
    if (ledger.has_caught()) {
        for (auto* spheres : {&ledger.watch->caught->before, &ledger.watch->caught->after}) {
            for (Particle& sphere : *spheres) table_.label(sphere);
        }
    }
    for (const auto& [boundary, at] : std::exchange(ledger.stalled_drives, {}))
        note_stalled_drive(*scene_, boundary, at, notes_);
    // A wall that holds a pressure only pauses.
    if (const auto stalled_at = std::exchange(ledger.stalled_at, std::nullopt);
        stalled_at && !rules_.box.pressure) {
        notes_.push_back(
            tr("the piston stalled at time {:g}, as the spheres leave it no room", *stalled_at));
    }
    return arrived;
}

std::optional<Collision> Engine::advance_to_collision(std::optional<std::int64_t> id, double time,
                                                      std::size_t budget) {
    std::optional<Watch>& watch = observables_.ledger.watch;
    const AtExit unwatch{[&] { watch.reset(); }};
    watch = Watch{};
    if (id) {
        const std::size_t row = table_.find({&*id, 1}).front();
        watch->index = row < table_.size() ? static_cast<std::uint32_t>(row) : Watch::nobody;
    }
    advance_to(time, budget);
    return std::move(watch->caught);
}

bool Engine::advance_with_collisions(double time, std::vector<CollisionEvent>& events,
                                     std::size_t budget) {
    std::vector<CollisionEvent> fresh;
    const AtExit stop_listing{[&] { observables_.ledger.events = nullptr; }};
    observables_.ledger.events = &fresh;
    const bool arrived = advance_to(time, budget);
    events.insert(events.end(), fresh.begin(), fresh.end());
    return arrived;
}

std::vector<std::int64_t> Engine::apply(std::span<const Command> commands) {
    if (commands.empty()) return {};
    const Snapshot before = snapshot();
    Edit edit(scene_, before, table_, commands);
    World world = edit.revision.new_rules ? World::of(edit.state, scene_->seed) : solver_->world();
    // The laws know which materials are in use.
    if (!edit.revision.new_rules) world.laws = ContactLaws(edit.state);
    const bool was_stepped = step() > 0;
    edit.make_room(world, was_stepped ? pressed_overlap : 0);
    const SolverDecision decision = prepare_for_solver(edit.state, world, was_stepped);
    if (!decision.stepped && !world.drives.empty()) world = World::of(edit.state, scene_->seed);
    edit.note_changes(before);

    // Nothing is refused from here on.
    scene_ = std::move(edit.scene);
    table_ = std::move(edit.table);
    if (!edit.changes_run && decision.stepped == was_stepped) return {};
    if (decision.stepped == was_stepped) {
        revise_solver(world, before, edit.state, edit.revision);
    } else {
        observables_.book_edit(before, edit.state, edit.revision, *solver_);
        observables_.ledger.added_energy -= solver_->elastic_energy();
        start_solver(edit.state, world, decision.stepped);
        observables_.ledger.added_energy += solver_->elastic_energy();
    }
    if (edit.state.box.pressure != before.box.pressure) {
        schedule_.barostat = Barostat(before.time);
        observables_.ledger.piston_impulse = 0;
    }
    adopt(edit.state, world, decision);
    return edit.added;
}

void Engine::revise_solver(const World& world, const Snapshot& before, const Snapshot& after,
                           const Revision& revision) {
    observables_.book_edit(before, after, revision, *solver_);
    const double elastic_before = solver_->elastic_energy();
    solver_->revise(world, after, revision, observables_.ledger);
    observables_.ledger.added_energy += solver_->elastic_energy() - elastic_before;
}

void Engine::free_working_memory() {
    solver_->free_working_memory();
    return_free_memory();
}

void Engine::reset_measurements() {
    const Snapshot now = snapshot();
    table_.reset_origins(now);
    observables_.reset(now, *solver_);
}

void Engine::begin_lap() {
    observables_.begin_lap(*solver_);
}

Snapshot Engine::snapshot(std::vector<Particle> memory) const {
    Snapshot now = rules_.in(
        Snapshot{.time = time(), .columns = table_.columns(), .next_id = table_.next_id()});
    const World world = solver_->world();
    if (now.box.pressure || now.box.target_size) now.box.size = world.space.size;
    if (now.box.target_size)
        now.box.target_size = world.walls_move() ? std::optional(world.target_size) : std::nullopt;
    if (step() > 0) world.drives.pose(now);
    // That of a far larger scene is let go.
    if (memory.capacity() <= 2 * table_.size()) now.spheres = std::move(memory);
    now.spheres.resize(table_.size());
    solver_->read(now.spheres);
    for (Particle& sphere : now.spheres) table_.label(sphere);
    return now;
}

Snapshot Engine::snapshot_with_contacts() const {
    Snapshot now = snapshot();
    std::vector<Contact> contacts = solver_->contacts();
    if (contacts.empty()) return now;
    for (Contact& contact : contacts) {
        table_.label(contact);
        turn_to_lower_id(contact);
    }
    std::ranges::stable_sort(contacts, {}, [](const Contact& c) {
        return std::pair{c.id, c.other};
    });
    now.contacts = std::make_shared<const std::vector<Contact>>(std::move(contacts));
    return now;
}

Measurements Engine::measure_quickly(const Snapshot& now, Span span) const {
    return observables_.measure(now, table_.origins(), *solver_, span);
}

Measurements Engine::measure(const Snapshot& now, Span span) const {
    Measurements measurements = measure_quickly(now, span);
    measurements.max_overlap = std::max(deepest_overlap(now.spheres, shaken_space(now)),
                                        solver_->world().obstacles.deepest_overlap(now.spheres));
    if (now.spheres.empty()) return measurements;
    const auto pairs =
        std::ranges::count(solver_->contacts(), Partner::Kind::sphere,
                           [](const Contact& contact) { return contact.other.kind; });
    measurements.coordination =
        2.0 * static_cast<double>(pairs) / static_cast<double>(now.spheres.size());
    return measurements;
}

}  // namespace carom
