#pragma once

#include "io/formats/format_reader.hpp"
#include "io/formats/table_layout.hpp"

namespace carom {

/// Whether these lines start a data file of MercuryDPM: a frame's count, time and bounds and then
/// a longer row, perhaps after some empty frames.
[[nodiscard]] bool starts_mercury_file(std::span<const LeadingLine> lines);

[[nodiscard]] std::unique_ptr<FormatReader> make_mercury_reader();

}  // namespace carom
