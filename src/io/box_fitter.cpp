#include "io/box_fitter.hpp"

#include <fmt/format.h>

#include "geometry/proximity.hpp"
#include "io/frame_box.hpp"

namespace carom {

BoxFitter::BoxFitter(LoadedScene& loaded, const ParticleFrame& frame, Notes& notes)
    : loaded_(loaded),
      box_(loaded.scene.box),
      frame_(frame),
      notes_(notes),
      is_tilted_(frame.lattice && is_tilted(*frame.lattice)),
      missing_sides_(missing_sides(frame)) {
    box_ = box_of(frame, loaded);
    if (!frame.lattice || !frame.lacks_boundaries || loaded.was_given("box.periodic")) return;
    const glm::bvec3 was = frame.was_periodic;
    notes_.push_back("the file names no boundaries, so the box has walls; " +
                     (any(was)
                          ? fmt::format("set box.periodic=[{},{},{}] for those it was saved with",
                                        was.x, was.y, was.z)
                          : "set box.periodic to change that"));
}

bool BoxFitter::is_whole() const {
    return frame_.lattice && frame_.origin && !any(missing_sides_);
}

bool BoxFitter::is_given() const {
    return loaded_.was_given("box.size") || loaded_.was_given("box.origin");
}

double BoxFitter::largest_diameter() const {
    const Import& import = loaded_.scene.imported.value();
    const double radius = frame_.spheres.empty()
                              ? import.radius.value_or(0.5)
                              : std::ranges::max(frame_.spheres, {}, &Particle::radius).radius;
    return 2 * import.radius_scale * radius;
}

void BoxFitter::center_lattice(const Region& usual) {
    std::string axes;
    for (int axis = 0; axis < 3; ++axis) {
        // LAMMPS lets atoms drift a little beyond a periodic side before it wraps them.
        const double room = box_.size[axis] * (box_.periodic[axis] ? 1.1 : 1);
        const bool misses = usual.low[axis] < 0 || usual.high[axis] > box_.size[axis];
        if (!misses || missing_sides_[axis] || usual.high[axis] - usual.low[axis] > room) continue;
        box_.origin[axis] = (usual.low[axis] + usual.high[axis] - box_.size[axis]) / 2;
        axes += fmt::format(" {}", "xyz"[axis]);
    }
    if (axes.empty()) return;
    notes_.push_back(
        "its Lattice has no Origin and misses the spheres, so the box is centred on them along" +
        axes);
}

void BoxFitter::complete(const Region& centers, const Region& usual) {
    if (!loaded_.was_given("box.origin")) {
        const bool misses =
            any(lessThan(usual.low, Vec3{0})) || any(greaterThan(usual.high, box_.size));
        if (frame_.lattice && !frame_.origin && !is_tilted_) center_lattice(usual);
        if (!frame_.lattice && misses && loaded_.was_given("box.size"))
            box_.origin = (usual.low + usual.high - box_.size) / 2.0;
    }
    if (!any(missing_sides_) || loaded_.was_given("box.size")) return;
    // Far from the origin, rounding must not leave a side of 0.
    const double padding = std::max(1.5 * largest_diameter(),
                                    1e-12 * largest_part(max(abs(centers.low), abs(centers.high))));
    for (int axis = 0; axis < 3; ++axis) {
        if (!missing_sides_[axis]) continue;
        if (!loaded_.was_given("box.origin")) box_.origin[axis] = centers.low[axis] - padding;
        box_.size[axis] = centers.high[axis] + padding - box_.origin[axis];
    }
    // Discs have no use for a depth.
    if (frame_.dimensions == 2 && !missing_sides_.x && !missing_sides_.y) return;
    notes_.push_back(
        fmt::format("{}, so walls stand a diameter clear of its spheres",
                    frame_.lattice ? "its box has a side of 0" : "the file has no box"));
}

void BoxFitter::open_shrink_wrapped_sides() {
    const auto& [below, above] = frame_.shrink_wrapped;
    if (!any(below || above) || frame_.spheres.empty() || is_tilted_ || is_given()) return;
    const Region centers = bounds_of(frame_.spheres, false);
    const double padding = 1.5 * largest_diameter();
    const Space space(loaded_.scene);
    for (int axis = 0; axis < 3; ++axis) {
        if (!space.has_walls(axis) || !(below[axis] || above[axis])) continue;
        double high = space.high()[axis];
        if (above[axis]) high = std::max(high, centers.high[axis] + padding);
        if (below[axis]) box_.origin[axis] = std::min(space.low[axis], centers.low[axis] - padding);
        box_.size[axis] = high - box_.origin[axis];
        notes_.push_back(
            fmt::format("its box is shrink-wrapped along {}, so a wall stands a diameter clear of "
                        "the spheres there; set box.size and box.origin to change that",
                        "xyz"[axis]));
    }
}

void BoxFitter::move_walls_out(const Region& centers) {
    if (!frame_.lattice || is_given()) return;
    const Space space(loaded_.scene);
    // The walls of a shaken box are not where its bounds say.
    if (box_.shake) return;
    const double radius = largest_diameter() / 2;
    // A bound that runs through a centre was no wall. Where boundaries are unknown it may be a
    // periodic side, which must keep its length.
    const bool may_be_periodic = frame_.lacks_boundaries && !loaded_.was_given("box.periodic");
    const double smallest = loaded_.scene.imported->radius_scale *
                            std::ranges::min(frame_.spheres, {}, &Particle::radius).radius;
    const double margin = may_be_periodic ? 0 : 0.1 * smallest;
    for (int axis = 0; axis < 3; ++axis) {
        const bool below = centers.low[axis] < space.low[axis] + margin;
        const bool above = centers.high[axis] > space.high()[axis] - margin;
        if (!space.has_walls(axis) || !(below || above)) continue;
        const double high = above ? centers.high[axis] + radius : space.high()[axis];
        if (below) box_.origin[axis] = centers.low[axis] - radius;
        box_.size[axis] = high - box_.origin[axis];
        notes_.push_back(fmt::format(
            "spheres lie in or beyond its walls along {}, which moved out to {:g} and {:g}",
            "xyz"[axis], box_.origin[axis], high));
    }
}

}  // namespace carom
