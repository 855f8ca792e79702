#include "render/framebuffer.hpp"

#include <fmt/format.h>

#include "carom/error.hpp"
#include "render/driver.hpp"

namespace carom {
namespace {

[[noreturn]] void refuse(glm::ivec2 size) {
    throw Error(fmt::format("the graphics driver cannot draw {}x{} pixels; choose a smaller size",
                            size.x, size.y));
}

}  // namespace

void Texture::resize(glm::ivec2 size) {
    if (size == size_) return;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (size.x > limit || size.y > limit) refuse(size);
    bind(0);
    const auto allocate = [&](GLint layout, GLenum format, GLenum type, GLint filter) {
        glTexImage2D(GL_TEXTURE_2D, 0, layout, size.x, size.y, 0, format, type, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    };
    if (holds_ == Holds::colors) allocate(GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, GL_NEAREST);
    if (holds_ == Holds::depths)
        allocate(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, GL_NEAREST);
    if (holds_ == Holds::numbers)
        allocate(layout_for_pairs() == GL_RG32F ? GL_R32F : GL_R16F, GL_RED, GL_FLOAT, GL_LINEAR);
    if (holds_ == Holds::pairs) allocate(layout_for_pairs(), GL_RG, GL_FLOAT, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    size_ = size;
}

void Texture::bind(int unit) const {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glActiveTexture(GL_TEXTURE0);
}

void Framebuffer::bind() {
    const glm::ivec2 size = colors_.size();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size.x, size.y);
    if (size == attached_size_) return;
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colors_.name(), 0);
    if (depths_)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_->name(),
                               0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) refuse(size);
    attached_size_ = size;
}

}  // namespace carom
