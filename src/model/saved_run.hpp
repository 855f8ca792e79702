#pragma once

#include "base/saved_fields.hpp"
#include "carom/scene.hpp"

namespace carom {

struct SavedRun {
    std::string file;    ///< For messages.
    Scene scene;         ///< As it was read, with the spheres as its import.
    SavedFields fields;  ///< The ledger, the solver's own state, and what `resume` needs.
};

/// The scene's saved run, unless a change to the scene has made it another run.
[[nodiscard]] const SavedRun* run_to_continue(const Scene& scene);

[[nodiscard]] Error damaged_file(std::string_view file, const BadData& fault);

}  // namespace carom
