#include "io/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/carom_file.hpp"
#include "io/companion.hpp"
#include "io/importer.hpp"
#include "io/load.hpp"

namespace carom {
namespace {

[[noreturn]] void refuse_to_replace(const std::filesystem::path& input,
                                    const std::filesystem::path& output, std::string_view loss) {
    throw Error(
        fmt::format("cannot write {}: that would replace the input {}{}; choose another name",
                    output.string(), input.string(), loss));
}

/// Empty unless the source is still a state that has one.
std::filesystem::path contacts_file_of(const std::filesystem::path& source) try {
    if (extension_of(source) != ".toml") return {};
    return load_recipe(source).contacts_file.value_or(CompanionFile{}).file;
} catch (const Error&) {
    return {};
}

/// Whether the keys of a scene file are those of a saved state, and not of a recipe.
bool is_saved_state(const LoadedScene& keys) {
    const Scene& scene = keys.scene;
    // The saver spells out keys that nobody would type, and gives every sphere an id and a mass.
    const auto is_settled = [](const Sphere& sphere) { return sphere.id && sphere.mass; };
    const auto& imported = scene.imported;
    return keys.was_given("seed") && keys.was_given("view.equalize") && scene.fills.empty() &&
           std::ranges::all_of(scene.spheres, is_settled) &&
           (!imported || imported->checksum ||
            is_named_after(keys.name, "spheres", imported->file));
}

}  // namespace

Inputs::Inputs(std::filesystem::path source, const Scene& scene)
    : source_(std::move(source)), import_(scene.imported) {
    if (scene.contacts) contacts_ = contacts_file_of(source_);
    for (const Obstacle& obstacle : scene.obstacles) {
        if (obstacle.file) meshes_.insert(*obstacle.file);
    }
    if (!import_) return;
    import_->particles.reset();
    import_->columns.reset();
}

void Inputs::protect_meshes_from(const std::filesystem::path& output) const {
    for (const std::filesystem::path& mesh : meshes_) {
        if (is_same_file(mesh, output)) refuse_to_replace(mesh, output, ", a mesh");
    }
}

void Inputs::protect_from(const std::filesystem::path& output) const {
    protect_meshes_from(output);
    for (const std::filesystem::path& input : {source_, contacts_}) {
        if (is_same_file(input, output)) refuse_to_replace(input, output, "");
    }
    if (import_ && is_same_file(import_->file, output))
        refuse_to_replace(import_->file, output, "");
}

bool Inputs::check_state(const std::filesystem::path& output) const {
    protect_meshes_from(output);
    if (import_ && is_same_file(import_->file, output)) {
        if (!is_same_file(source_, output))
            refuse_to_replace(import_->file, output, ", which the scene imports");
        if (is_carom_file(output)) return true;
        if (file_of(*import_, {}).has_frame(1))
            refuse_to_replace(import_->file, output, ", and its other frames would be lost");
        return true;
    }
    if (is_same_file(contacts_, output)) refuse_to_replace(contacts_, output, "");
    if (!is_same_file(source_, output)) return false;
    if (extension_of(source_) == ".toml" && !is_saved_state(load_recipe(source_)))
        refuse_to_replace(source_, output, ", a recipe, with a state");
    return true;
}

}  // namespace carom
