#pragma once

#include <span>

#include "carom/scene.hpp"

namespace carom {

/// The places in a snapshot of the spheres that came from one fill, or from the import.
struct Group {
    std::size_t first = 0;
    std::size_t count = 0;

    template <class Spheres>
    [[nodiscard]] auto in(Spheres& spheres) const {
        return std::span(spheres).subspan(first, count);
    }
};

[[nodiscard]] inline std::span<const Particle> imported_particles(const Scene& scene) {
    if (!scene.imported || !scene.imported->particles) return {};
    return *scene.imported->particles;
}

[[nodiscard]] inline Group import_group(const Scene& scene) {
    return {scene.spheres.size(), imported_particles(scene).size()};
}

/// An index one past the last fill gives the empty group after all spheres.
[[nodiscard]] inline Group fill_group(const Scene& scene, std::size_t index) {
    Group group = import_group(scene);
    for (std::size_t i = 0; i <= index; ++i) {
        group.first += group.count;
        group.count = i < scene.fills.size() ? static_cast<std::size_t>(scene.fills[i].count) : 0;
    }
    return group;
}

[[nodiscard]] inline std::size_t sphere_count(const Scene& scene) {
    return fill_group(scene, scene.fills.size()).first;
}

}  // namespace carom
