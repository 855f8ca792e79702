#pragma once

#include <memory>
#include <vector>

#include "render/color_scale.hpp"
#include "render/section.hpp"

namespace carom {

/// Triangles with a pose and a look. Lengths are the scene's.
struct DrawnSurface {
    /// What the triangles stand for, so that they are shaded smoothly.
    enum class Curvature { flat, cone, sphere };

    /// Stripes that show a motion which the outline does not.
    struct Stripes {
        Vec3 spoke_a{0};  ///< Two directions across a spin, which turn with it.
        Vec3 spoke_b{0};
        Vec3 belt{0};  ///< Stripes in unit length.
        double belt_phase = 0;
    };

    /// It is uploaded once for as long as some surface has this pointer.
    std::shared_ptr<const TriangleMesh> mesh;
    Mat3 pose{1};  ///< Turns and scales it.
    Vec3 shift{0};
    Region room{Vec3{-HUGE_VAL}, Vec3{HUGE_VAL}};  ///< Nothing is drawn outside it.
    /// Lines along a border that the mesh does not know of, where they stand.
    std::vector<Segment> outline;
    bool has_edges = true;  ///< Whether the mesh's own creases and silhouette get lines.

    Rgba color{255};
    double opacity = 1;
    bool is_glass = false;  ///< Clearer where it faces the eye.
    /// Seen from this side it turns clear, as it would hide the whole scene.
    Vec3 clears_toward{0};
    bool is_selected = false;
    double precedence = 0;  ///< As in `precedence_of`.

    Vec3 origin{0};  ///< Of the curvature and the stripes.
    Curvature curvature = Curvature::flat;
    double taper = 0;  ///< The radius that a cone loses in unit length along its own y.
    Stripes stripes;
};

/// A box whose sides lie along the axes.
[[nodiscard]] DrawnSurface box_surface(const Region& box, Rgba color, double opacity = 1);

}  // namespace carom
