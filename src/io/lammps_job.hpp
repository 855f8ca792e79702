#pragma once

#include <map>

#include "base/text.hpp"
#include "carom/scene.hpp"

namespace carom {

/// A scene as a granular run of LAMMPS, with springs for its hard contacts.
struct LammpsJob {
    std::string script;
    Snapshot start;  ///< For the data file. Its types are those of the script.
    Notes notes;     ///< What differs from the scene.
    std::map<std::string, std::string> files;  ///< Any more that the script reads, by name.
};

/// Throws `KeyError` for what a job cannot carry.
void refuse_what_lammps_lacks(const Scene& scene);

/// So does this, for what only the shapes and the spheres can tell.
[[nodiscard]] LammpsJob lammps_job(Snapshot start, double duration);

}  // namespace carom
