#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "geometry/mesh.hpp"
#include "geometry/round.hpp"

namespace carom::geometry {

/// The shape of any obstacle, in its own frame.
///
/// A sphere can touch a form that is not convex in several places at once. So such a form has
/// numbered *parts*, each of which it touches in one: a mesh's patches and rims, a tube's near
/// and far side, or all of a hollow sphere. A convex form has only the part `whole`.
using Form = std::variant<Box, Sphere, Hull, Cylinder, Tube, HollowSphere, Mesh>;

/// Then all of it lies behind each of its tangent planes.
[[nodiscard]] bool is_convex(const Form& form);
/// False for a shell.
[[nodiscard]] bool is_solid(const Form& form);
/// The parts have the numbers below this, which is 0 if there is only `whole`.
[[nodiscard]] std::uint32_t part_count(const Form& form);

/// Shells and meshes have two sides, so their distance is never negative.
[[nodiscard]] Clearance clearance(const Form& form, Vec3 point, std::uint32_t part = whole,
                                  const Hint& hint = no_hint);
/// The same, but negative inside a solid mesh too. Beyond `reach`, it may say just `reach`.
[[nodiscard]] Clearance signed_clearance(const Form& form, Vec3 point, double reach);
/// Gives each probe its `clearance`.
void follow(const Form& form, std::span<Probe> probes);
/// Appends the parts that come within `reach` of a point.
void parts_near(const Form& form, Vec3 point, double reach, std::vector<std::uint32_t>& parts);

/// The normal of a shell or a mesh faces the ray.
[[nodiscard]] std::optional<Hit> cast(const Ray& ray, const Form& form);
/// Of the form after it has been turned. That of a mesh may be larger than it need be.
[[nodiscard]] Box bounds(const Form& form, const Mat3& rotation);

}  // namespace carom::geometry
