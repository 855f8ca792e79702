#include "render/post_process_pass.hpp"

namespace carom {
namespace {

/// Keeps drawing to a part of the target, given in pixels times `scale`.
void scissor_to(const Region& pixels, Vec2 scale) {
    const glm::ivec2 low = floor(Vec2(pixels.low) * scale);
    const glm::ivec2 size = glm::ivec2(ceil(Vec2(pixels.high) * scale)) - low;
    glEnable(GL_SCISSOR_TEST);
    glScissor(low.x, low.y, size.x, size.y);
}

/// The triangles of a convex outline, in the clip coordinates of a target of this size.
std::vector<glm::vec2> fan_over(std::span<const Vec2> outline, Vec2 size) {
    std::vector<glm::vec2> corners;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        for (const Vec2 corner : {outline[0], outline[i - 1], outline[i]})
            corners.emplace_back(2.0 * corner / size - 1.0);
    }
    return corners;
}

}  // namespace

void PostProcessPass::blur(const PassTargets& targets, double reach, AmbientOcclusion occlusion) {
    const Texture& depths = targets.depths;
    const bool fine = occlusion == AmbientOcclusion::fine;
    // The pixels from tap to tap at the least, and from one result to the next. What is blurred
    // along an axis needs few results along it.
    const int closest = fine ? 2 : 5;
    const int spacing = fine ? 4 : 5;
    sums_.resize(max(depths.size() / glm::ivec2{spacing, closest}, 1));
    means_.resize(max(depths.size() / spacing, 1));
    const int taps = std::clamp(static_cast<int>(std::lround(reach / closest)), 2, fine ? 7 : 3);
    const auto pass = [&](const Program& program, const Texture& source, Framebuffer& into,
                          Vec2 size, Vec2 way) {
        into.bind();
        glClearColor(0, 0, 0, 0);
        glClear(GL_COLOR_BUFFER_BIT);
        source.bind(0);
        program.use();
        const Vec2 from{source.size()};
        program.set("size", from);
        program.set("texel", from / size);
        program.set("stride", way * (reach / taps) * from / Vec2(depths.size()));
        program.set("taps", taps);
        // The margin holds the texels that the last pass blends.
        scissor_to({targets.solids.box.low - 5.0, targets.solids.box.high + 5.0},
                   size / Vec2(depths.size()));
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDisable(GL_SCISSOR_TEST);
    };
    pass(blur_rows_, depths, into_sums_, sums_.size(), {1, 0});
    pass(blur_columns_, sums_, into_means_, means_.size(), {0, 1});
}

void PostProcessPass::draw(const PassTargets& targets, const DrawContext& context,
                           AmbientOcclusion occlusion, double radius) {
    if (targets.solids.empty()) return;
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
    fan_.upload(fan_over(targets.solids.outline, targets.rough.size()));
    scissor_to(targets.solids.box, Vec2{1});
    fan_.draw_triangles();
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace carom
