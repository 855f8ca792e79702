#pragma once

#include <bit>
#include <cstddef>
#include <span>

#include "render/driver.hpp"
#include "render/gl_object.hpp"

namespace carom {

/// A list of `Item` on the GPU, whose members are a shader's inputs in order.
template <class Item>
class VertexBuffer {
public:
    /// Whole numbers are taken as shares of their type's range.
    struct Member {
        std::size_t offset;
        GLint parts;
        GLenum type = GL_FLOAT;
    };

    explicit VertexBuffer(std::initializer_list<Member> members) {
        glBindVertexArray(layout_.name());
        glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
        for (const Member& member : members) {
            glVertexAttribPointer(inputs_, member.parts, member.type, GL_TRUE, sizeof(Item),
                                  std::bit_cast<const void*>(member.offset));
            glEnableVertexAttribArray(inputs_++);
        }
    }

    void upload(std::span<const Item> items, GLenum usage = GL_STREAM_DRAW) {
        count_ = static_cast<GLsizei>(items.size());
        if (items.empty()) return;
        glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size_bytes()), items.data(),
                     usage);
    }

    /// A quad for each item.
    void draw_quads() const {
        bind(1);
        if (count_ > 0) glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count_);
    }

    /// A square for each item, of the size that the shader gives.
    void draw_points() const {
        bind(0);
        let_shaders_size_points(true);
        if (count_ > 0) glDrawArrays(GL_POINTS, 0, count_);
        let_shaders_size_points(false);
    }

    /// A triangle for each three items.
    void draw_triangles() const {
        bind(0);
        if (count_ > 0) glDrawArrays(GL_TRIANGLES, 0, count_);
    }

    /// Keeps a list of places among the items, for `draw_indexed`.
    void upload_order(std::span<const GLuint> order, GLenum usage = GL_STREAM_DRAW) {
        order_count_ = static_cast<GLsizei>(order.size());
        glBindVertexArray(layout_.name());
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, order_.name());
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(order.size_bytes()),
                     order.data(), usage);
    }

    /// A triangle for each three places in that list.
    void draw_indexed() const {
        bind(0);
        if (order_count_ > 0) glDrawElements(GL_TRIANGLES, order_count_, GL_UNSIGNED_INT, nullptr);
    }

private:
    /// With a `divisor` of 1 an item is an instance, and with 0 a vertex.
    void bind(GLuint divisor) const {
        glBindVertexArray(layout_.name());
        for (GLuint input = 0; input < inputs_; ++input) glVertexAttribDivisor(input, divisor);
    }

    GlVertexArray layout_;
    GlBuffer buffer_;
    GlBuffer order_;
    GLuint inputs_ = 0;
    GLsizei count_ = 0;
    GLsizei order_count_ = 0;
};

}  // namespace carom
