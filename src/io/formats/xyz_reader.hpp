#pragma once

#include "io/formats/format_reader.hpp"

namespace carom {

/// Plain and extended XYZ.
[[nodiscard]] std::unique_ptr<FormatReader> make_xyz_reader(bool is_extended);

}  // namespace carom
