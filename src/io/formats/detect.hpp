#pragma once

#include "io/formats/format_reader.hpp"
#include "io/formats/table_layout.hpp"

namespace carom {

/// Tells a file's format by its first lines, and leaves `reader` at its first frame.
[[nodiscard]] std::unique_ptr<FormatReader> detect_format(LineReader& reader,
                                                          const TableOptions& options,
                                                          Notes& notes);

}  // namespace carom
