#include "analysis/displacements.hpp"

#include <unordered_map>

namespace carom {

Displacements::Displacements(const Snapshot& start, const Mixture& mixture) {
    for (std::size_t group = 0; group < mixture.species.size(); ++group) {
        const std::vector<std::size_t> chosen = representatives(start, mixture, group, 8000);
        const double weight = mixture.species[group].count() / static_cast<double>(chosen.size());
        for (const std::size_t place : chosen) {
            const Particle& sphere = start.spheres[place];
            tracers_.push_back({sphere.id, place, mixture.space.unwrapped(sphere), weight});
        }
    }
}

const Particle* Displacements::find(const Tracer& tracer, const Snapshot& now) {
    const bool there =
        tracer.place < now.spheres.size() && now.spheres[tracer.place].id == tracer.id;
    return there ? &now.spheres[tracer.place] : nullptr;
}

void Displacements::look_for_tracers(const Snapshot& now) {
    std::unordered_map<std::int64_t, Tracer*> missing;
    for (Tracer& tracer : tracers_) {
        if (!find(tracer, now)) missing[tracer.id] = &tracer;
    }
    for (std::size_t place = 0; place < now.spheres.size() && !missing.empty(); ++place) {
        if (const auto found = missing.extract(now.spheres[place].id))
            found.mapped()->place = place;
    }
}

std::vector<std::optional<double>> Displacements::mean_squares(const Snapshot& now,
                                                               const Mixture& mixture) {
    look_for_tracers(now);
    const auto for_each_move = [&](auto visit) {
        for (const Tracer& tracer : tracers_) {
            if (const Particle* sphere = find(tracer, now)) {
                visit(*sphere, mixture.space.unwrapped(*sphere) - tracer.start, tracer.weight);
            }
        }
    };
    Vec3 moment{0};
    double mass = 0;
    for_each_move([&](const Particle& sphere, Vec3 move, double weight) {
        moment += weight * sphere.mass * move;
        mass += weight * sphere.mass;
    });
    std::vector<double> sums(mixture.species.size());
    std::vector<double> weights(sums.size());
    for_each_move([&](const Particle& sphere, Vec3 move, double weight) {
        sums[mixture.species_of(sphere)] += weight * squared(move - moment / mass);
        weights[mixture.species_of(sphere)] += weight;
    });
    std::vector<std::optional<double>> means(sums.size());
    for (std::size_t i = 0; i < means.size(); ++i) {
        if (weights[i] > 0) means[i] = sums[i] / weights[i];
    }
    return means;
}

}  // namespace carom
