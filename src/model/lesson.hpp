#pragma once

#include "model/schema.hpp"

// What `view.controls`, `view.readouts` and `view.units` may hold.

namespace carom {

/// The keys of the summary that the window can show, and two sums of its own.
inline constexpr auto readout_keys = std::to_array<std::string_view>({
    // clang-format off
    "time", "spheres", "volume", "temperature", "pressure", "compressibility", "momentum", "energy",
    "kinetic_energy", "potential_energy", "dissipated_energy", "added_energy", "energy_error",
    "impacts", "collisions", "wall_collisions", "wall_pressure", "mean_temperature", "packing",
    "free_volume", "msd", "inserted", "removed", "sensors", "forces", "solver",
    // clang-format on
});

inline constexpr auto unit_keys = std::to_array<std::string_view>({"length", "mass", "time"});

/// Two entries of `view.controls` are no keys: they open an inlet and an outlet of these names.
[[nodiscard]] inline bool is_valve(std::string_view control) {
    return control == "pump" || control == "vent";
}

/// Any other entry: a key, or one part of a vector, as in "sphere.0.velocity.x".
struct Control {
    KeyRef key;
    std::optional<int> axis;

    /// With the entry's index in place of its name.
    [[nodiscard]] std::string path() const;
};

/// Nothing if the scene lacks that entry, as it may once the entry has been deleted.
[[nodiscard]] std::optional<Control> find_control(std::string_view path, const Scene& scene);

/// Throws `KeyError` for a control, a readout or a unit that no scene could have.
void validate_lesson(const View& view);

}  // namespace carom
