#pragma once

#include "render/coloring.hpp"
#include "render/draw_context.hpp"

namespace carom {

/// The spheres that the cut leaves, in the shaders' units.
struct SphereBatch {
    using PackedQuat = glm::vec<4, std::int16_t>;

    std::vector<glm::vec4> balls;       ///< Centres and radii.
    std::vector<std::uint32_t> places;  ///< In the snapshot.
    std::vector<PackedQuat> turns;      ///< Empty where nothing spins.
    Coloring coloring;
    bool ghostly = false;  ///< Grey and faint, as a background for force chains.
    double mean_radius = 0;
    double largest_radius = 0;
    Region bounds;  ///< They also hold the centre of the box.

    void gather(const Snapshot& snapshot, const View& view, const DrawContext& context,
                bool steady_colors);
};

}  // namespace carom
