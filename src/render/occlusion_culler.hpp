#pragma once

#include <span>

#include "render/coverage_mask.hpp"
#include "render/draw_context.hpp"

namespace carom {

/// Finds the spheres that can change a pixel, since a software rasteriser pays for each that it is
/// given. It sweeps away from the eye in thin slabs. A sphere is hidden if every pixel that it
/// might touch is surely covered by spheres that are surely nearer.
class OcclusionCuller {
public:
    /// Places in `balls`, in rising order, so that ties in depth fall as they would among all.
    [[nodiscard]] std::span<const std::uint32_t> visible(std::span<const glm::vec4> balls,
                                                         const DrawContext& context);
    /// No less than the width in pixels of any of them, and infinite if one is beside the eye.
    [[nodiscard]] float widest() const { return widest_; }

private:
    class Projector;

    struct SlabEntry {
        PixelBox box;
        std::uint32_t ball;
    };
    /// The pixels that a sphere surely covers.
    struct Cover {
        glm::vec2 center;
        float radius;
    };

    void sort_by_slab(std::span<const glm::vec4> balls, const Projector& projector);
    void sweep(std::span<const glm::vec4> balls, const Projector& projector);

    float widest_ = 0;

    // These are kept only for their memory.
    std::vector<PixelBox> boxes_;
    std::vector<std::uint16_t> slabs_;
    std::vector<SlabEntry> entries_;
    std::vector<std::uint32_t> slab_ends_;
    std::vector<std::vector<Cover>> covers_;  ///< By the slab from which on they hide things.
    CoverageMask mask_;
    std::vector<std::uint64_t> shown_;  ///< A bit for each ball.
    std::vector<std::uint32_t> visible_;
};

}  // namespace carom
