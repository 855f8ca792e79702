#include "geometry/revolution.hpp"

namespace carom {
namespace {

/// The radius of a shape that is round about this axis of its own frame.
std::optional<double> radius_about(const geometry::Form& form, Vec3 axis) {
    if (const auto* ball = std::get_if<geometry::Sphere>(&form)) return ball->radius;
    if (const auto* shell = std::get_if<geometry::HollowSphere>(&form)) return shell->radius;
    const geometry::Cylinder* cylinder = outline_in(form);
    if (!cylinder || std::abs(axis.x) + std::abs(axis.z) > 1e-14) return std::nullopt;
    return std::max(cylinder->low_radius, cylinder->high_radius);
}

}  // namespace

Revolution revolution_of(const PosedShape& posed, Vec3 spin) {
    if (spin == Vec3{0}) return {posed.bounds()};
    const Vec3 axis = normalize(spin);
    const Vec3 own_axis = axis * posed.rotation;
    if (const auto radius = radius_about(posed.shape, own_axis)) return {posed.bounds(), *radius};

    const geometry::Box own = geometry::bounds(posed.shape, Mat3{1});
    double least = HUGE_VAL;
    double greatest = -HUGE_VAL;
    double radius = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = mix(own.low, own.high,
                               glm::bvec3{(corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0});
        least = std::min(least, dot(point, own_axis));
        greatest = std::max(greatest, dot(point, own_axis));
        radius = std::max(radius, length(cross(point, own_axis)));
    }
    const Vec3 across = sqrt(max(1.0 - axis * axis, 0.0)) * radius;
    return {{posed.center + min(axis * least, axis * greatest) - across,
             posed.center + max(axis * least, axis * greatest) + across},
            radius,
            false};
}

const geometry::Cylinder* outline_in(const geometry::Form& form) {
    const auto* tube = std::get_if<geometry::Tube>(&form);
    return tube ? &tube->outline : std::get_if<geometry::Cylinder>(&form);
}

}  // namespace carom
