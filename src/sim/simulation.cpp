#include "carom/simulation.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "io/meshes.hpp"
#include "io/packing.hpp"
#include "io/scene_reader.hpp"
#include "io/state_writer.hpp"
#include "sim/engine.hpp"

namespace carom {
namespace {

void refuse_guesses(const Scene& scene) {
    if (!scene.imported || !scene.imported->radius_is_guessed) return;
    throw Error(fmt::format(
        "{}: the file has no radii, and results would rest on the guess {:.6g}; load a scene that "
        "imports it with import.radius, or clear Import::radius_is_guessed to accept the guess",
        scene.imported->file.string(), scene.imported->radius.value_or(0)));
}

}  // namespace

struct Simulation::Implementation : Engine {
    using Engine::Engine;
};

Simulation::Simulation(const Scene& scene, int threads) : Simulation(scene, threads, nullptr) {}

Simulation::Simulation(const Scene& scene, int threads, const ProgressCallback& placing) {
    refuse_guesses(scene);
    EngineOptions options{.threads = threads};
    if (placing) options.progress = placing;
    Scene whole = scene;
    read_meshes(whole.obstacles);
    implementation_ = std::make_unique<Implementation>(whole, options);
}

Simulation::Simulation(const Simulation& other)
    : implementation_(std::make_unique<Implementation>(*other.implementation_)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    implementation_.swap(other.implementation_);
    return *this;
}

void Simulation::advance(double duration) {
    implementation_->advance_to(implementation_->time_after(duration));
}

std::vector<CollisionEvent> Simulation::advance_with_collisions(double duration) {
    std::vector<CollisionEvent> collisions;
    implementation_->advance_with_collisions(time_after(duration), collisions);
    return collisions;
}

bool Simulation::advance_toward(double time, std::vector<CollisionEvent>* collisions) {
    return collisions ? implementation_->advance_with_collisions(time, *collisions, Engine::slice)
                      : implementation_->advance_to(time, Engine::slice);
}

double Simulation::time_after(double duration) const {
    return implementation_->time_after(duration);
}

std::vector<std::int64_t> Simulation::add(std::span<const Particle> spheres) {
    return implementation_->apply(AddSpheres{{spheres.begin(), spheres.end()}});
}

void Simulation::update(std::span<const SphereUpdate> changes) {
    implementation_->apply(UpdateSpheres{{changes.begin(), changes.end()}});
}

void Simulation::remove(std::span<const std::int64_t> ids) {
    implementation_->apply(RemoveSpheres{{ids.begin(), ids.end()}});
}

void Simulation::set(const std::vector<Setting>& settings) {
    implementation_->apply(batch_for(settings, scene()));
}

const Scene& Simulation::scene() const {
    return *implementation_->scene();
}

void Simulation::reset_measurements() {
    implementation_->reset_measurements();
}

double Simulation::time() const {
    return implementation_->time();
}

Measurements Simulation::measure() const {
    return implementation_->measure(implementation_->snapshot());
}

Measurements Simulation::measure_lap() {
    Measurements lap = implementation_->measure(implementation_->snapshot(), Span::lap);
    implementation_->begin_lap();
    return lap;
}

Snapshot Simulation::snapshot() const {
    return implementation_->snapshot_with_contacts();
}

void Simulation::save(const std::filesystem::path& file, std::vector<std::string>* notes) const {
    StateWriter writer(file);
    writer.write(snapshot(), scene(),
                 writer.takes_run() ? implementation_->saved_fields() : SavedFields{});
    writer.commit();
    if (notes) std::ranges::move(writer.take_notes(), std::back_inserter(*notes));
}

Scene Simulation::continuation() const {
    return continuation_of(snapshot(), scene(), implementation_->saved_fields());
}

const std::vector<std::string>& Simulation::notes() const {
    return implementation_->notes();
}

}  // namespace carom
