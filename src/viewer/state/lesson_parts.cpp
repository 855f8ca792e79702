#include "viewer/state/lesson_parts.hpp"

#include "analysis/time_series.hpp"
#include "base/translation.hpp"
#include "model/groups.hpp"
#include "model/space.hpp"
#include "viewer/state/names.hpp"

namespace carom {
namespace {

/// Whether the spheres are too many to follow one by one, or will be.
bool is_crowd(const Scene& scene, std::size_t spheres) {
    return std::max(spheres, sphere_count(scene)) > most_followed || !scene.inlets.empty();
}

template <class Entries>
bool any_is_of(const Entries& entries, const std::optional<std::string>& material) {
    return std::ranges::any_of(entries, [&](const auto& one) { return one.material == material; });
}

}  // namespace

bool is_in_use(int material, const Scene& scene) {
    // An import's spheres may be too many to look through for each frame.
    if (scene.imported || scene.materials.empty()) return true;
    std::optional<std::string> name;
    if (material > 0) name = scene.materials.at(material - 1).name;
    return any_is_of(scene.spheres, name) || any_is_of(scene.fills, name) ||
           any_is_of(scene.inlets, name) ||
           (name && (any_is_of(scene.obstacles, name) || scene.box.material == name));
}

std::vector<Control> controls_in_use(const Control& control, const Scene& scene) {
    const std::string_view name = control.key.key().name;
    const Section& materials = *find_section("material");
    if (control.key.section().name != "physics" ||
        std::ranges::count(materials.keys, name, &Key::name) == 0)
        return {control};
    std::vector<Control> controls;
    bool is_inherited = is_in_use(0, scene);
    for (std::size_t i = 0; i < scene.materials.size(); ++i) {
        if (!is_in_use(static_cast<int>(i) + 1, scene)) continue;
        const KeyRef own(materials, i, name);
        if (own.get(scene).empty()) {
            is_inherited = true;
        } else {
            controls.push_back({own});
        }
    }
    for (std::size_t i = 0; i < scene.pairs.size(); ++i) {
        const KeyRef own(*find_section("pair"), i, name);
        if (!own.get(scene).empty()) controls.push_back({own});
    }
    if (is_inherited || controls.empty()) controls.push_back(control);
    return controls;
}

std::vector<std::string> lesson_controls(const Scene& scene) {
    if (scene.view.controls) {
        std::vector<std::string> named = *scene.view.controls;
        std::erase_if(named, [&](const std::string& path) {
            return !is_valve(path) && !find_control(path, scene);
        });
        return named;
    }
    std::vector<std::string> usual{"physics.gravity", "physics.restitution", "physics.friction"};
    if (scene.fills.size() == 1) usual.insert(usual.begin(), "fill.0.temperature");
    if (scene.imported) usual.insert(usual.begin(), "import.temperature");
    return usual;
}

std::vector<std::string> lesson_readouts(const Scene& scene, std::size_t spheres) {
    if (scene.view.readouts) return *scene.view.readouts;
    if (!is_crowd(scene, spheres))
        return {"momentum", "energy", "dissipated_energy", "added_energy"};
    return {"spheres",  "energy", "dissipated_energy", "added_energy", "temperature",
            "pressure", "forces"};
}

std::vector<std::string> unmatched_controls(const Scene& scene) {
    std::vector<std::string> paths = scene.view.controls.value_or(std::vector<std::string>{});
    std::erase_if(paths, [&](const std::string& path) {
        const Section* section = find_section(path.substr(0, path.find('.')));
        return !section || section->entries(scene) == 0 || find_control(path, scene);
    });
    return paths;
}

std::vector<Plot> lesson_plots(const Scene& scene, std::size_t spheres) {
    std::vector<Plot> plots{Plot::energy, Plot::momentum, Plot::path};
    if (is_crowd(scene, spheres)) {
        plots.insert(plots.end(), {Plot::temperature, Plot::pressure, Plot::pv, Plot::speeds,
                                   Plot::rdf, Plot::structure_factor, Plot::msd, Plot::density});
        if (Space(scene).wall_area() == 0) std::erase(plots, Plot::pv);
    }
    const bool has_valves =
        scene.view.controls && std::ranges::any_of(*scene.view.controls, is_valve);
    if (has_valves || !scene.sensors.empty() || !scene.inlets.empty() || !scene.outlets.empty())
        plots.push_back(Plot::sensors);
    if (scene.view.plot != Plot::none && std::ranges::count(plots, scene.view.plot) == 0)
        plots.push_back(scene.view.plot);
    return plots;
}

std::string owner_name(const KeyRef& key, const Scene& scene) {
    const Section& section = key.section();
    const std::size_t entry = key.entry();
    if (!section.is_list || (section.name == "fill" && scene.fills.size() == 1)) return {};
    if (section.name == "pair") {
        const auto& [a, b] = scene.pairs[entry].materials;
        return tr("{} with {}", tr_scene(a), tr_scene(b));
    }
    if (section.name == "sphere") {
        const Sphere& sphere = scene.spheres[entry];
        if (sphere.material &&
            std::ranges::count(scene.spheres, sphere.material, &Sphere::material) == 1)
            return tr_scene(*sphere.material);
        return tr("sphere {}", sphere.id.value_or(static_cast<std::int64_t>(entry) + 1));
    }
    for (const std::string_view naming : {"name", "material"}) {
        if (std::ranges::count(section.keys, naming, &Key::name) == 0) continue;
        const Value name = KeyRef(section, entry, naming).get(scene);
        if (name.as<std::string>()) return tr_scene(*name.as<std::string>());
    }
    if (section.name == "fill") return tr("group {}", entry + 1);
    return section.holds_view ? section.path(entry) : entry_label(scene, {section.name, entry});
}

}  // namespace carom
