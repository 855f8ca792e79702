#pragma once

#include "render/occlusion.hpp"
#include "render/program.hpp"
#include "render/stage.hpp"
#include "render/target.hpp"

namespace carom {

/// Smooths the spheres' rims, and darkens what lies deeper than its surroundings.
class FinishPass {
public:
    struct Job {
        const Surface& rough;
        const Surface& depths;
        Target& into;
        Region pixels;  ///< No sphere or obstacle lies outside them.
    };

    /// `radius` is that of a typical sphere, in box sides.
    void draw(const Job& job, const Stage& stage, Occlusion occlusion, double radius);

private:
    void blur(const Job& job, double reach, Occlusion occlusion);

    Program smooth_{"screen", "smooth"};
    Program occluded_{"screen", "smooth", {"OCCLUDED"}};
    Program blur_rows_{"screen", "surround", {"ROWS"}};
    Program blur_columns_{"screen", "surround"};
    GlVertexArray no_attributes_;
    Surface sums_{Surface::Holds::pairs};
    Surface means_{Surface::Holds::pairs};
    Target into_sums_{sums_};
    Target into_means_{means_};
};

}  // namespace carom
