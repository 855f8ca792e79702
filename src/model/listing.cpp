#include "model/listing.hpp"

namespace carom {

std::vector<Sphere> listed_spheres(const Snapshot& snapshot) {
    std::vector<Sphere> spheres;
    for (const Particle& s : snapshot.spheres) {
        spheres.push_back({.position = s.position,
                           .velocity = s.velocity,
                           .spin = s.spin,
                           .radius = s.radius,
                           .mass = s.mass,
                           .id = s.id,
                           .type = s.type,
                           .image = s.image});
        if (s.material > 0) spheres.back().material = snapshot.materials.at(s.material - 1).name;
    }
    return spheres;
}

}  // namespace carom
