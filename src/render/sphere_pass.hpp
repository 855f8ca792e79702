#pragma once

#include "render/occlusion_culler.hpp"
#include "render/program.hpp"
#include "render/sphere_batch.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// All spheres in one draw of squares that cast rays: instanced quads or, where a software
/// rasteriser has only small ones to draw, points, which cost it less and give the same pixels.
class SpherePass {
public:
    SpherePass();

    /// The next draw has a new batch.
    void invalidate() { holds_all_ = false; }
    void draw(const SphereBatch& batch, const DrawContext& context, bool culling);
    /// How many spheres the last draw was given.
    [[nodiscard]] std::size_t count() const { return instances_.size(); }

private:
    struct Instance {
        glm::vec4 ball;
        Rgba color;
        SphereBatch::PackedQuat turn;
    };

    template <class Places>
    void upload(const SphereBatch& batch, const Places& places, Rgba ghost);

    // Plain, then marked.
    std::array<Program, 2> quads_{{{"sphere", "sphere"}, {"sphere", "sphere", {"MARKED"}}}};
    std::array<Program, 2> points_{
        {{"sphere", "sphere", {"POINTS"}}, {"sphere", "sphere", {"POINTS", "MARKED"}}}};
    float widest_point_ = 0;
    VertexBuffer<Instance> buffer_;
    std::vector<Instance> instances_;
    OcclusionCuller culler_;
    bool holds_all_ = false;
};

}  // namespace carom
