#include "sim/observables.hpp"

#include "model/fixtures.hpp"
#include "model/totals.hpp"
#include "sim/diffusion.hpp"

namespace carom {
namespace {

double potential_energy(const Snapshot& state) {
    return potential_energy(state.spheres, Space(state), state.physics.gravity);
}

double total_energy(const Snapshot& state) {
    return kinetic_energy(state.spheres) + potential_energy(state);
}

/// The walls keep their entries, and the obstacles that are left keep theirs.
void renumber(std::vector<Vec3>& impulses, const Revision& revision, std::size_t obstacles) {
    std::vector<Vec3> kept(impulses.begin(), impulses.begin() + Wall::count);
    for (const std::uint32_t before : revision.obstacles_kept)
        kept.push_back(impulses[Wall::count + before]);
    kept.resize(Wall::count + obstacles, Vec3{0});
    impulses = std::move(kept);
}

BlockAverage fresh_average(const Solver& solver) {
    // The solver will later book the time since its last impact, part of which is before now.
    BlockAverage average;
    average.add(-solver.unbooked().integrals);
    return average;
}

void report_averages(const BlockAverage& average, const OpenSpace& space, std::size_t count,
                     double absence, Measurements& into) {
    const auto pressure = average.ratio(&Integrals::pressure, &Integrals::duration);
    into.pressure = pressure.value;
    into.pressure_error = pressure.error;
    if (space.wall_area > 0) {
        into.wall_pressure = average.ratio(&Integrals::wall_pressure, &Integrals::duration).value;
    }
    const auto energy = average.ratio(&Integrals::kinetic_energy, &Integrals::duration).value;
    if (!energy) return;
    const double mean_count = static_cast<double>(count) - absence / average.total().duration;
    if (!(mean_count > 1e-9)) return;
    into.mean_temperature = 2 * *energy / (space.dimensions * mean_count);

    const auto per_energy = average.ratio(&Integrals::pressure, &Integrals::kinetic_energy);
    const double to_compressibility = space.volume * space.dimensions / 2;
    if (per_energy.value) into.compressibility = *per_energy.value * to_compressibility;
    if (per_energy.error) into.compressibility_error = *per_energy.error * to_compressibility;
}

}  // namespace

std::vector<std::int64_t> Observables::entries(const Solver& solver) const {
    std::vector<std::int64_t> entered = ledger.entered;
    solver.add_unbooked_entries(entered);
    return entered;
}

void Observables::reset(const Snapshot& now, const Solver& solver) {
    const double kinetic = kinetic_energy(now.spheres);
    const double potential = potential_energy(now) + solver.elastic_energy();
    energy_ = kinetic + potential;
    same_spheres_ = true;
    energy_scale_ = kinetic + std::abs(potential);
    ledger = {.entered = std::vector<std::int64_t>(now.sensors.size()),
              .whole = fresh_average(solver),
              .stress = -solver.unbooked().stress,
              .impulses = std::vector(Wall::count + now.obstacles.size(), Vec3{0}),
              .piston_impulse = ledger.piston_impulse};
    absence_ = 0;
    begin_lap(solver);
    // Likewise for the entries since each sphere's last impact.
    std::ranges::transform(entries(solver), ledger.entered.begin(), std::negate{});
}

void Observables::begin_lap(const Solver& solver) {
    ledger.lap = fresh_average(solver);
    lap_stress_ = stress_integral(solver);
    lap_impulses_ = ledger.impulses;
    lap_absence_ = 0;
}

void Observables::book_change_of_count(std::ptrdiff_t change) {
    absence_ += static_cast<double>(change) * ledger.whole.total().duration;
    lap_absence_ += static_cast<double>(change) * ledger.lap.total().duration;
}

void Observables::book_exchange(std::span<const Particle> entering, std::span<const Particle> left,
                                const Space& space, Vec3 gravity) {
    const double kinetic = kinetic_energy(entering);
    const double potential = potential_energy(entering, space, gravity);
    ledger.added_energy +=
        kinetic + potential - kinetic_energy(left) - potential_energy(left, space, gravity);
    energy_scale_ += kinetic + std::abs(potential);
    ledger.inserted += std::ssize(entering);
    ledger.removed += std::ssize(left);
    book_change_of_count(std::ssize(entering) - std::ssize(left));
    same_spheres_ = same_spheres_ && entering.empty() && left.empty();
}

void Observables::book_edit(const Snapshot& before, const Snapshot& after, const Revision& revision,
                            const Solver& solver) {
    ledger.add(solver.unbooked());
    book_change_of_count(std::ssize(after.spheres) - std::ssize(before.spheres));
    ledger.added_energy += total_energy(after) - total_energy(before);
    same_spheres_ = same_spheres_ && before.spheres.size() == after.spheres.size() &&
                    std::ranges::all_of(revision.spheres, [](const Revision::Sphere& sphere) {
                        return sphere.row_before.has_value();
                    });
    renumber(ledger.impulses, revision, after.obstacles.size());
    renumber(lap_impulses_, revision, after.obstacles.size());
    const std::vector<std::int64_t> entered = entries(solver);
    ledger.entered.clear();
    for (const Sensor& sensor : after.sensors) {
        const auto same = std::ranges::find(before.sensors, sensor.name, &Sensor::name);
        ledger.entered.push_back(
            same == before.sensors.end() ? 0 : entered[same - before.sensors.begin()]);
    }
}

void Observables::save(FieldWriter& write, const Solver& solver) const {
    std::vector<std::int64_t> unbooked_entries(ledger.entered.size());
    solver.add_unbooked_entries(unbooked_entries);
    write("ledger", *this);
    write("ledger.unbooked", solver.unbooked());
    write.column("ledger.unbooked.entered", unbooked_entries);
}

void Observables::load(FieldReader& read, bool has_saved_solver) {
    std::vector<std::int64_t> unbooked_entries(ledger.entered.size());
    const std::size_t boundaries = ledger.impulses.size();
    read("ledger", *this);
    if (ledger.entered.size() != unbooked_entries.size() || ledger.impulses.size() != boundaries ||
        lap_impulses_.size() != boundaries)
        throw BadData("its ledger is that of another scene");
    if (has_saved_solver) return;
    Interval unbooked;
    read("ledger.unbooked", unbooked);
    read.column("ledger.unbooked.entered", unbooked_entries);
    ledger.add(unbooked);
    std::ranges::transform(ledger.entered, unbooked_entries, ledger.entered.begin(), std::plus{});
}

std::optional<double> Observables::diffusion(const Snapshot& now, std::span<const Vec3> origins,
                                             const Solver& solver, double temperature) const {
    const Integrals whole = ledger.whole.total() + solver.unbooked().integrals;
    if (!same_spheres_ || !(whole.duration > 0)) return std::nullopt;
    // A gas that cools or warms has no one constant.
    const double mean = temperature_of(whole.kinetic_energy / whole.duration, now.spheres.size(),
                                       now.physics.dimensions);
    if (std::abs(temperature - mean) > 0.25 * mean) return std::nullopt;
    return self_diffusion(now.spheres, origins, Space(now), whole.duration);
}

Measurements Observables::measure(const Snapshot& now, std::span<const Vec3> origins,
                                  const Solver& solver, Span span) const {
    const Space space(now);
    const std::size_t count = now.spheres.size();
    const FrameSums sums = frame_sums(now.spheres, origins, space);
    Measurements m;
    m.time = now.time;
    m.spheres = static_cast<std::int64_t>(count);
    m.solver = solver.name();
    m.collisions = ledger.collisions;
    m.wall_collisions = ledger.wall_collisions;
    m.inserted = ledger.inserted;
    m.removed = ledger.removed;
    m.momentum = sums.momentum;
    m.volume = space.volume();
    m.packing = sums.packing;

    m.kinetic_energy = sums.kinetic_energy;
    m.potential_energy = potential_energy(now) + solver.elastic_energy();
    m.dissipated_energy = ledger.dissipated_energy;
    m.added_energy = ledger.added_energy;
    const double scale = std::max(energy_scale_, m.kinetic_energy + std::abs(m.potential_energy));
    const double unexplained =
        m.kinetic_energy + m.potential_energy + m.dissipated_energy - m.added_energy - energy_;
    m.energy_error = scale > 0 ? unexplained / scale : 0;

    if (count > 0) {
        m.temperature = temperature_of(sums.thermal_energy, count, space.dimensions);
        m.msd = sums.mean_squared_displacement;
        m.diffusion = diffusion(now, origins, solver, *m.temperature);
    }
    BlockAverage average = span == Span::whole ? ledger.whole : ledger.lap;
    average.add(solver.unbooked().integrals);
    const World world = solver.world();
    m.free_volume = world.open_space().volume;
    report_averages(average, world.open_space(), count,
                    span == Span::whole ? absence_ : lap_absence_, m);

    const bool is_lap = span == Span::lap;
    const double duration = average.total().duration;
    if (duration > 0)
        m.stress = (stress_integral(solver) - (is_lap ? lap_stress_ : Mat3{0})) / duration;
    for (const Partner boundary : boundaries_of(space, now.obstacles.size())) {
        const std::size_t number =
            boundary.id + (boundary.kind == Partner::Kind::wall ? 0 : Wall::count);
        const Vec3 impulse = ledger.impulses[number] - (is_lap ? lap_impulses_[number] : Vec3{0});
        m.forces.push_back({boundary_name(boundary, now.obstacles),
                            duration > 0 ? std::optional(impulse / duration) : std::nullopt});
    }

    const std::vector<std::int64_t> entered = entries(solver);
    for (std::size_t i = 0; i < entered.size(); ++i)
        m.sensors.push_back(
            {now.sensors[i].name, world.sensors.count_inside(i, now.spheres), entered[i]});
    return m;
}

}  // namespace carom
