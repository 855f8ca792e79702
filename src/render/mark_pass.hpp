#pragma once

#include "render/draw_context.hpp"
#include "render/gl_object.hpp"
#include "render/program.hpp"

namespace carom {

/// Signs that nothing hides. They need blending.
class MarkPass {
public:
    void draw_ring(const DrawContext& context, const geometry::Sphere& around) const {
        draw(context, around, true);
    }
    void draw_center_of_mass(const DrawContext& context, Vec3 point) const {
        draw(context, {point, 0}, false);
    }

private:
    void draw(const DrawContext& context, const geometry::Sphere& ball, bool is_ring) const {
        context.use(program_);
        program_.set("center", context.seen(ball.center));
        program_.set("radius", ball.radius / context.unit());
        program_.set("is_ring", is_ring);
        glBindVertexArray(no_attributes_.name());
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    Program program_{"mark"};
    GlVertexArray no_attributes_;
};

}  // namespace carom
