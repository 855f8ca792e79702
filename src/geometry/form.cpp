#include "geometry/form.hpp"

#include <type_traits>
#include "geometry/bounds.hpp"

namespace carom::geometry {
namespace {

/// Those of the public `Shape`.
template <class Type>
constexpr bool is_plain =
    std::is_same_v<Type, Box> || std::is_same_v<Type, Sphere> || std::is_same_v<Type, Hull>;

Clearance mesh_clearance(const Mesh& mesh, Vec3 point, std::uint32_t part, double reach,
                         const Hint& hint = no_hint) {
    const FacetTree& tree = mesh.index->tree;
    const double own_reach = reach / mesh.scale;
    const auto [distance, normal] =
        tree.clearance_of(tree.nearest(point / mesh.scale, part, own_reach, hint), own_reach);
    return {distance < own_reach ? distance * mesh.scale : reach, normal};
}

Box turned_box(const Box& box, const Mat3& rotation) {
    const Vec3 center = rotation * ((box.low + box.high) / 2.0);
    const Vec3 half =
        Mat3{magnitudes(rotation[0]), magnitudes(rotation[1]), magnitudes(rotation[2])} *
        ((box.high - box.low) / 2.0);
    return {center - half, center + half};
}

}  // namespace

bool is_convex(const Form& form) {
    return is_solid(form) && !std::holds_alternative<Mesh>(form);
}

bool is_solid(const Form& form) {
    if (const auto* mesh = std::get_if<Mesh>(&form)) return mesh->is_solid;
    return !std::holds_alternative<Tube>(form) && !std::holds_alternative<HollowSphere>(form);
}

std::uint32_t part_count(const Form& form) {
    if (const auto* mesh = std::get_if<Mesh>(&form)) return mesh->index->tree.part_count();
    return std::holds_alternative<Tube>(form) ? 2 : is_convex(form) ? 0 : 1;
}

Clearance clearance(const Form& form, Vec3 point, std::uint32_t part, const Hint& hint) {
    return std::visit(
        [&]<class Type>(const Type& shape) {
            if constexpr (std::is_same_v<Type, Mesh>) {
                return mesh_clearance(shape, point, part, HUGE_VAL, hint);
            } else if constexpr (std::is_same_v<Type, Tube>) {
                return clearance(shape, point, part == 1);
            } else {
                return clearance(shape, point);
            }
        },
        form);
}

void follow(const Form& form, std::span<Probe> probes) {
    if (const auto* tube = std::get_if<Tube>(&form)) return follow(*tube, probes);
    if (const auto* mesh = std::get_if<Mesh>(&form))
        return mesh->index->tree.follow(probes, mesh->scale);
    for (Probe& probe : probes) probe.set(clearance(form, probe.point, probe.part));
}

Clearance signed_clearance(const Form& form, Vec3 point, double reach) {
    const auto* mesh = std::get_if<Mesh>(&form);
    if (!mesh) return clearance(form, point);
    if (!contains(*mesh, point)) return mesh_clearance(*mesh, point, whole, reach);
    const auto [depth, inward] = mesh_clearance(*mesh, point, whole, HUGE_VAL);
    return {-depth, depth > 0 ? -inward : inward};
}

void parts_near(const Form& form, Vec3 point, double reach, std::vector<std::uint32_t>& parts) {
    if (const auto* mesh = std::get_if<Mesh>(&form)) {
        const Vec3 own = point / mesh->scale;
        if (mesh->index->grid.least_distance(own) < reach / mesh->scale)
            mesh->index->tree.parts_near(own, reach / mesh->scale, parts);
    } else if (const auto* tube = std::get_if<Tube>(&form)) {
        for (std::uint32_t side = 0; side < 2; ++side) {
            if (clearance(*tube, point, side == 1).distance >= reach) break;
            parts.push_back(side);
        }
    } else if (clearance(form, point).distance < reach) {
        parts.push_back(is_convex(form) ? whole : 0);
    }
}

std::optional<Hit> cast(const Ray& ray, const Form& form) {
    return std::visit(
        [&]<class Type>(const Type& shape) -> std::optional<Hit> {
            if constexpr (is_plain<Type>) {
                return cast(ray, shape);
            } else {
                if (is_solid(form) && signed_clearance(form, ray.origin, 0).distance < 0)
                    return Hit{};
                for (const auto& [t, normal] : crossings(ray, shape)) {
                    if (t >= 0) return Hit{t, dot(normal, ray.direction) > 0 ? -normal : normal};
                }
                return std::nullopt;
            }
        },
        form);
}

Box bounds(const Form& form, const Mat3& rotation) {
    return std::visit(
        [&]<class Type>(const Type& shape) -> Box {
            if constexpr (std::is_same_v<Type, Box>) {
                return turned_box(shape, rotation);
            } else if constexpr (std::is_same_v<Type, Hull>) {
                Box box = empty_box;
                for (const Vec3& corner : shape.corners()) box = including(box, rotation * corner);
                return box;
            } else if constexpr (std::is_same_v<Type, Cylinder>) {
                return bounds(shape, rotation);
            } else if constexpr (std::is_same_v<Type, Tube>) {
                return bounds(shape.outline, rotation);
            } else if constexpr (std::is_same_v<Type, Mesh>) {
                return turned_box(shape.index->bounds, rotation * shape.scale);
            } else {
                return {Vec3{-shape.radius}, Vec3{shape.radius}};
            }
        },
        form);
}

}  // namespace carom::geometry
