#include "geometry/round.hpp"

#include <glm/exponential.hpp>

#include "base/hot.hpp"
#include "geometry/facet.hpp"

namespace carom::geometry {
namespace {

/// A point as its distance from the axis and its height, with the direction away from the axis.
struct Meridian {
    Vec2 place;
    Vec3 outward{1, 0, 0};

    explicit Meridian(Vec3 point) : place(length(Vec2{point.x, point.z}), point.y) {
        if (place.x > 0) outward = Vec3{point.x, 0, point.z} / place.x;
    }

    [[nodiscard]] Vec3 in_space(Vec2 direction) const {
        return outward * direction.x + Vec3{0, direction.y, 0};
    }
};

Vec2 side_normal(const Cylinder& cylinder) {
    return normalize(Vec2{2 * cylinder.half_length, cylinder.low_radius - cylinder.high_radius});
}

Vec2 offset_from_side(const Cylinder& cylinder, Vec2 place) {
    return offset_from_segment(Vec2{cylinder.low_radius, -cylinder.half_length},
                               Vec2{cylinder.high_radius, cylinder.half_length}, place);
}

/// The real roots of a·t² + 2b·t + c, in order.
std::vector<double> quadratic_roots(double a, double b, double c) {
    const double discriminant = b * b - a * c;
    if (discriminant < 0) return {};
    const double q = -(b + std::copysign(std::sqrt(discriminant), b));
    std::vector<double> roots;
    if (a != 0) roots.push_back(q / a);
    if (q != 0) roots.push_back(c / q);
    std::ranges::sort(roots);
    return roots;
}

/// The t at which a line is nearest to 0. Starting there keeps a far line's digits.
double nearest_pass(const Ray& line) {
    return -dot(line.origin, line.direction) / squared(line.direction);
}

}  // namespace

Clearance clearance(const Cylinder& cylinder, Vec3 point) {
    const Meridian meridian(point);
    const Vec2 place = meridian.place;
    const double end = std::copysign(1.0, place.y);
    const double over_end = std::abs(place.y) - cylinder.half_length;
    const Vec2 normal = side_normal(cylinder);
    const double over_side = dot(normal, place - Vec2{cylinder.high_radius, cylinder.half_length});
    const Clearance by_end{over_end, {0, end, 0}};
    const Clearance by_side{over_side, meridian.in_space(normal)};
    if (over_end <= 0 && over_side <= 0) return over_end > over_side ? by_end : by_side;
    if (over_end > 0 && place.x <= (end > 0 ? cylinder.high_radius : cylinder.low_radius))
        return by_end;
    const Vec2 offset = offset_from_side(cylinder, place);
    const double distance = length(offset);
    return distance > 0 ? Clearance{distance, meridian.in_space(offset / distance)} : by_side;
}

Clearance clearance(const Tube& tube, Vec3 point, bool far_side) {
    Meridian meridian(point);
    if (far_side) {
        meridian.place.x = -meridian.place.x;
        meridian.outward = -meridian.outward;
    }
    const auto [low_radius, high_radius, half_length] = tube.outline;
    const Vec2 along{high_radius - low_radius, 2 * half_length};
    const Vec2 from_rim = meridian.place - Vec2{low_radius, -half_length};
    if (const double progress = dot(from_rim, along);
        progress > 0 && progress < dot(along, along)) {
        // Over the side, no further root has to wait for the point.
        const Vec2 normal = Vec2{along.y, -along.x} / length(along);
        const double height = dot(from_rim, normal);
        return {std::abs(height), meridian.in_space(height > 0 ? normal : -normal)};
    }
    const Vec2 offset = offset_from_side(tube.outline, meridian.place);
    const double distance = length(offset);
    return {distance,
            meridian.in_space(distance > 0 ? offset / distance : -side_normal(tube.outline))};
}

CAROM_HOT void follow(const Tube& tube, std::span<Probe> probes) {
    const Tube own = tube;  // No answer can overwrite a copy, so its normal is found only once.
    for (Probe& probe : probes) probe.set(clearance(own, probe.point, probe.part == 1));
}

Clearance clearance(const HollowSphere& sphere, Vec3 point) {
    const Clearance solid = clearance(Sphere{Vec3{0}, sphere.radius}, point);
    return solid.distance > 0 ? solid : Clearance{-solid.distance, -solid.normal};
}

std::vector<Hit> crossings(const Ray& line, const Tube& tube) {
    const auto [low_radius, high_radius, half_length] = tube.outline;
    const double start = nearest_pass(line);
    const Vec3 from = line.origin + start * line.direction;
    const Vec3 way = line.direction;
    const double slope = (high_radius - low_radius) / (2 * half_length);
    const double radius = (low_radius + high_radius) / 2 + slope * from.y;
    const double widening = slope * way.y;
    std::vector<Hit> hits;
    for (const double t : quadratic_roots(way.x * way.x + way.z * way.z - widening * widening,
                                          from.x * way.x + from.z * way.z - radius * widening,
                                          from.x * from.x + from.z * from.z - radius * radius)) {
        const Vec3 point = from + t * way;
        if (std::abs(point.y) <= half_length)
            hits.push_back({start + t, Meridian(point).in_space(side_normal(tube.outline))});
    }
    return hits;
}

std::vector<Hit> crossings(const Ray& line, const Cylinder& cylinder) {
    std::vector<Hit> hits = crossings(line, Tube{cylinder});
    for (const double end : {-1.0, 1.0}) {
        if (line.direction.y == 0) break;
        const double t = (end * cylinder.half_length - line.origin.y) / line.direction.y;
        if (Meridian(line.origin + t * line.direction).place.x <=
            (end > 0 ? cylinder.high_radius : cylinder.low_radius))
            hits.push_back({t, {0, end, 0}});
    }
    std::ranges::stable_sort(hits, {}, &Hit::t);
    return hits;
}

std::vector<Hit> crossings(const Ray& line, const HollowSphere& sphere) {
    const double start = nearest_pass(line);
    const Vec3 from = line.origin + start * line.direction;
    std::vector<Hit> hits;
    for (const double t : quadratic_roots(squared(line.direction), dot(from, line.direction),
                                          squared(from) - sphere.radius * sphere.radius))
        hits.push_back({start + t, normalize(from + t * line.direction)});
    return hits;
}

Box bounds(const Cylinder& cylinder, const Mat3& rotation) {
    const Vec3 end = rotation[1] * cylinder.half_length;
    const Vec3 rim = sqrt(rotation[0] * rotation[0] + rotation[2] * rotation[2]);
    return {min(-end - rim * cylinder.low_radius, end - rim * cylinder.high_radius),
            max(-end + rim * cylinder.low_radius, end + rim * cylinder.high_radius)};
}

}  // namespace carom::geometry
