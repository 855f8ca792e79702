#include "viewer/state/scene_editor.hpp"

#include "frames/set_up.hpp"
#include "model/roster.hpp"
#include "model/space.hpp"
#include "model/stretch.hpp"
#include "model/validate.hpp"

namespace carom {
namespace {

/// The packing that a scene without an import has on average, without drawing its radii.
double expected_packing(const Scene& scene) {
    const int dimensions = scene.physics.dimensions;
    double volume = 0;
    for (const Sphere& sphere : scene.spheres) volume += ball_volume(sphere.radius, dimensions);
    for (const Fill& fill : scene.fills) {
        // Simpson's rule is exact for a cubic.
        const auto [least, greatest] = fill.radius;
        volume += static_cast<double>(fill.count) / 6 *
                  (ball_volume(least, dimensions) + ball_volume(greatest, dimensions) +
                   4 * ball_volume((least + greatest) / 2, dimensions));
    }
    return volume / Space(scene).volume();
}

double largest_radius(const Scene& scene) {
    double largest = 0;
    for (const Sphere& sphere : scene.spheres) largest = std::max(largest, sphere.radius);
    for (const Fill& fill : scene.fills) largest = std::max(largest, fill.radius.greatest);
    return largest;
}

}  // namespace

void SceneEditor::resize_box(Scene& scene, bool reshaped) {
    Vec3& size = scene.box.size;
    const int dimensions = scene.physics.dimensions;
    if (reshaped && dimensions == 3) stretch(scene, Vec3{1, 1, std::min(size.x, size.y) / size.z});
    if (kept_packing_.value_or(0) == 0)
        kept_packing_ = expected_packing(with_packing_applied(wanted_));
    const double packing = expected_packing(scene);
    if (packing == 0 || *kept_packing_ == 0) return;
    stretch(scene, std::max(length_factor(packing / *kept_packing_, dimensions),
                            4.5 * largest_radius(scene) / Space(scene).narrowest_side()));
}

void SceneEditor::set(const std::string& path, const Value& value) try {
    const KeyRef key = KeyRef::at(path);
    const bool restarts = key.key().traits.effect == Effect::restarts;
    // Stretched positions of an import could not be saved, so there the key stays as it is.
    Scene next = restarts && !wanted_.imported ? with_packing_applied(wanted_) : wanted_;
    if (path == "box.size") {
        next.box.packing.reset();
        next.box.target_size.reset();
    }
    key.set(next, value);

    const bool reshaped = next.physics.dimensions != wanted_.physics.dimensions;
    if (keep_packing && !next.imported && (reshaped || key.key().name == "count")) {
        resize_box(next, reshaped);
    } else if (restarts) {
        kept_packing_.reset();
    }
    for (int axis = 0; next.box.target_size && axis < 3; ++axis) {
        // A side that has become periodic has no piston any more.
        if (next.box.periodic[axis]) (*next.box.target_size)[axis] = next.box.size[axis];
    }
    validate(next);
    if (key.key().name == "temperature" && key.section().name != "box" &&
        key.get(wanted_) == value) {
        repeat_ = SetKey{path, value};
    }
    wanted_ = std::move(next);
    complaint_.reset();
    if (key.section().name == "view") return;
    last_edited_ = path;
    last_edit_ = ++revision_;
} catch (const KeyError& error) {
    complain(path, error.what());
}

bool SceneEditor::arrange(const std::function<void(Scene&)>& change) try {
    Scene next = with_packing_applied(wanted_);
    change(next);
    if (wanted_.imported && wanted_.box.packing) {
        // Stretched positions of an import could not be saved, so the packing stays.
        Scene placed = std::exchange(next, wanted_);
        stretch(placed, next.box.size.x / placed.box.size.x);
        next.obstacles = std::move(placed.obstacles);
        next.sensors = std::move(placed.sensors);
    }
    validate(next);
    wanted_ = std::move(next);
    complaint_.reset();
    last_edited_.clear();
    last_edit_ = ++revision_;
    return true;
} catch (const KeyError& error) {
    complain("", error.what());
    return false;
}

void SceneEditor::accept(const Scene& scene) {
    running_ = scene;
    keep_set_up(scene, wanted_);
}

void SceneEditor::adopt(const Scene& scene) {
    const View view = wanted_.view;
    wanted_ = running_ = scene;
    wanted_.view = view;
    last_edit_ = 0;
    repeat_.reset();
    complaint_.reset();
    kept_packing_.reset();
}

void SceneEditor::refuse(std::uint64_t revision, const std::string& message) {
    if (revision != revision_) return;  // A later edit will get its own result.
    running_.view = wanted_.view;
    wanted_ = running_;
    complain(last_edited_, message);
}

}  // namespace carom
