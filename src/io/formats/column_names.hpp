#pragma once

#include "base/text.hpp"
#include "io/formats/fields.hpp"
#include "io/line_reader.hpp"

// What people call the columns of a table.

namespace carom {

/// What each of a header's cells means. Where two mean the same, the plainer name wins and the
/// other is an extra; two that are equally plain both keep the meaning.
[[nodiscard]] std::vector<Field> fields_named(std::span<const std::string> names);

/// Scales lengths and speeds whose names give another unit than that of x, as "r (mm)" does.
void reconcile_units(std::vector<Field>& fields, const LineReader& reader, Notes& notes);

}  // namespace carom
