#include "render/wall_pass.hpp"

namespace carom {

void WallPass::draw(const DrawContext& context) const {
    context.use(program_);
    glBindVertexArray(no_attributes_.name());
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_table = axis == context.box.dimensions;
        if (context.box.dimensions == 2 ? !is_table : !context.box.has_walls(axis)) continue;
        const Vec3 side_a = context.edges[(axis + 1) % 3] / context.unit();
        const Vec3 side_b = context.edges[(axis + 2) % 3] / context.unit();
        Vec3 normal = normalize(cross(side_a, side_b));
        if (dot(normal, context.edges[axis]) < 0) normal = -normal;
        for (const double side : {0, 1}) {
            const Vec3 corner = context.corner + side * context.edges[axis];
            const Vec3 inward = context.lens.rotation * normal * (1 - 2 * side);
            const Vec3 sight = context.perspective() ? context.seen(corner) : Vec3{0, 0, -1};
            if (!(dot(inward, sight) < 0)) continue;
            program_.set("corner", context.placed(corner));
            program_.set("side_a", side_a);
            program_.set("side_b", side_b);
            program_.set("color", context.palette.wall + 0.024 * inward.y - 0.012 * inward.x);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }
}

}  // namespace carom
