#pragma once

#include "io/formats/format_reader.hpp"

namespace carom {

/// Data files of LAMMPS and LIGGGHTS.
[[nodiscard]] std::unique_ptr<FormatReader> make_data_reader();

}  // namespace carom
