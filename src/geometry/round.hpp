#pragma once

#include <span>
#include <vector>

#include "geometry/probe.hpp"

// Shapes of revolution, centred on 0. Each is searched in the half plane through its axis.

namespace carom::geometry {

/// A solid cylinder or cone along y.
struct Cylinder {
    double low_radius = 0;
    double high_radius = 0;
    double half_length = 0;
};

/// The side of a cylinder or a cone alone, open at both ends.
struct Tube {
    Cylinder outline;
};

/// The surface of a ball alone.
struct HollowSphere {
    double radius = 0;
};

[[nodiscard]] Clearance clearance(const Cylinder& cylinder, Vec3 point);
/// From the side that is nearest, or else from the one across the axis. A sphere that is caught in
/// a cone, or sits on a narrow rim, rests on both.
[[nodiscard]] Clearance clearance(const Tube& tube, Vec3 point, bool far_side = false);
/// The far side is part 1.
void follow(const Tube& tube, std::span<Probe> probes);
[[nodiscard]] Clearance clearance(const HollowSphere& sphere, Vec3 point);

// Where a whole line passes through the surface, in order, with outward normals.
[[nodiscard]] std::vector<Hit> crossings(const Ray& line, const Cylinder& cylinder);
[[nodiscard]] std::vector<Hit> crossings(const Ray& line, const Tube& tube);
[[nodiscard]] std::vector<Hit> crossings(const Ray& line, const HollowSphere& sphere);

/// Of a cylinder that has been turned.
[[nodiscard]] Box bounds(const Cylinder& cylinder, const Mat3& rotation);

}  // namespace carom::geometry
