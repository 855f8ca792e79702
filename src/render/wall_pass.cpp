#include "render/wall_pass.hpp"

namespace carom {

void WallPass::draw(const Stage& stage) const {
    stage.use(program_);
    glBindVertexArray(no_attributes_.name());
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_table = axis == stage.box.dimensions;
        if (stage.box.dimensions == 2 ? !is_table : !stage.box.has_walls(axis)) continue;
        const Vec3 side_a = stage.edges[(axis + 1) % 3] / stage.unit();
        const Vec3 side_b = stage.edges[(axis + 2) % 3] / stage.unit();
        Vec3 normal = normalize(cross(side_a, side_b));
        if (dot(normal, stage.edges[axis]) < 0) normal = -normal;
        for (const double side : {0, 1}) {
            const Vec3 corner = stage.corner + side * stage.edges[axis];
            const Vec3 inward = stage.lens.rotation * normal * (1 - 2 * side);
            const Vec3 sight = stage.perspective() ? stage.seen(corner) : Vec3{0, 0, -1};
            if (!(dot(inward, sight) < 0)) continue;
            program_.set("corner", stage.placed(corner));
            program_.set("side_a", side_a);
            program_.set("side_b", side_b);
            program_.set("color", stage.palette.wall + 0.024 * inward.y - 0.012 * inward.x);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }
}

}  // namespace carom
