#pragma once

#include "render/program.hpp"
#include "render/sphere_batch.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// A soft shadow on the floor straight beneath each sphere, which shows how high it is and how far
/// back. It needs blending.
class ShadowPass {
public:
    /// The shadows of more spheres would only be a blur.
    static constexpr std::size_t most_spheres = 5000;

    void clear() { buffer_.upload({}); }
    /// The floor is the wall that `up` points away from.
    void gather(const SphereBatch& batch, Vec3 up, const DrawContext& context);
    void draw(const DrawContext& context) const;

private:
    Program program_{"shadow"};
    VertexBuffer<glm::vec4> buffer_{{{0, 4}}};
    Vec3 up_{0, 1, 0};
    int axis_ = 1;  ///< Of `up_`.
};

}  // namespace carom
