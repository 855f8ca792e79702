#pragma once

#include <map>
#include <span>

#include "base/saved_fields.hpp"
#include "base/text.hpp"
#include "model/command.hpp"

// How obstacles get their meshes, and how saved files refer to them. In memory, an obstacle's
// `file` is absolute once it has been read. In a saved file it counts from that file's folder.

namespace carom {

/// Reads the meshes that have not been read, but takes those of `known` that have the same file.
/// Throws a `KeyError` that blames `obstacle.K.file`.
void read_meshes(std::span<Obstacle> obstacles, std::span<const Obstacle> known = {});
/// The same for a command that sets an obstacle's file. It then carries the mesh, so that a replay
/// does not depend on the disk.
void read_mesh_for(Command& command);

/// Turns the names that `holder` gave for the meshes into ones that lead there from anywhere.
void locate_meshes(std::span<Obstacle> obstacles, const std::filesystem::path& holder);
/// The reverse, for saving them in `holder`.
void name_meshes_from(std::span<Obstacle> obstacles, const std::filesystem::path& holder);

/// Sees to it that each mesh which a saved file names is on the disk. One that came from a program
/// or a .carom file, or whose file has changed since, gets a copy beside the saved file.
class MeshKeeper {
public:
    explicit MeshKeeper(std::filesystem::path holder) : holder_(std::move(holder)) {}

    void keep(std::span<Obstacle> obstacles, Notes& notes);

private:
    [[nodiscard]] std::filesystem::path file_for(const Obstacle& obstacle, Notes& notes) const;

    std::filesystem::path holder_;
    std::map<std::shared_ptr<const TriangleMesh>, std::filesystem::path> kept_;
};

// The meshes in a .carom file. Loading throws `BadData`.
void save_meshes(std::span<const Obstacle> obstacles, SavedFields& fields);
void load_meshes(const SavedFields& fields, std::span<Obstacle> obstacles);

}  // namespace carom
