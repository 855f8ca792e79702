#pragma once

#include "cli/batch.hpp"

namespace carom::cli {

/// The moments that `render` shows: those of a run, or the frames of a particle file. A picture
/// shows only the last, and has earlier ones only to draw trails.
class Footage {
public:
    virtual ~Footage() = default;

    /// Its view and gravity, and the box that the camera frames.
    [[nodiscard]] virtual const Scene& scene() const = 0;
    /// At least 1.
    [[nodiscard]] virtual std::size_t moments() const = 0;
    /// Moments are asked for in order, from 0.
    [[nodiscard]] virtual Snapshot at(std::size_t moment) = 0;
};

/// `fps` is that of a film; a picture has none.
[[nodiscard]] std::unique_ptr<Footage> open_footage(const RenderArguments& arguments,
                                                    std::optional<int> fps);

}  // namespace carom::cli
