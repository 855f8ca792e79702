#include "carom/simulation.hpp"

#include "sim/engine.hpp"

namespace carom {

struct Simulation::Implementation : Engine {
    using Engine::Engine;
};

Simulation::Simulation(const Scene& scene, int threads)
    : implementation_(std::make_unique<Implementation>(scene, EngineOptions{.threads = threads})) {}

Simulation::Simulation(const Simulation& other)
    : implementation_(std::make_unique<Implementation>(*other.implementation_)) {}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(Simulation other) noexcept {
    implementation_.swap(other.implementation_);
    return *this;
}

void Simulation::advance(double duration) {
    implementation_->advance_to(implementation_->goal() + duration);
}

void Simulation::reset_measurements() {
    implementation_->reset_measurements();
}

double Simulation::time() const {
    return implementation_->time();
}

Measurements Simulation::measure() const {
    return implementation_->measure(snapshot());
}

Snapshot Simulation::snapshot() const {
    return implementation_->snapshot();
}

const std::vector<std::string>& Simulation::notes() const {
    return implementation_->notes();
}

}  // namespace carom
