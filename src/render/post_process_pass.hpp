#pragma once

#include "render/ambient_occlusion.hpp"
#include "render/framebuffer.hpp"
#include "render/program.hpp"
#include "render/silhouette.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// Smooths the spheres' rims, and darkens what lies deeper than its surroundings.
class PostProcessPass {
public:
    struct PassTargets {
        const Texture& rough;
        const Texture& depths;
        Framebuffer& into;
        Silhouette solids;  ///< No sphere or obstacle lies outside it.
    };

    /// `radius` is that of a typical sphere, in box sides.
    void draw(const PassTargets& targets, const DrawContext& context, AmbientOcclusion occlusion,
              double radius);

private:
    void blur(const PassTargets& targets, double reach, AmbientOcclusion occlusion);

    Program smooth_{"outline", "smooth"};
    Program occluded_{"outline", "smooth", {"OCCLUDED"}};
    Program blur_rows_{"screen", "surround", {"ROWS"}};
    Program blur_columns_{"screen", "surround"};
    GlVertexArray no_attributes_;
    VertexBuffer<glm::vec2> fan_{{0, 2}};
    Texture sums_{Texture::Holds::pairs};
    Texture means_{Texture::Holds::numbers};
    Framebuffer into_sums_{sums_};
    Framebuffer into_means_{means_};
};

}  // namespace carom
