#pragma once

#include <string_view>

#include "io/formats/row_reader.hpp"
#include "io/line_reader.hpp"
#include "io/particle_frame.hpp"

namespace carom {

/// The key of the second line that holds our marks.
inline constexpr std::string_view marks_key = "Laws";
/// One of OVITO's names for the type.
inline constexpr std::string_view leading_type_property = "atom_types";

/// Whether the second line of a frame gives a box or columns, and is no mere comment.
[[nodiscard]] bool is_extended_xyz(std::string_view line);

/// Reads the second line of an XYZ frame into `frame`, and returns the columns that `Properties`
/// declares: none in plain XYZ. `reader` serves to place errors.
[[nodiscard]] RowLayout parse_xyz_header(std::string_view line, const LineReader& reader,
                                         ParticleFrame& frame);

/// Whether a property of this name means something to the physics.
[[nodiscard]] bool is_known_property(std::string_view name);

}  // namespace carom
