#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "geometry/form.hpp"
#include "io/gzip_packer.hpp"
#include "io/mesh_file.hpp"
#include "io/scene_reader.hpp"
#include "io/trajectory.hpp"
#include "model/validate.hpp"

// Any bytes must give sound spheres or an `Error`. Formats are told by content, so the seeds decide
// which parser is worked.

namespace carom {
namespace {

void check(const Snapshot& snapshot, std::size_t count) {
    bool is_sound = snapshot.spheres.size() == count && std::isfinite(snapshot.time) &&
                    std::isfinite(dot(snapshot.box.size, snapshot.box.origin));
    for (const Particle& sphere : snapshot.spheres) {
        is_sound = is_sound && sphere.radius > 0 && sphere.mass > 0 &&
                   std::isfinite(length(sphere.position + sphere.velocity + sphere.spin));
    }
    if (snapshot.columns) {
        for (const Column& column : *snapshot.columns)
            is_sound = is_sound && column.values.size() == count;
    }
    if (!is_sound) std::abort();
}

const std::filesystem::path file =
    std::filesystem::temp_directory_path() / ("carom-fuzz-" + std::to_string(getpid()));

/// It gets the checksum that fits, or no change would ever reach the parser.
void read_carom(std::string_view bytes) {
    std::string sealed(bytes.substr(0, bytes.size() - 4));
    const std::uint32_t checksum = checksum_of(sealed);
    for (unsigned shift = 0; shift < 32; shift += 8) sealed += static_cast<char>(checksum >> shift);
    std::ofstream(file, std::ios::binary) << sealed;
    const Import spheres = *load(file).scene.imported;
    check({.spheres = *spheres.particles, .columns = spheres.columns}, spheres.particles->size());
}

void read_particles(std::string_view bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    const auto trajectory = open_trajectory(file);
    for (std::size_t frame = 0; frame < 4 && trajectory->file().has_frame(frame); ++frame)
        check(trajectory->snapshot(frame), trajectory->file().spheres_in(frame));
    (void)trajectory->scene(trajectory->find(-1));
}

/// A mesh is told by its name. What is read must also make a sound index.
void read_mesh_as(const char* extension, std::string_view bytes) {
    const std::filesystem::path named = file.string() + extension;
    std::ofstream(named, std::ios::binary) << bytes;
    const geometry::Mesh mesh{geometry::index_of(read_mesh(named)), 1, true};
    const auto [distance, normal] = signed_clearance(mesh, Vec3{0.3}, HUGE_VAL);
    if (!std::isfinite(distance) || !(std::abs(length(normal) - 1) < 1e-6)) std::abort();
}

void read_scene(std::string_view bytes) {
    const std::size_t first_end = std::min(bytes.find('\n'), bytes.size());
    LoadedScene loaded = parse_scene(bytes.substr(first_end), "scene");
    apply_setting(loaded, bytes.substr(0, first_end));
    validate(loaded.scene);
}

}  // namespace
}  // namespace carom

/// A scene's first line is a setting, marked as on the command line. A mesh's is its extension.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    constexpr std::string_view mark = "--set ";
    const std::string_view bytes(data, size);
    try {
        if (bytes.starts_with(mark)) {
            carom::read_scene(bytes.substr(mark.size()));
        } else if (bytes.starts_with("\211CAROM\r\n")) {
            carom::read_carom(bytes);
        } else if (bytes.starts_with(".stl\n") || bytes.starts_with(".obj\n")) {
            carom::read_mesh_as(bytes[1] == 's' ? ".stl" : ".obj", bytes.substr(5));
        } else {
            carom::read_particles(bytes);
        }
    } catch (const carom::Error&) {
        // A refusal is a right answer.
    }
    for (const char* extension : {"", ".stl", ".obj"})
        std::filesystem::remove(carom::file.string() + extension);
    return 0;
}
