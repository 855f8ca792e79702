#pragma once

#include "base/text.hpp"
#include "io/formats/fields.hpp"
#include "io/line_reader.hpp"

// The units in the names of a table's columns.

namespace carom {

[[nodiscard]] bool is_length_unit(std::string_view unit);
[[nodiscard]] bool is_time_unit(std::string_view unit);

/// Scales the columns to one unit of length, that of x, and one of time, that of the velocities.
/// Throws where that cannot be done, as between pixels and metres.
void reconcile_units(std::vector<Field>& fields, const LineReader& reader, Notes& notes);

}  // namespace carom
