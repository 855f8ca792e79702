#pragma once

#include <glm/vec2.hpp>

#include "render/gl_object.hpp"

namespace carom {

/// A texture that is drawn into.
class Texture {
public:
    enum class Holds { colors, depths, numbers, pairs };

    explicit Texture(Holds holds) : holds_(holds) {}

    /// Does nothing if it has that size. Throws `Error` if the driver cannot give it.
    void resize(glm::ivec2 size);
    /// Lets shaders read it, as the sampler that is set to `unit`.
    void bind(int unit) const;

    [[nodiscard]] GLuint name() const { return texture_.name(); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }

private:
    Holds holds_;
    GlTexture texture_;
    glm::ivec2 size_{0};
};

/// A framebuffer over textures, which must outlive it.
class Framebuffer {
public:
    explicit Framebuffer(const Texture& colors, const Texture* depths = nullptr)
        : colors_(colors), depths_(depths) {}

    /// Draws go to all of it from now on. Throws `Error` if the driver cannot do that.
    void bind();
    void bind_for_reading() const { glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name()); }

private:
    GlFramebuffer framebuffer_;
    const Texture& colors_;
    const Texture* depths_;
    glm::ivec2 attached_size_{0};
};

}  // namespace carom
