#include "io/meshes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.hpp"
#include "io/file_names.hpp"
#include "io/mesh_file.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

std::shared_ptr<const TriangleMesh> mesh_for_key(const std::filesystem::path& file,
                                                 const std::string& key) try {
    return read_mesh(file);
} catch (const Error& error) {
    throw KeyError(key, error.what());
}

bool file_holds(const std::filesystem::path& file, const TriangleMesh& mesh) try {
    const auto found = read_mesh(file);
    return found->vertices == mesh.vertices && found->triangles == mesh.triangles;
} catch (const Error&) {
    return false;
}

template <class Visit, class Mesh>
void mesh_fields(Visit& visit, std::size_t number, Mesh& mesh) {
    visit.column(fmt::format("meshes.{}.vertices", number), mesh.vertices);
    visit.column(fmt::format("meshes.{}.triangles", number), mesh.triangles);
}

}  // namespace

void read_meshes(std::span<Obstacle> obstacles, std::span<const Obstacle> known) {
    std::map<std::filesystem::path, std::shared_ptr<const TriangleMesh>> read;
    for (const Obstacle& obstacle : known) {
        if (obstacle.file && obstacle.mesh) read[*obstacle.file] = obstacle.mesh;
    }
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        Obstacle& obstacle = obstacles[i];
        if (obstacle.shape != ObstacleShape::mesh || obstacle.mesh || !obstacle.file ||
            obstacle.file->empty())
            continue;
        const std::filesystem::path file = absolute(*obstacle.file);
        auto& mesh = read[file];
        if (!mesh) mesh = mesh_for_key(*obstacle.file, fmt::format("obstacle.{}.file", i));
        obstacle.file = file;
        obstacle.mesh = mesh;
    }
}

void read_mesh_for(Command& command) {
    auto* set = std::get_if<SetKey>(&command);
    if (!set || set->mesh || !set->path.starts_with("obstacle.") || !set->path.ends_with(".file"))
        return;
    const auto* name = set->value.as<std::string>();
    if (!name || name->empty()) return;
    set->mesh = mesh_for_key(*name, set->path);
    set->value = Value{std::filesystem::absolute(*name).generic_string()};
}

void locate_meshes(std::span<Obstacle> obstacles, const std::filesystem::path& holder) {
    for (Obstacle& obstacle : obstacles) {
        if (obstacle.file) obstacle.file = target_of(holder).parent_path() / *obstacle.file;
    }
}

void name_meshes_from(std::span<Obstacle> obstacles, const std::filesystem::path& holder) {
    for (Obstacle& obstacle : obstacles) {
        if (!obstacle.file) continue;
        obstacle.file = std::filesystem::proximate(absolute(*obstacle.file),
                                                   absolute(target_of(holder)).parent_path());
    }
}

void MeshKeeper::keep(std::span<Obstacle> obstacles, Notes& notes) {
    for (Obstacle& obstacle : obstacles) {
        if (obstacle.shape != ObstacleShape::mesh || !obstacle.mesh) continue;
        std::filesystem::path& file = kept_[obstacle.mesh];
        if (file.empty()) file = file_for(obstacle, notes);
        obstacle.file = file;
    }
}

std::filesystem::path MeshKeeper::file_for(const Obstacle& obstacle, Notes& notes) const {
    if (obstacle.file && file_holds(*obstacle.file, *obstacle.mesh)) return *obstacle.file;
    const std::filesystem::path holder = target_of(holder_);
    for (int number = 1;; ++number) {
        const std::filesystem::path copy =
            holder.parent_path() / fmt::format("{}.mesh{}.obj", as_utf8(holder.stem().string()),
                                               number == 1 ? "" : fmt::format("-{}", number));
        if (file_holds(copy, *obstacle.mesh)) return copy;
        if (is_taken(copy)) continue;
        SafeFile file(copy);
        write_mesh(*obstacle.mesh, file);
        file.commit();
        notes.push_back(fmt::format(
            "{}, so it goes to {}",
            obstacle.file ? fmt::format("{} no longer holds its mesh", obstacle.file->string())
                          : "a mesh has no file",
            copy.filename().string()));
        return copy;
    }
}

void save_meshes(std::span<const Obstacle> obstacles, SavedFields& fields) {
    FieldWriter write(fields);
    std::map<const TriangleMesh*, std::size_t> numbers;
    for (const Obstacle& obstacle : obstacles) {
        if (obstacle.shape != ObstacleShape::mesh) continue;
        const TriangleMesh& mesh = *obstacle.mesh;
        const auto [entry, is_new] = numbers.try_emplace(&mesh, numbers.size());
        const std::size_t number = entry->second;
        write("meshes.of_obstacles", number);
        if (!is_new) continue;
        write(fmt::format("meshes.{}.vertices.count", number), mesh.vertices.size());
        write(fmt::format("meshes.{}.triangles.count", number), mesh.triangles.size());
        mesh_fields(write, number, mesh);
    }
}

void load_meshes(const SavedFields& fields, std::span<Obstacle> obstacles) {
    FieldReader read(fields);
    std::map<std::size_t, std::shared_ptr<TriangleMesh>> meshes;
    for (Obstacle& obstacle : obstacles) {
        if (obstacle.shape != ObstacleShape::mesh) continue;
        std::size_t number = 0;
        read("meshes.of_obstacles", number);
        auto& mesh = meshes[number];
        if (!mesh) {
            mesh = std::make_shared<TriangleMesh>();
            mesh->vertices.resize(read.count(fmt::format("meshes.{}.vertices", number)));
            mesh->triangles.resize(read.count(fmt::format("meshes.{}.triangles", number)));
            mesh_fields(read, number, *mesh);
        }
        if (mesh->triangles.empty()) throw BadData("it lacks a mesh");
        obstacle.mesh = mesh;
    }
}

}  // namespace carom
