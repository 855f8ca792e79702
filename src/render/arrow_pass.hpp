#pragma once

#include "render/crowd.hpp"
#include "render/program.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// Each sphere's velocity as an arrow from its surface, all to one scale. It needs blending.
class ArrowPass {
public:
    /// In a larger crowd, those in view that are nearest to the eye have arrows.
    static constexpr std::size_t most_arrows = 20000;

    ArrowPass();

    void clear() { arrows_.clear(); }
    /// Lets the next snapshot set the scale afresh.
    void forget_scale() { reference_speed_ = 0; }
    void gather(const Snapshot& snapshot, const Crowd& crowd, const Stage& stage);
    void draw(const Stage& stage);

private:
    struct Arrow {
        glm::vec4 ball;
        glm::vec3 span;
    };

    Program program_{"arrow"};
    VertexBuffer<Arrow> buffer_;
    std::vector<Arrow> arrows_;
    double reference_speed_ = 0;
};

}  // namespace carom
