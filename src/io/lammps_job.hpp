#pragma once

#include "base/text.hpp"
#include "carom/scene.hpp"

namespace carom {

/// A scene as a granular run of LAMMPS, with springs for its hard contacts.
struct LammpsJob {
    std::string script;
    Snapshot start;  ///< For the data file. Its types are those of the script.
    Notes notes;     ///< What differs from the scene.
};

/// Throws `KeyError` for what a job cannot carry.
void refuse_what_lammps_lacks(const Scene& scene);

[[nodiscard]] LammpsJob lammps_job(Snapshot start, double duration);

}  // namespace carom
