#pragma once

#include "render/ambient_occlusion.hpp"
#include "render/draw_context.hpp"
#include "render/framebuffer.hpp"
#include "render/program.hpp"

namespace carom {

/// Smooths the spheres' rims, and darkens what lies deeper than its surroundings.
class PostProcessPass {
public:
    struct PassTargets {
        const Texture& rough;
        const Texture& depths;
        Framebuffer& into;
        Region pixels;  ///< No sphere or obstacle lies outside them.
    };

    /// `radius` is that of a typical sphere, in box sides.
    void draw(const PassTargets& targets, const DrawContext& context, AmbientOcclusion occlusion,
              double radius);

private:
    void blur(const PassTargets& targets, double reach, AmbientOcclusion occlusion);

    Program smooth_{"screen", "smooth"};
    Program occluded_{"screen", "smooth", {"OCCLUDED"}};
    Program blur_rows_{"screen", "surround", {"ROWS"}};
    Program blur_columns_{"screen", "surround"};
    GlVertexArray no_attributes_;
    Texture sums_{Texture::Holds::pairs};
    Texture means_{Texture::Holds::pairs};
    Framebuffer into_sums_{sums_};
    Framebuffer into_means_{means_};
};

}  // namespace carom
