#pragma once

namespace carom {

/// Choices that change the speed of a search and nothing else. The first four are factors on the
/// usual sizes.
struct Tuning {
    double window = 1;
    double margin = 1;
    double cell = 1;
    double halo = 1;
    int tiles = 0;  ///< Along each axis; 0 chooses.
    /// For a run that is watched. Speculation pauses it, so it is used only when the run is behind.
    bool smooth = false;
};

}  // namespace carom
