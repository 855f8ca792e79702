#include "io/trajectory.hpp"

#include "io/meshes.hpp"
#include "model/rules.hpp"
#include "model/validate.hpp"

namespace carom {
namespace {

void drop_unknown_color(Scene& scene) {
    const std::string& color = scene.view.color;
    const auto& columns = scene.imported->columns;
    if (columns && std::ranges::count(*columns, color, &Column::name) > 0) return;
    if (std::ranges::count(color_quantities, color) == 0) scene.view.color = View{}.color;
}

}  // namespace

Trajectory::Trajectory(LoadedScene recipe, ReadProgress progress)
    : recipe_(std::move(recipe)), file_(file_of(*recipe_.scene.imported, std::move(progress))) {
    notes_.add_all(std::exchange(recipe_.notes, {}));
}

Notes Trajectory::take_notes() {
    notes_.add_all(file_.take_notes());
    return notes_.take();
}

Snapshot Trajectory::snapshot(std::size_t frame) try {
    LoadedScene loaded = recipe_;
    Snapshot shown = show_frame(loaded, file_, frame, survey_);
    read_meshes(shown.obstacles, shown_obstacles_);
    shown_obstacles_ = shown.obstacles;
    shown_import_ = std::move(loaded.scene.imported);
    // Later frames may lack the column that colours them, but bring fixtures of their own.
    if (!validated_) {
        validate(scene_keeping_color(shown).scene);
    } else if (!shown.materials.empty() || !shown.obstacles.empty() || !shown.sensors.empty()) {
        validate(scene_around(shown).scene);
    }
    validated_ = true;
    notes_.add_all(std::move(loaded.notes));
    return shown;
} catch (const KeyError& error) {
    throw recipe_.located(error);
}

LoadedScene Trajectory::scene_keeping_color(const Snapshot& snapshot) const {
    LoadedScene loaded = recipe_;
    Scene& scene = loaded.scene;
    if (snapshot.has_time) scene.time = snapshot.time;
    scene = Rules::of(snapshot).in(std::move(scene));
    if (shown_import_) scene.imported = shown_import_;
    scene.imported->particles = std::make_shared<std::vector<Particle>>();
    std::vector<Column> names;
    if (snapshot.columns) {
        for (const Column& column : *snapshot.columns) names.push_back({column.name});
    }
    scene.imported->columns = std::make_shared<std::vector<Column>>(std::move(names));
    return loaded;
}

LoadedScene Trajectory::scene_around(const Snapshot& snapshot) const {
    LoadedScene loaded = scene_keeping_color(snapshot);
    drop_unknown_color(loaded.scene);
    return loaded;
}

LoadedScene Trajectory::scene(std::size_t frame) try {
    LoadedScene loaded = recipe_;
    loaded.scene.imported->frame = static_cast<std::int64_t>(frame);
    import_frame(loaded, file_, frame, survey_, false);
    read_meshes(loaded.scene.obstacles, shown_obstacles_);
    if (validated_) drop_unknown_color(loaded.scene);
    validate(loaded.scene);
    return loaded;
} catch (const KeyError& error) {
    throw recipe_.located(error);
}

void Trajectory::set_radius(std::optional<double> radius) {
    KeyRef::at("import.radius").set(recipe_.scene, radius ? Value{*radius} : Value{});
    recipe_.origins.erase("import.radius");
    if (radius) recipe_.origins["import.radius"] = recipe_.name;
}

std::unique_ptr<Trajectory> open_trajectory(const std::filesystem::path& source,
                                            const LoadOptions& options) {
    if (!is_particle_file(source)) return nullptr;
    LoadedScene recipe = load_recipe(source, options);
    const Scene& scene = recipe.scene;
    if (!scene.fills.empty() || !scene.spheres.empty() || scene.box.packing ||
        scene.imported->temperature) {
        return nullptr;
    }
    return std::make_unique<Trajectory>(std::move(recipe), options.progress);
}

}  // namespace carom
