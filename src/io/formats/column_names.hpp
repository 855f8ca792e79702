#pragma once

#include <vector>

#include "io/formats/fields.hpp"

// What people call the columns of a table.

namespace carom {

/// What each of a header's cells means. Where two mean the same, the plainer name wins and the
/// other is an extra; two that are equally plain both keep the meaning.
[[nodiscard]] std::vector<Field> fields_named(std::span<const std::string> names);

/// In lower case: "mm" for "R (mm)". Empty if the name has none.
[[nodiscard]] std::string unit_in(std::string_view name);

}  // namespace carom
