#include "render/post_process_pass.hpp"

namespace carom {
namespace {

/// Runs the program in use over a part of the target, given in pixels times `scale`.
void draw_within(const Region& pixels, Vec2 scale) {
    const glm::ivec2 low = floor(Vec2(pixels.low) * scale);
    const glm::ivec2 size = glm::ivec2(ceil(Vec2(pixels.high) * scale)) - low;
    glEnable(GL_SCISSOR_TEST);
    glScissor(low.x, low.y, size.x, size.y);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace

void PostProcessPass::blur(const PassTargets& targets, double reach, AmbientOcclusion occlusion) {
    const Texture& depths = targets.depths;
    const bool fine = occlusion == AmbientOcclusion::fine;
    const glm::ivec2 size = max(depths.size() / (fine ? 2 : 5), 1);
    sums_.resize(size);
    means_.resize(size);
    const auto pass = [&](const Program& program, const Texture& source, Framebuffer& into,
                          Vec2 way) {
        into.bind();
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        source.bind(0);
        program.use();
        program.set("texel", 1.0 / Vec2(size));
        program.set("reach", way * reach / Vec2(depths.size()));
        program.set("taps", fine ? 7 : 3);
        // The margin holds the texels that the last pass blends.
        draw_within({targets.pixels.low - 5.0, targets.pixels.high + 5.0},
                    Vec2(size) / Vec2(depths.size()));
    };
    pass(blur_rows_, depths, into_sums_, {1, 0});
    pass(blur_columns_, sums_, into_means_, {0, 1});
}

void PostProcessPass::draw(const PassTargets& targets, const DrawContext& context,
                           AmbientOcclusion occlusion, double radius) {
    if (any(greaterThanEqual(Vec2(targets.pixels.low), Vec2(targets.pixels.high)))) return;
    glBindVertexArray(no_attributes_.name());
    const Program& program = occlusion == AmbientOcclusion::none ? smooth_ : occluded_;
    if (occlusion != AmbientOcclusion::none) {
        const double side = std::min(context.viewport.x, context.viewport.y);
        const double pixels = std::clamp(3 * radius / context.pixel(), side / 60, side / 12);
        blur(targets, pixels, occlusion);
        targets.depths.bind(1);
        means_.bind(2);
        const Vec2 range = context.depth_range();
        program.use();
        program.set("depths", 1);
        program.set("surround", 2);
        program.set("crevice",
                    std::max(2 * radius, 0.6 * pixels * context.pixel()) / (range.y - range.x));
    }
    targets.into.bind();
    targets.rough.bind(0);
    program.use();
    program.set("size", Vec2(targets.rough.size()));
    draw_within(targets.pixels, Vec2{1});
}

}  // namespace carom
