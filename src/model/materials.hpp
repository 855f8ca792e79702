#pragma once

#include <optional>
#include <span>

#include "carom/scene.hpp"

namespace carom {

inline constexpr std::size_t most_materials = 1000;

/// A material's place in the list, from 1, or 0 for no name. An unknown name throws a `KeyError`
/// that blames `path`.
int material_number(std::span<const Material> materials, const std::optional<std::string>& name,
                    const std::string& path);

[[nodiscard]] inline std::optional<double> density_of(std::span<const Material> materials,
                                                      int number) {
    return number > 0 ? materials[number - 1].density : std::nullopt;
}

/// Red, green and blue, from 0 to 255, of "#rrggbb" or "#rgb".
[[nodiscard]] std::optional<glm::ivec3> parse_color(std::string_view text);

}  // namespace carom
