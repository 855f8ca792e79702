#include "physics/placement/thermal.hpp"

#include "model/totals.hpp"

namespace carom {
namespace {

/// Returns false if there is no motion to scale.
bool scale_to(std::span<Particle> spheres, double temperature, int dimensions) {
    const double present =
        temperature_of(translational_energy(spheres), spheres.size(), dimensions);
    if (!(present > 0)) return false;
    const double factor = std::sqrt(temperature) / std::sqrt(present);
    for (Particle& sphere : spheres) sphere.velocity = sphere.velocity * factor + 0.0;  // No −0.
    return true;
}

}  // namespace

void draw_velocities(std::span<Particle> spheres, double temperature, int dimensions,
                     Random random) {
    for (Particle& sphere : spheres) {
        sphere.velocity = random.normal_vector(dimensions) / std::sqrt(sphere.mass);
    }
    if (spheres.size() > 1) {
        const Vec3 drift = total_momentum(spheres) / total_mass(spheres);
        for (Particle& sphere : spheres) sphere.velocity -= drift;
    }
    scale_to(spheres, temperature, dimensions);
}

void set_temperature(std::span<Particle> spheres, double temperature, int dimensions,
                     Random random) {
    if (!scale_to(spheres, temperature, dimensions)) {
        draw_velocities(spheres, temperature, dimensions, random);
    }
}

}  // namespace carom
