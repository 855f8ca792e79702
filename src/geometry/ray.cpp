#include "geometry/surface.hpp"
#include "model/space.hpp"

namespace carom::geometry {
namespace {

/// The part of a ray that is under every plane so far.
class Clipper {
public:
    explicit Clipper(Vec3 direction) : direction_(direction) {}

    /// `height` is that of the ray's origin over the plane.
    void clip(Vec3 normal, double height) {
        const double climb = dot(normal, direction_);
        if (climb > 0) {
            leaves_ = std::min(leaves_, -height / climb);
        } else if (height > 0 && climb == 0) {
            leaves_ = -HUGE_VAL;
        } else if (height > 0 && -height / climb > enters_.t) {
            enters_ = {-height / climb, normal};
        }
    }

    [[nodiscard]] std::optional<Hit> hit() const {
        return enters_.t <= leaves_ ? std::optional(enters_) : std::nullopt;
    }

private:
    Vec3 direction_;
    Hit enters_;
    double leaves_ = HUGE_VAL;
};

}  // namespace

std::optional<Hit> cast(const Ray& ray, const Box& box) {
    Clipper clipper(ray.direction);
    for (int axis = 0; axis < 3; ++axis) {
        clipper.clip(-Mat3{1}[axis], box.low[axis] - ray.origin[axis]);
        clipper.clip(Mat3{1}[axis], ray.origin[axis] - box.high[axis]);
    }
    return clipper.hit();
}

std::optional<Hit> cast(const Ray& ray, const Sphere& sphere) {
    if (contains(sphere, ray.origin)) return Hit{};
    const Vec3 offset = ray.origin - sphere.center;
    const double approach = dot(offset, ray.direction);
    const double area = sphere.radius * sphere.radius;
    // Neither of these forms cancels, however far or near the ray starts.
    const double discriminant =
        squared(ray.direction) * area - squared(cross(offset, ray.direction));
    if (approach >= 0 || discriminant < 0) return std::nullopt;
    const double t = std::max(0.0, (squared(offset) - area) / (std::sqrt(discriminant) - approach));
    return Hit{t, clearance(sphere, ray.origin + t * ray.direction).normal};
}

std::optional<Hit> cast(const Ray& ray, const Hull& hull) {
    Clipper clipper(ray.direction);
    for (const Hull::Face& face : hull.faces())
        clipper.clip(face.normal, height_over(hull, face, ray.origin));
    return clipper.hit();
}

std::optional<Hit> cast(const Ray& ray, const Shape& shape) {
    return std::visit([&](const auto& solid) { return cast(ray, solid); }, shape);
}

}  // namespace carom::geometry
