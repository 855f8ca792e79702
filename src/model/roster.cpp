#include "model/roster.hpp"

#include "base/random.hpp"
#include "model/groups.hpp"
#include "model/materials.hpp"
#include "model/schema.hpp"
#include "model/stretch.hpp"
#include "model/totals.hpp"

namespace carom {
namespace {

std::int64_t first_free_id(const Scene& scene) {
    std::int64_t last = 0;
    for (const Sphere& sphere : scene.spheres) last = std::max(last, sphere.id.value_or(0));
    for (const Particle& particle : imported_particles(scene)) last = std::max(last, particle.id);
    return last + 1;
}

}  // namespace

std::vector<Particle> roster_of(const Scene& scene) {
    const int dimensions = scene.physics.dimensions;
    std::int64_t next_id = first_free_id(scene);
    std::vector<Particle> roster;
    roster.reserve(sphere_count(scene));
    for (const Sphere& sphere : scene.spheres) {
        const int material = material_number(scene.materials, sphere.material, "sphere");
        roster.push_back(
            {sphere.position, sphere.velocity, sphere.spin, sphere.radius,
             mass_from(sphere, sphere.radius, density_of(scene.materials, material), dimensions),
             sphere.id ? *sphere.id : next_id++, sphere.type, sphere.image, material});
    }
    if (const auto& imported = scene.imported) {
        for (Particle particle : imported_particles(scene)) {
            particle.radius *= imported->radius_scale;
            particle.mass = imported->mass.value_or(particle.mass);
            roster.push_back(particle);
        }
    }
    for (std::size_t index = 0; index < scene.fills.size(); ++index) {
        const Fill& fill = scene.fills[index];
        const int material = material_number(scene.materials, fill.material, "fill");
        Random random(scene.seed, Random::radii, index);
        for (std::int64_t i = 0; i < fill.count; ++i) {
            const double radius = random.uniform(fill.radius.least, fill.radius.greatest);
            roster.push_back(
                {.radius = radius,
                 .mass = mass_from(fill, radius, density_of(scene.materials, material), dimensions),
                 .id = next_id++,
                 .type = fill.type,
                 .material = material});
        }
    }
    return roster;
}

Scene with_packing_applied(Scene scene) {
    if (!scene.box.packing) return scene;
    const double packing = packing_of(roster_of(scene), Space(scene));
    if (packing == 0) {
        throw KeyError("box.packing", "box.packing needs spheres to pack; add some, or remove it");
    }
    stretch(scene, length_factor(packing / *scene.box.packing, scene.physics.dimensions));
    scene.box.packing.reset();
    return scene;
}

}  // namespace carom
