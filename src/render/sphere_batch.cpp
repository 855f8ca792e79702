#include "render/sphere_batch.hpp"

namespace carom {
namespace {

/// In box sides. Squares of greater lengths would soon overflow a float.
constexpr double farthest_drawn = 1e9;

}  // namespace

void SphereBatch::gather(const Snapshot& snapshot, const View& view, const DrawContext& context,
                         bool steady_colors) {
    const std::span<const Particle> spheres = snapshot.spheres;
    const Vec3 center = context.box.center();
    const double scale = 1 / context.unit();
    const Cut cut = context.cut;
    balls.resize(spheres.size());
    places.resize(spheres.size());
    coloring.begin(snapshot, view);
    ghostly = view.forces;

    bool spins = snapshot.physics.friction > 0;
    double radii = 0;
    double largest = 0;
    Region centers;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < spheres.size(); ++i) {
        const Particle& sphere = spheres[i];
        coloring.read(i, sphere);
        spins = spins || sphere.spin != Vec3{0} || sphere.orientation.w != 1;
        const Vec3 place = (sphere.position - center) * scale;
        const double radius = sphere.radius * scale;
        if (!(squared(place) < farthest_drawn * farthest_drawn && radius < farthest_drawn))
            continue;
        radii += radius;
        largest = std::max(largest, radius);
        centers = spanning(centers, {place, place});
        balls[kept] = {place, radius};
        places[kept] = static_cast<std::uint32_t>(i);
        kept += cut.hides(sphere.position) ? 0 : 1;
    }
    balls.resize(kept);
    places.resize(kept);
    mean_radius = radii / std::max(1.0, static_cast<double>(spheres.size()));
    largest_radius = largest;
    bounds = {centers.low - largest, centers.high + largest};
    coloring.finish(snapshot, mean_radius / scale, steady_colors);

    turns.resize(spins && !ghostly ? kept : 0);
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const glm::quat turn = spheres[places[i]].orientation;
        turns[i] = clamp(glm::vec4{turn.x, turn.y, turn.z, turn.w}, -1.0F, 1.0F) * 32767.0F;
    }
}

}  // namespace carom
