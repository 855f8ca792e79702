#pragma once

#include "render/draw_context.hpp"
#include "render/framebuffer.hpp"

namespace carom::bench {

/// The textbook way, as a baseline: one instanced draw of an indexed icosphere of 320 triangles,
/// with back faces culled, the simplest lighting and no smoothing.
class MeshRenderer {
public:
    explicit MeshRenderer(glm::ivec2 size);
    MeshRenderer(const MeshRenderer&) = delete;
    MeshRenderer& operator=(const MeshRenderer&) = delete;
    ~MeshRenderer();

    /// Leaves its picture bound for reading. The lens must be a perspective one, outside the box.
    void draw(const Snapshot& snapshot, const Lens& lens);

private:
    GLuint program_;
    GlVertexArray layout_;
    GlBuffer corners_;
    GlBuffer triangles_;
    GlBuffer balls_;
    GLsizei index_count_ = 0;
    Texture colors_{Texture::Holds::colors};
    Texture depths_{Texture::Holds::depths};
    Framebuffer target_{colors_, &depths_};
};

}  // namespace carom::bench
