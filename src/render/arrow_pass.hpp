#pragma once

#include "render/program.hpp"
#include "render/sphere_batch.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// Each sphere's velocity as an arrow from its surface, all to one scale. It needs blending.
class ArrowPass {
public:
    /// Among more spheres, those in view that are nearest to the eye have arrows.
    static constexpr std::size_t most_arrows = 20000;

    ArrowPass();

    void clear() { arrows_.clear(); }
    /// Lets the next snapshot set the scale afresh.
    void forget_scale() { flight_time_ = 0; }
    void gather(const Snapshot& snapshot, const SphereBatch& batch, const DrawContext& context);
    void draw(const DrawContext& context);

private:
    struct Arrow {
        glm::vec4 ball;
        glm::vec3 span;
    };

    Program program_{"arrow"};
    VertexBuffer<Arrow> buffer_;
    std::vector<Arrow> arrows_;
    double flight_time_ = 0;  ///< An arrow is as long as its sphere flies in this time.
};

}  // namespace carom
