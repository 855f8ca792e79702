#pragma once

#include "io/formats/format_reader.hpp"

namespace carom {

/// How the title of a data file starts if carom wrote it.
inline constexpr std::string_view own_data_title = "Spheres from carom";

/// Data files of LAMMPS and LIGGGHTS.
[[nodiscard]] std::unique_ptr<FormatReader> make_data_reader();

}  // namespace carom
