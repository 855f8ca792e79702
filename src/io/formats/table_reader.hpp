#pragma once

#include "io/formats/format_reader.hpp"
#include "io/formats/table_layout.hpp"

namespace carom {

/// CSV, TSV and columns of text.
[[nodiscard]] std::unique_ptr<FormatReader> make_table_reader(TableLayout layout);

}  // namespace carom
