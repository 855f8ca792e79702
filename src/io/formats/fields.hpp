#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace carom {

/// What a column means. A vector's three parts follow each other.
enum class Quantity : std::uint8_t {
    // clang-format off
    x, y, z,
    vx, vy, vz,
    momentum_x, momentum_y, momentum_z,
    spin_x, spin_y, spin_z,
    image_x, image_y, image_z,
    origin_x, origin_y, origin_z,  // Of the box, in our own tables.
    size_x, size_y, size_z,
    // clang-format on
    radius,
    diameter,
    mass,
    id,
    material,
    time,
    step,
    type,     ///< A number or a name.
    species,  ///< The same.
    extra,    ///< Kept if it holds only numbers.
    ignored
};

[[nodiscard]] constexpr Quantity along(Quantity first, int axis) {
    return static_cast<Quantity>(static_cast<int>(first) + axis);
}

/// A column of a particle file.
struct Field {
    Quantity quantity = Quantity::extra;
    std::string name;
    double scale = 1;  ///< Brings it into the units of the file's other columns.
};

/// The first column with this meaning.
[[nodiscard]] inline std::optional<std::size_t> find_column(std::span<const Field> fields,
                                                            Quantity quantity) {
    const auto found = std::ranges::find(fields, quantity, &Field::quantity);
    if (found == fields.end()) return std::nullopt;
    return static_cast<std::size_t>(found - fields.begin());
}

[[nodiscard]] inline bool holds(std::span<const Field> fields, Quantity quantity) {
    return find_column(fields, quantity).has_value();
}

inline constexpr std::size_t most_columns = 10'000;

}  // namespace carom
