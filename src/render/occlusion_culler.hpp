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

    void sort_by_slab(std::span<const glm::vec4> balls, const Projector& projector);
    /// Takes as many entries as a vector has lanes, or fewer.
    void show_if_open(std::span<const SlabEntry> entries, std::span<const glm::vec4> balls,
                      const Projector& projector);
    void sweep(std::span<const glm::vec4> balls, const Projector& projector);

    float widest_ = 0;

    // These are kept only for their memory.
    std::vector<PixelBox> boxes_;
    std::vector<std::uint16_t> slabs_;
    std::vector<SlabEntry> entries_;
    std::vector<std::uint32_t> slab_ends_;
    /// The pixels that spheres surely cover, by the slab from which on they hide things.
    std::vector<std::vector<PixelDisc>> covers_;
    CoverageMask mask_;
    std::vector<std::uint64_t> shown_;  ///< A bit for each ball.
    std::vector<std::uint32_t> visible_;
};

}  // namespace carom
