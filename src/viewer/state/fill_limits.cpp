#include "viewer/state/fill_limits.hpp"

#include "model/schema.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

double solid_volume(const Fill& fill, int dimensions) {
    // Simpson's rule is exact for a cubic.
    const auto [least, greatest] = fill.radius;
    return static_cast<double>(fill.count) / 6 *
           (ball_volume(least, dimensions) + ball_volume(greatest, dimensions) +
            4 * ball_volume((least + greatest) / 2, dimensions));
}

/// A scene's fills in its box, of which a trial changes one thing.
class FillTrial {
public:
    explicit FillTrial(const Scene& scene)
        : fills(scene.fills), space_(scene), has_obstacles_(!scene.obstacles.empty()) {
        for (const Sphere& sphere : scene.spheres)
            listed_ += ball_volume(sphere.radius, space_.dimensions);
        if (scene.box.packing && !scene.imported)
            scale = length_factor(expected_packing(scene) / *scene.box.packing, space_.dimensions);
    }

    [[nodiscard]] bool fits() const {
        return std::ranges::all_of(fills, [&](const Fill& fill) { return has_room(fill); });
    }

    std::vector<Fill> fills;
    double scale = 1;  ///< Of the box, and all places in it.

private:
    [[nodiscard]] Region region_of(const Fill& fill) const {
        const Region whole{space_.low, space_.high()};
        const Region own = fill.region.value_or(whole);
        return {max(own.low, whole.low), min(own.high, whole.high)};
    }

    [[nodiscard]] double share_within(const Fill& other, const Region& region) const {
        const Region own = region_of(other);
        const Vec3 common = min(own.high, region.high) - max(own.low, region.low);
        double share = 1;
        for (int axis = 0; axis < space_.dimensions; ++axis)
            share *= std::max(0.0, common[axis]) / (own.high[axis] - own.low[axis]);
        return share;
    }

    [[nodiscard]] double easy_packing(const Fill& fill) const {
        const bool is_flat = space_.dimensions == 2;
        if (has_obstacles_) return is_flat ? 0.45 : 0.3;
        if (fill.arrangement == Arrangement::random) return is_flat ? 0.68 : 0.52;
        const bool is_bulk_cube = all(space_.periodic) && !fill.region && fills.size() == 1 &&
                                  listed_ == 0 && space_.size == Vec3{space_.size.x};
        if (!is_bulk_cube) return is_flat ? 0.5 : 0.3;
        // Its lattice has whole cells of four.
        const auto count = static_cast<double>(fill.count);
        return 0.72 * count / (4 * std::pow(std::ceil(std::cbrt(count / 4) - 1e-9), 3));
    }

    [[nodiscard]] bool has_room(const Fill& fill) const {
        if (fill.count == 0) return true;
        const Region region = region_of(fill);
        const double radius = fill.radius.greatest;
        double room = 1;
        for (int axis = 0; axis < space_.dimensions; ++axis) {
            const double side = scale * (region.high[axis] - region.low[axis]);
            const bool wraps = space_.periodic[axis] && !fill.region;
            if (side < (space_.periodic[axis] ? 4.5 : 2.5) * radius) return false;
            room *= wraps ? side : side - radius;
        }
        double solid = listed_;
        for (const Fill& other : fills)
            solid += solid_volume(other, space_.dimensions) * share_within(other, region);
        return solid <= easy_packing(fill) * room;
    }

    Space space_;
    bool has_obstacles_;
    double listed_ = 0;
};

/// From `least` up to `greatest`, the last value for which `fits` holds; or else `least`.
template <class Fits>
double last_that_fits(double least, double greatest, Fits fits) {
    for (int halving = 0; halving < 24; ++halving) {
        const double middle = std::sqrt(least * greatest);
        (fits(middle) ? least : greatest) = middle;
    }
    return least;
}

}  // namespace

double expected_packing(const Scene& scene) {
    const int dimensions = scene.physics.dimensions;
    double volume = 0;
    for (const Sphere& sphere : scene.spheres) volume += ball_volume(sphere.radius, dimensions);
    for (const Fill& fill : scene.fills) volume += solid_volume(fill, dimensions);
    return volume / Space(scene).volume();
}

double most_that_fit(const Scene& scene, std::size_t fill) {
    FillTrial trial(scene);
    const auto present = static_cast<double>(std::max<std::int64_t>(1, trial.fills[fill].count));
    return std::floor(last_that_fits(present, most_spheres, [&](double count) {
        trial.fills[fill].count = static_cast<std::int64_t>(count);
        return trial.fits();
    }));
}

double largest_radius_that_fits(const Scene& scene, std::size_t fill) {
    FillTrial trial(scene);
    const RadiusRange present = trial.fills[fill].radius;
    return present.greatest * last_that_fits(1, 1e4, [&](double factor) {
               trial.fills[fill].radius = {present.least * factor, present.greatest * factor};
               return trial.fits();
           });
}

double densest_packing_that_fits(const Scene& scene) {
    const double unscaled = expected_packing(scene);
    const double present = scene.box.packing.value_or(unscaled);
    // Spheres that are listed one by one would be pushed into each other.
    if (!scene.spheres.empty() || unscaled == 0) return present;
    FillTrial trial(scene);
    return last_that_fits(present, std::max(present, 1.0), [&](double packing) {
        trial.scale = length_factor(unscaled / packing, scene.physics.dimensions);
        return trial.fits();
    });
}

}  // namespace carom
