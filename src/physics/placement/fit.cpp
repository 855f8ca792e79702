#include "physics/placement/fit.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "model/groups.hpp"
#include "model/totals.hpp"

namespace carom {
namespace {

/// Doubles keep contacts exact only while coordinates are within this many radii of 0.
constexpr double farthest_in_radii = 1e11;

double densest(Arrangement arrangement, int dimensions) {
    if (arrangement == Arrangement::random) return dimensions == 3 ? 0.60 : 0.75;
    return std::numbers::pi / std::sqrt(dimensions == 3 ? 18 : 12);
}

/// The factor on radii that brings a packing down to one that fits with ease.
double shrinkage(const Scene& scene, double packing) {
    const double easy = sphere_count(scene) < 100 ? 0.2 : 0.4;
    return length_factor(std::min(easy / packing, 0.5), scene.physics.dimensions);
}

std::string larger_box(const Scene& scene, double shrinkage) {
    const Vec3 size = scene.box.size / shrinkage;
    return fmt::format("box.size = [{:.3g}, {:.3g}, {:.3g}]", size.x, size.y,
                       scene.physics.dimensions == 3 ? size.z : scene.box.size.z);
}

}  // namespace

void check_sizes(const Space& box, std::span<const Particle> spheres) {
    if (spheres.empty()) return;
    const auto [smallest, largest] = std::ranges::minmax_element(spheres, {}, &Particle::radius);
    for (int axis = 0; axis < box.dimensions; ++axis) {
        const double needed = (box.periodic[axis] ? 4 : 2) * largest->radius;
        if (box.size[axis] >= needed) continue;
        throw KeyError("box.size",
                       tr("the box is {:g} wide along {}, and {}; make it at least {:g}, "
                          "or the spheres smaller",
                          box.size[axis], "xyz"[axis],
                          box.periodic[axis] ? tr("a periodic side needs two diameters")
                                             : tr("the largest sphere does not fit"),
                          needed));
    }
    const double farthest = box.farthest_coordinate();
    if (farthest > farthest_in_radii * smallest->radius) {
        throw KeyError("box.size",
                       tr("a radius of {:g} is lost in rounding at coordinates of {:g}; "
                          "keep the box within {:g} radii of 0",
                          smallest->radius, farthest, farthest_in_radii));
    }
}

void flatten(Particle& sphere, const Space& box) {
    sphere.position.z = box.center().z;
    sphere.velocity.z = sphere.spin.x = sphere.spin.y = 0;
}

void check_target_size(const Snapshot& state) {
    if (!state.box.target_size || state.spheres.empty()) return;
    const double diameter = 2 * std::ranges::max(state.spheres, {}, &Particle::radius).radius;
    for (int axis = 0; axis < state.physics.dimensions; ++axis) {
        const double target = (*state.box.target_size)[axis];
        if (target >= diameter) continue;
        throw KeyError("box.target_size", tr("the walls cannot close to {:g} along {}; "
                                             "leave at least the largest diameter, {:g}",
                                             target, "xyz"[axis], diameter));
    }
}

void check_region_width(const std::string& path, Vec3 widths, int dimensions, double diameter,
                        double rounding) {
    for (int axis = 0; axis < dimensions; ++axis) {
        if (widths[axis] >= diameter * (1 - rounding)) continue;
        throw KeyError(path, tr("{} is {:g} wide along {}; make it at least a diameter, {:g}", path,
                                widths[axis], "xyz"[axis], diameter));
    }
}

void check_fill(const Scene& scene, std::size_t index, std::span<const Particle> spheres,
                const Space& confines) {
    check_region_width(fmt::format("fill.{}.region", index), confines.size, confines.dimensions,
                       2 * std::ranges::max(spheres, {}, &Particle::radius).radius);
    const double packing = packing_of(spheres, confines);
    const double limit = densest(scene.fills[index].arrangement, confines.dimensions);
    if (spheres.size() > 1 && packing > limit + 1e-9)
        throw fill_does_not_fit(scene, index, packing);
}

KeyError fill_does_not_fit(const Scene& scene, std::size_t index, double packing) {
    const Fill& fill = scene.fills[index];
    const int dimensions = scene.physics.dimensions;
    const double limit = densest(fill.arrangement, dimensions);
    const double factor = shrinkage(scene, packing);
    std::string remedy = tr("use fewer, radius = {:.3g} or {}", fill.radius.greatest * factor,
                            fill.region ? tr("a larger region") : larger_box(scene, factor));
    if (scene.box.packing) remedy = tr("lower box.packing");
    std::string cause = tr("a random fill reaches {:.2f}, less between close walls", limit);
    if (fill.arrangement == Arrangement::fcc) {
        cause = tr("a crystal reaches {:.2f}, and only where the count fills whole cells", limit);
    } else if (packing < densest(Arrangement::fcc, dimensions)) {
        remedy = tr("{}, or try arrangement = \"fcc\"", remedy);
    }
    if (!scene.obstacles.empty()) cause = tr("{}, and the obstacles take some of the room", cause);
    return {fmt::format("fill.{}.count", index),
            tr("no room for {} at packing {:.3g}: {}; {}",
               trn("{} sphere", "{} spheres", fill.count), packing, cause, remedy)};
}

KeyError spheres_nearly_fit(const Scene& scene, double packing, double overlap) {
    if (scene.box.packing || overlap <= 0) return spheres_do_not_fit(scene, packing);
    // Doubled, since at a wall only one radius gives way, and rounded up to one digit.
    const double unit = std::pow(10.0, std::floor(std::log10(2 * overlap)));
    const double factor = 1 - std::ceil(2 * overlap / unit) * unit;
    return {scene.imported ? "import.radius_scale" : "box.size",
            tr("the spheres overlap by up to {:.2g} of a diameter, and cannot be moved "
               "apart at packing {:.3g}; use {}",
               overlap, packing,
               scene.imported ? fmt::format("import.radius_scale = {:.12g}",
                                            scene.imported->radius_scale * factor)
                              : tr("radii {:.12g} times as large", factor))};
}

KeyError spheres_do_not_fit(const Scene& scene, double packing) {
    const double factor = shrinkage(scene, packing);
    const std::string smaller = scene.imported ? fmt::format("import.radius_scale = {:.3g}",
                                                             scene.imported->radius_scale * factor)
                                               : tr("radii {:.3g} times as large", factor);
    const std::string remedy = scene.box.packing
                                   ? tr("a lower box.packing")
                                   : tr("{} or {}", smaller, larger_box(scene, factor));
    return {scene.imported ? "import.radius_scale" : "box.size",
            tr("the spheres overlap and cannot be moved apart at packing {:.3g}; use {}", packing,
               remedy)};
}

}  // namespace carom
