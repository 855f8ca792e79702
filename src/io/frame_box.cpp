#include "io/frame_box.hpp"

namespace carom {
namespace {

Vec3 sides_of(const Mat3& edges) {
    if (is_tilted(edges)) return {length(edges[0]), length(edges[1]), length(edges[2])};
    return {edges[0].x, edges[1].y, edges[2].z};
}

}  // namespace

Mat3 edges_of(const Box& box) {
    return {box.size.x, 0, 0, 0, box.size.y, 0, 0, 0, box.size.z};
}

Mat3 edges_of(const Snapshot& snapshot) {
    return snapshot.tilted_box.value_or(edges_of(snapshot.box));
}

glm::bvec3 missing_sides(const ParticleFrame& frame) {
    return lessThan(sides_of(frame.lattice.value_or(Mat3{0})), Vec3{least_magnitude});
}

Box box_of(const ParticleFrame& frame, const LoadedScene& recipe) {
    Box box = recipe.scene.box;
    if (!frame.lattice) return box;
    const glm::bvec3 missing = missing_sides(frame);
    if (!recipe.was_given("box.size")) box.size = mix(sides_of(*frame.lattice), Vec3{1}, missing);
    if (!recipe.was_given("box.periodic"))
        box.periodic = frame.periodic.value_or(glm::bvec3{true}) && not_(missing);
    if (!recipe.was_given("box.origin")) box.origin = frame.origin.value_or(Vec3{0});
    return box;
}

}  // namespace carom
