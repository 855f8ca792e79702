#pragma once

#include <filesystem>
#include <memory>

#include "carom/scene.hpp"
#include "io/safe_file.hpp"

namespace carom {

/// By its name, which ends in .stl or .obj, and perhaps .gz.
[[nodiscard]] bool is_mesh_file(const std::filesystem::path& file);

/// Reads STL, as text or binary, or OBJ. Throws an `Error` that names the file if it cannot be
/// used, or has more than `most_triangles`.
[[nodiscard]] std::shared_ptr<const TriangleMesh> read_mesh(const std::filesystem::path& file);

/// As OBJ, which reads back to the bit.
void write_mesh(const TriangleMesh& mesh, SafeFile& file);

}  // namespace carom
