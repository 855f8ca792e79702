#pragma once

#include <glad/gl.h>

namespace carom {

/// Owns one OpenGL name. `Create` and `Destroy` point to the loader's function pointers.
template <auto* Create, auto* Destroy>
class GlObject {
public:
    GlObject() { (*Create)(1, &name_); }
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject() { (*Destroy)(1, &name_); }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<&glGenBuffers, &glDeleteBuffers>;
using GlFramebuffer = GlObject<&glGenFramebuffers, &glDeleteFramebuffers>;
using GlTexture = GlObject<&glGenTextures, &glDeleteTextures>;
using GlVertexArray = GlObject<&glGenVertexArrays, &glDeleteVertexArrays>;

}  // namespace carom
