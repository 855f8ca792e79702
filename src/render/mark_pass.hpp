#pragma once

#include "render/gl_object.hpp"
#include "render/program.hpp"
#include "render/stage.hpp"

namespace carom {

/// Signs that nothing hides. They need blending.
class MarkPass {
public:
    void draw_ring(const Stage& stage, const geometry::Sphere& around) const {
        draw(stage, around, true);
    }
    void draw_center_of_mass(const Stage& stage, Vec3 point) const {
        draw(stage, {point, 0}, false);
    }

private:
    void draw(const Stage& stage, const geometry::Sphere& ball, bool is_ring) const {
        stage.use(program_);
        program_.set("center", stage.seen(ball.center));
        program_.set("radius", ball.radius / stage.unit());
        program_.set("is_ring", is_ring);
        glBindVertexArray(no_attributes_.name());
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }

    Program program_{"mark"};
    GlVertexArray no_attributes_;
};

}  // namespace carom
