#pragma once

#include "base/text.hpp"
#include "io/formats/cells.hpp"
#include "io/formats/fields.hpp"
#include "io/line_reader.hpp"

// What the values in a table's first rows show, where its header does not say.

namespace carom {

using Cells = std::vector<std::string>;
using SampledRows = std::span<const Cells>;

/// Without the empty cells at the end.
[[nodiscard]] Cells cells_of(std::string_view line, char separator);
/// With either decimal mark.
[[nodiscard]] std::optional<double> any_number(std::string_view cell);
/// Whether a row without numbers stands for some, and so is no row of units.
[[nodiscard]] bool has_missing_values(const Cells& cells);

/// Whether a cell starts as a number does. The unit 1/s does not.
[[nodiscard]] bool starts_like_number(std::string_view cell);
/// Whether a line that starts as a comment does has the cells of a row all the same.
[[nodiscard]] bool is_shaped_like_row(std::string_view line, char separator,
                                      std::span<const Field> fields);

/// Such as "id x y z radius", or nothing if the rows leave that open. An id or a species may come
/// first; the rest are x y z, then vx vy vz, radius and mass.
[[nodiscard]] std::optional<std::string> likely_names(SampledRows rows);
[[nodiscard]] Dialect likely_dialect(SampledRows rows, char separator);

/// Makes an extra of a time that is none: T may be a temperature. A time falls only where a
/// sphere's path ends and another's begins. Returns false if later rows could still cast doubt.
[[nodiscard]] bool check_clock(std::vector<Field>& fields, SampledRows rows,
                               const LineReader& reader, Notes& notes);

}  // namespace carom
