#pragma once

#include "render/stage.hpp"
#include "render/target.hpp"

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
    Surface colors_{Surface::Holds::colors};
    Surface depths_{Surface::Holds::depths};
    Target target_{colors_, &depths_};
};

}  // namespace carom::bench
