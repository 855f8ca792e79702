#pragma once

#include "io/formats/table_layout.hpp"
#include "io/formats/table_sample.hpp"

// What the tables of Yade and of carom state about themselves.

namespace carom {

/// The columns that a line such as "#format id_x_y_z_r" names, or that "##PERIODIC::" implies, for
/// rows of `width` cells.
[[nodiscard]] std::optional<Cells> yade_names(std::span<const LeadingLine> comments,
                                              std::size_t width);
/// The sides in a line such as "##PERIODIC:: 1 1 1". `reader` serves to place errors.
[[nodiscard]] std::optional<Vec3> yade_period(std::span<const LeadingLine> comments,
                                              LineReader& reader);

/// The columns that a table of carom's has beside its marks: the box's origin and size, and the
/// image flags.
inline constexpr auto box_columns = std::to_array<std::string_view>(
    {"box_origin_x", "box_origin_y", "box_origin_z", "box_size_x", "box_size_y", "box_size_z"});
inline constexpr auto image_columns = std::to_array<std::string_view>({"ix", "iy", "iz"});

/// Takes the marks from among a header's `names`, and gives the columns beside them their meaning.
void take_marks(const Cells& names, TableLayout& layout);

}  // namespace carom
