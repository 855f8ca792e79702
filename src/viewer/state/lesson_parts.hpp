#pragma once

#include "model/lesson.hpp"

namespace carom {

/// The controls that really decide what `control` stands for. Materials and pairs override a law
/// of `[physics]`, so that gives way to those of them that spheres, walls or obstacles have.
[[nodiscard]] std::vector<Control> controls_in_use(const Control& control, const Scene& scene);
/// Whether anything is made of the material with this number, which is 0 for the default.
[[nodiscard]] bool is_in_use(int material, const Scene& scene);

/// Those of `view.controls` that the scene has, or a few that suit it if it names none.
[[nodiscard]] std::vector<std::string> lesson_controls(const Scene& scene);
/// Likewise for `view.readouts`. `spheres` is how many there are now.
[[nodiscard]] std::vector<std::string> lesson_readouts(const Scene& scene, std::size_t spheres);
/// Those of `view.controls` with a name or an index that no entry of their list has. An empty list
/// is no sign of a slip: a saved state has no fills, and a pump that is off has no inlet.
[[nodiscard]] std::vector<std::string> unmatched_controls(const Scene& scene);
/// The plots that mean something for the scene, and the one that is open.
[[nodiscard]] std::vector<Plot> lesson_plots(const Scene& scene, std::size_t spheres);

/// What the window calls the entry that a key belongs to. Empty for a table, or an only fill.
[[nodiscard]] std::string owner_name(const KeyRef& key, const Scene& scene);

}  // namespace carom
