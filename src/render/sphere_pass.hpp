#pragma once

#include "render/crowd.hpp"
#include "render/program.hpp"
#include "render/sight.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// All spheres in one draw of squares that cast rays: instanced quads or, where a software
/// rasteriser has only small ones to draw, points, which cost it less and give the same pixels.
class SpherePass {
public:
    SpherePass();

    /// The next draw has a new crowd.
    void invalidate() { holds_all_ = false; }
    void draw(const Crowd& crowd, const Stage& stage, bool skip_hidden);
    /// How many spheres the last draw was given.
    [[nodiscard]] std::size_t count() const { return instances_.size(); }

private:
    struct Instance {
        glm::vec4 ball;
        Rgba color;
        Crowd::Turn turn;
    };

    template <class Places>
    void upload(const Crowd& crowd, const Places& places);

    // Plain, then marked.
    std::array<Program, 2> quads_{{{"sphere", "sphere"}, {"sphere", "sphere", {"MARKED"}}}};
    std::array<Program, 2> points_{
        {{"sphere", "sphere", {"POINTS"}}, {"sphere", "sphere", {"POINTS", "MARKED"}}}};
    float widest_point_ = 0;
    VertexBuffer<Instance> buffer_;
    std::vector<Instance> instances_;
    Sight sight_;
    bool holds_all_ = false;
};

}  // namespace carom
