#include "render/gimbals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace carom {
namespace {

/// Lengths are in radii of the arcball, and directions in view axes.
struct GimbalRing {
    double radius;
    Vec3 axle;    ///< Which it turns about,
    Vec3 across;  ///< and the other axis of its plane.
    Rgba color;
};

constexpr double gimbal_gap = 0.095;
constexpr double gimbal_thickness = 0.034;

class GimbalLines {
public:
    GimbalLines(LineList& lines, const DrawContext& context, const Pane& pane)
        : lines_(lines), context_(context), pane_(pane) {}

    void add_half(const GimbalRing& ring, bool is_near) {
        constexpr int segments = 64;
        const double nearest = std::atan2(ring.across.z, ring.axle.z);
        std::array<Vec3, segments + 1> points{};
        for (int i = 0; i <= segments; ++i) {
            const double angle =
                nearest + std::numbers::pi * (1.0 * i / segments + (is_near ? -0.5 : 0.5));
            points.at(i) =
                ring.radius * (std::cos(angle) * ring.axle + std::sin(angle) * ring.across);
        }
        add_tube(points, gimbal_thickness, ring.color);
    }

    /// The pin on which a ring hangs in the one around it.
    void add_pin(const GimbalRing& ring, bool is_near) {
        const Vec3 out = (ring.axle.z >= 0) == is_near ? ring.axle : -ring.axle;
        add_tube(std::array{(ring.radius - 0.03) * out, (ring.radius + gimbal_gap) * out},
                 1.7 * gimbal_thickness, ring.color);
    }

    void add_axis(const GimbalRing& ring) {
        const Vec3 end = ring.radius * ring.axle;
        add(-end, end, gimbal_thickness / 3, ring.color).dashes = 24;
    }

private:
    Line& add(Vec3 from, Vec3 to, double thickness, Rgba color) {
        const double pixels = thickness * Arcball::radius_in(pane_.size) * (1 + 0.25 * from.z);
        return lines_.emplace_back(Line{context_.placed(pane_.on_ball(from)),
                                        static_cast<float>(pixels / context_.stroke()),
                                        context_.placed(pane_.on_ball(to)), 0, color});
    }

    /// A rim parts it from what it crosses, and a bright core makes it look round.
    void add_tube(std::span<const Vec3> points, double thickness, Rgba color) {
        const Rgba rim{255.0 * context_.palette.backdrop, 255};
        const Rgba core = mix(glm::dvec4(color), glm::dvec4(255), 0.35);
        for (const auto& [share, paint] : {std::pair{1.45, rim}, {1.0, color}, {0.35, core}}) {
            // Each line overlaps the next by half, which closes the cracks at their joints.
            for (std::size_t i = 0; i < points.size(); ++i) {
                add(points[i == 0 ? 0 : i - 1], points[std::min(i + 1, points.size() - 1)],
                    share * thickness, paint);
            }
        }
    }

    LineList& lines_;
    const DrawContext& context_;
    const Pane& pane_;
};

}  // namespace

void add_gimbals(LineList& lines, const DrawContext& context, const Pane& pane) {
    if (!pane.gimbals) return;
    const Mat3 axles = pane.gimbals->axles();
    const Vec3 scene_y = pane.gimbals->orientation() * Vec3{0, 1, 0};
    const std::array<GimbalRing, 3> rings{
        {{1, axles[0], axles[1], {56, 184, 84, 255}},
         {1 - gimbal_gap, axles[1], axles[2], {238, 78, 78, 255}},
         {1 - 2 * gimbal_gap, axles[2], scene_y, {66, 136, 255, 255}}}};
    GimbalLines gimbals(lines, context, pane);
    for (const GimbalRing& ring : rings) {
        gimbals.add_pin(ring, false);
        gimbals.add_half(ring, false);
    }
    for (const GimbalRing& ring : rings) gimbals.add_axis(ring);
    for (std::size_t i = rings.size(); i-- > 0;) {
        gimbals.add_half(rings.at(i), true);
        gimbals.add_pin(rings.at(i), true);
    }
}

}  // namespace carom
