#include "model/validate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "model/fixtures.hpp"
#include "model/flow.hpp"
#include "model/groups.hpp"
#include "model/key_checks.hpp"
#include "model/lesson.hpp"
#include "model/materials.hpp"
#include "model/motion.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

void validate_entry(const Scene& scene, const Section& section, std::size_t entry) {
    for (const Key& key : section.keys) {
        const KeyRef ref(section, entry, key.name);
        const Value value = ref.get(scene);
        ref.check_range(value);
        if (value.empty() || key.traits.alternative.empty()) continue;
        if (!KeyRef(section, entry, key.traits.alternative).get(scene).empty())
            throw ref.conflict();
    }
}

void validate_fill(const Scene& scene, std::size_t index) {
    const Fill& fill = scene.fills[index];
    check_order(fill.radius, fmt::format("fill.{}.radius", index));
    if (fill.name && &*std::ranges::find(scene.fills, fill.name, &Fill::name) != &fill) {
        throw KeyError(fmt::format("fill.{}.name", index),
                       fmt::format("two fills are named {}; rename one", in_quotes(*fill.name)));
    }
    for (int axis = 0; fill.region && axis < scene.physics.dimensions; ++axis) {
        const double low = std::max(fill.region->low[axis], scene.box.origin[axis]);
        const double high =
            std::min(fill.region->high[axis], scene.box.origin[axis] + scene.box.size[axis]);
        if (low < high) continue;
        const std::string path = fmt::format("fill.{}.region", index);
        throw KeyError(path, fmt::format("{} holds nothing of the box along {}; give its low "
                                         "corner, then its high corner, inside the box",
                                         path, "xyz"[axis]));
    }
}

void validate_ids(const Scene& scene) {
    std::vector<std::pair<std::int64_t, std::size_t>> ids;
    for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
        if (const auto id = scene.spheres[i].id) ids.emplace_back(*id, i);
    }
    if (ids.empty()) return;
    for (const Particle& particle : imported_particles(scene)) {
        ids.emplace_back(particle.id, scene.spheres.size());
    }
    std::ranges::sort(ids);
    const auto twin = std::ranges::adjacent_find(ids, {}, [](const auto& id) { return id.first; });
    if (twin == ids.end()) return;
    throw KeyError(fmt::format("sphere.{}.id", twin->second),
                   fmt::format("two spheres have the id {}; change or remove one", twin->first));
}

void validate_materials(const Scene& scene) {
    const std::vector<Material>& materials = scene.materials;
    if (materials.size() > most_materials) {
        throw KeyError("material.0", fmt::format("a scene may have up to {} materials; merge some",
                                                 most_materials));
    }
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const std::string name = fmt::format("material.{}.name", i);
        if (materials[i].name.empty()) throw KeyError(name, name + " is empty; give it one");
        if (material_number(materials, materials[i].name, name) != static_cast<int>(i + 1)) {
            throw KeyError(
                name, tr("two materials are named {}; rename one", in_quotes(materials[i].name)));
        }
        if (const auto& color = materials[i].color; color && !parse_color(*color)) {
            const std::string path = fmt::format("material.{}.color", i);
            throw KeyError(
                path, fmt::format("{} must be like \"#d95f02\", not {}", path, in_quotes(*color)));
        }
    }
    material_number(materials, scene.box.material, "box.material");
    for (std::size_t i = 0; i < scene.fills.size(); ++i) {
        material_number(materials, scene.fills[i].material, fmt::format("fill.{}.material", i));
    }
    for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
        material_number(materials, scene.spheres[i].material, fmt::format("sphere.{}.material", i));
    }
    for (std::size_t i = 0; i < scene.pairs.size(); ++i) {
        for (const std::string& name : scene.pairs[i].materials) {
            material_number(materials, name, fmt::format("pair.{}.materials", i));
        }
    }
    for (const Particle& particle : imported_particles(scene)) {
        if (particle.material >= 0 && particle.material <= std::ssize(materials)) continue;
        throw KeyError("import.file",
                       fmt::format("sphere {} has material {}, which the scene lacks; add it",
                                   particle.id, particle.material));
    }
}

void validate_walls(const Scene& scene) {
    const Space space(scene);
    if (scene.box.temperature && space.wall_area() == 0) {
        throw KeyError("box.temperature",
                       tr("box.temperature needs walls, and every side is periodic; remove it, or "
                          "give an axis walls"));
    }
    if (scene.box.pressure && !space.has_walls(0)) {
        throw KeyError(
            "box.pressure",
            "box.pressure moves the high x wall, and x is periodic; remove it, or give x walls");
    }
    for (int axis = 0; scene.box.target_size && axis < space.dimensions; ++axis) {
        if (!space.periodic[axis] || (*scene.box.target_size)[axis] == space.size[axis]) continue;
        throw KeyError("box.target_size",
                       tr("box.target_size differs from box.size along {}, which is "
                          "periodic and has no wall to move; make it {:g} there",
                          "xyz"[axis], space.size[axis]));
    }
}

void validate_color(const Scene& scene) {
    std::vector<std::string_view> names(color_quantities.begin(), color_quantities.end());
    if (scene.imported && scene.imported->columns) {
        for (const Column& column : *scene.imported->columns) names.emplace_back(column.name);
    }
    if (std::ranges::count(names, scene.view.color) > 0) return;
    throw KeyError("view.color",
                   fmt::format("view.color names the unknown quantity {}; {}",
                               in_quotes(scene.view.color), suggestion(scene.view.color, names)));
}

void validate_count(std::size_t count) {
    if (count > most_spheres) {
        throw KeyError("fill.0.count",
                       fmt::format("the scene has {}, and the limit is {}; use fewer",
                                   counted(count, "sphere"), with_commas(most_spheres)));
    }
#ifdef __EMSCRIPTEN__
    // The page's memory ends at 2 GB.
    constexpr std::size_t most_in_a_browser = 1'000'000;
    if (count > most_in_a_browser) {
        throw KeyError("fill.0.count",
                       tr("the scene has {} spheres, and the limit in a browser is {}; use fewer, "
                          "or carom on a desktop",
                          with_commas(count), with_commas(most_in_a_browser)));
    }
#endif
}

void validate_orientations(const Scene& scene) {
    const auto check = [](const std::optional<Quat>& orientation, const std::string& path) {
        if (!orientation || length(*orientation) >= 1e-6) return;
        throw KeyError(path,
                       path + " is not a rotation; give a unit quaternion such as [1, 0, 0, 0]");
    };
    check(scene.view.orientation, "view.orientation");
    check(scene.view.matrix_orientation, "view.matrix_orientation");
    check(scene.view.euler_orientation, "view.euler_orientation");
    for (std::size_t i = 0; i < scene.keyframes.size(); ++i)
        check(scene.keyframes[i].orientation, fmt::format("keyframe.{}.orientation", i));
}

}  // namespace

void validate(const Scene& scene) {
    for (const Section& section : sections()) {
        for (std::size_t entry = 0; entry < section.entries(scene); ++entry) {
            validate_entry(scene, section, entry);
        }
    }
    for (std::size_t i = 0; i < scene.fills.size(); ++i) validate_fill(scene, i);
    validate_ids(scene);
    validate_materials(scene);
    validate_walls(scene);
    validate_fixtures(scene);
    validate_motion(scene);
    validate_flow(scene);
    validate_color(scene);
    validate_lesson(scene.view);
    if (scene.imported && !scene.imported->particles) {
        throw KeyError("import.file", "the import has not been read; open it with load_scene");
    }
    validate_count(sphere_count(scene));
    if (scene.physics.dimensions == 2 && scene.physics.gravity.z != 0) {
        throw KeyError("physics.gravity",
                       tr("physics.gravity points out of the plane of a 2D scene; set its z to 0"));
    }
    validate_orientations(scene);
}

}  // namespace carom
