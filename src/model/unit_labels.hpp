#pragma once

#include <map>
#include <string>

// `view.units` only names the units that a scene's numbers are in. Nothing is ever converted.

namespace carom {

using UnitNames = std::map<std::string, std::string>;

/// The powers of length, mass and time in a quantity.
struct Dimension {
    int length = 0;
    int mass = 0;
    int time = 0;

    bool operator==(const Dimension&) const = default;
};

namespace dimension {

inline constexpr Dimension length{1, 0, 0};
inline constexpr Dimension area{2, 0, 0};
inline constexpr Dimension mass{0, 1, 0};
inline constexpr Dimension time{0, 0, 1};
inline constexpr Dimension rate{0, 0, -1};
inline constexpr Dimension speed{1, 0, -1};
inline constexpr Dimension acceleration{1, 0, -2};
inline constexpr Dimension momentum{1, 1, -1};
inline constexpr Dimension force{1, 1, -2};
/// Temperatures too, as Boltzmann's constant is 1.
inline constexpr Dimension energy{2, 1, -2};

/// In 2D, an area.
[[nodiscard]] constexpr Dimension volume(int dimensions) {
    return {dimensions, 0, 0};
}
[[nodiscard]] constexpr Dimension pressure(int dimensions) {
    return {2 - dimensions, 1, -2};
}

}  // namespace dimension

/// Such as "cm/s", or "J". Empty for a pure number, and where a unit that it needs has no name.
[[nodiscard]] std::string unit_label(Dimension of, const UnitNames& names);

}  // namespace carom
