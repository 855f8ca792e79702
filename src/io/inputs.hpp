#pragma once

#include <set>

#include "io/loaded_scene.hpp"

namespace carom {

/// The files that a scene was read from, which no output may destroy.
class Inputs {
public:
    /// `source` is the SCENE that was opened.
    Inputs(std::filesystem::path source, const Scene& scene);

    /// Throws if `output` is one of them.
    void protect_from(const std::filesystem::path& output) const;
    /// The same for an output that gets the spheres, but it may replace a saved state or a particle
    /// file of one frame that is itself the SCENE. Returns whether it does, and so continues that
    /// state in place.
    bool check_state(const std::filesystem::path& output) const;

private:
    void protect_meshes_from(const std::filesystem::path& output) const;

    std::filesystem::path source_;
    std::optional<Import> import_;
    std::filesystem::path contacts_;
    std::set<std::filesystem::path> meshes_;
};

}  // namespace carom
