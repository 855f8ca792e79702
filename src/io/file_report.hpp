#pragma once

#include "io/particle_file.hpp"

namespace carom {

/// What `carom info` says of a file.
struct FileReport {
    std::string format;
    std::vector<std::size_t> spheres;  ///< In each frame.
    std::vector<std::string> columns;  ///< Of any frame.
    std::optional<double> first_time;
    std::optional<double> last_time;
    std::optional<double> first_step;
    std::optional<double> last_step;
    std::vector<std::string> missing;  ///< Radii, masses or velocities, if any frame lacks them.
    // The first frame's box, where it has one.
    std::optional<Mat3> edges;
    std::optional<Vec3> origin;
    std::optional<glm::bvec3> periodic;
};

/// Reads every frame, and so throws for a fault in any.
[[nodiscard]] FileReport report_on(ParticleFile& file, Notes& notes);
[[nodiscard]] FileReport report_on(const Scene& scene);

[[nodiscard]] std::string report_json(const FileReport& report);
[[nodiscard]] std::string report_table(const FileReport& report);

}  // namespace carom
