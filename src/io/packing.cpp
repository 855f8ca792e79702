#include "io/packing.hpp"

#include <fmt/format.h>

#include "base/archive.hpp"
#include "carom/io.hpp"
#include "io/carom_file.hpp"
#include "io/scene_reader.hpp"
#include "io/scene_writer.hpp"
#include "io/state_writer.hpp"
#include "model/groups.hpp"
#include "model/rules.hpp"

// Packed values are the fields of a .carom file, and a few more under `packed`, so every later
// release reads them too.

namespace carom {
namespace {

/// Stands for a file's name in messages.
constexpr std::string_view packed_name = "the copied state";

/// Meshes' files are named from here, so that they are the same in any working folder.
std::filesystem::path holder() {
    return std::filesystem::path("/") / packed_name;
}

SavedFields fields_of_state(const Snapshot& state, const Scene& recipe, SavedFields more) {
    return carom_fields(scene_text(scene_of_state(state, recipe), holder()), state,
                        std::move(more));
}

Scene scene_named(std::string_view name, SavedFields fields) {
    Scene scene = scene_in(std::move(fields), holder()).scene;
    auto run = std::make_shared<SavedRun>(*scene.saved_run);
    run->scene.imported->file = scene.imported->file = run->file = name;
    scene.saved_run = std::move(run);
    return scene;
}

std::string sealed(const SavedFields& fields) {
    const std::string bytes = to_bytes(fields);
    return to_bytes(checksum_of(bytes), bytes);
}

SavedFields unsealed(std::string_view whole) {
    std::uint32_t checksum = 0;
    std::string bytes;
    from_bytes(whole, checksum, bytes);
    if (checksum != checksum_of(bytes)) throw BadData("its checksum is wrong");
    SavedFields fields;
    from_bytes(bytes, fields);
    return fields;
}

/// What a `.carom` file lacks of a particle file's frame.
struct FrameExtras {
    std::vector<Mat3> tilted_box;  ///< One or none.
    std::vector<double> step;      ///< Likewise.
    double time = 0;
    bool has_time = true;
    bool has_laws = true;

    template <class Visit>
    void fields(Visit& visit) {
        visit("tilted_box", tilted_box);
        visit("step", step);
        visit("time", time);
        visit("has_time", has_time);
        visit("has_laws", has_laws);
    }
};

}  // namespace

Scene continuation_of(const Snapshot& state, const Scene& recipe, SavedFields run) {
    return scene_named(packed_name, fields_of_state(state, recipe, std::move(run)));
}

std::string pack(const Scene& scene) {
    const std::span<const Particle> spheres = imported_particles(scene);
    Snapshot read = Rules::of(scene).in(Snapshot{.time = scene.time,
                                                 .spheres = {spheres.begin(), spheres.end()},
                                                 .contacts = scene.contacts,
                                                 .next_id = scene.next_id});
    read.box.packing.reset();
    // A scene that is still being made may name a shape before it has read the mesh.
    for (Obstacle& obstacle : read.obstacles) {
        if (obstacle.mesh) {
            obstacle.shape = ObstacleShape::mesh;
        } else if (obstacle.shape == ObstacleShape::mesh) {
            obstacle.shape = ObstacleShape::box;
        }
    }
    const SavedRun* run = run_to_continue(scene);
    SavedFields fields = run ? run->fields : SavedFields{};
    Scene recipe = scene;
    if (scene.imported) {
        read.columns = scene.imported->columns;
        fields["packed.file"] = scene.imported->file.string();
        FieldWriter{fields}("packed.radius_is_guessed", scene.imported->radius_is_guessed);
        recipe.imported->file = packed_name;
    }
    fields["packed.recipe"] = scene_text(std::move(recipe), packed_name);
    FieldWriter{fields}("packed.continues", run != nullptr);
    return sealed(fields_of_state(read, scene, std::move(fields)));
}

Scene unpack_scene(std::string_view bytes) try {
    SavedFields fields = unsealed(bytes);
    Scene scene = parse_scene(text_field(fields, "packed.recipe"), std::string(packed_name)).scene;
    const std::string file(text_field(fields, "packed.file"));
    bool continues = false;
    bool radius_is_guessed = false;
    FieldReader{fields}("packed.continues", continues);
    FieldReader{fields}("packed.radius_is_guessed", radius_is_guessed);
    std::erase_if(fields, [](const auto& field) { return field.first.starts_with("packed."); });
    const Scene read = scene_named(file, std::move(fields));
    for (std::size_t i = 0; i < std::min(scene.obstacles.size(), read.obstacles.size()); ++i) {
        scene.obstacles[i].file = read.obstacles[i].file;
        scene.obstacles[i].mesh = read.obstacles[i].mesh;
    }
    scene.contacts = read.contacts;
    if (continues) scene.saved_run = read.saved_run;
    if (!scene.imported) return scene;
    scene.imported->file = file;
    scene.imported->particles = read.imported->particles;
    scene.imported->columns = read.imported->columns;
    scene.imported->radius_is_guessed = radius_is_guessed;
    return scene;
} catch (const BadData& fault) {
    throw damaged_file(packed_name, fault);
}

std::string pack(const Snapshot& snapshot) {
    FrameExtras extras{
        .time = snapshot.time, .has_time = snapshot.has_time, .has_laws = snapshot.has_laws};
    if (snapshot.tilted_box) extras.tilted_box = {*snapshot.tilted_box};
    if (snapshot.step) extras.step = {*snapshot.step};
    SavedFields fields;
    FieldWriter{fields}("packed", extras);
    return sealed(fields_of_state(snapshot, {}, std::move(fields)));
}

Snapshot unpack_snapshot(std::string_view bytes) try {
    SavedFields fields = unsealed(bytes);
    FrameExtras extras;
    FieldReader{fields}("packed", extras);
    const Scene read = scene_named(packed_name, std::move(fields));
    Snapshot snapshot = Rules::of(read).in(Snapshot{.time = extras.time,
                                                    .spheres = *read.imported->particles,
                                                    .columns = read.imported->columns,
                                                    .has_time = extras.has_time,
                                                    .contacts = read.contacts,
                                                    .has_laws = extras.has_laws,
                                                    .next_id = read.next_id});
    if (!extras.tilted_box.empty()) snapshot.tilted_box = extras.tilted_box.front();
    if (!extras.step.empty()) snapshot.step = extras.step.front();
    return snapshot;
} catch (const BadData& fault) {
    throw damaged_file(packed_name, fault);
}

}  // namespace carom
