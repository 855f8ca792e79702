#pragma once

#include "io/formats/format_reader.hpp"

namespace carom {

/// How the title of a data file starts if carom wrote it.
inline constexpr std::string_view own_data_title = "Spheres from carom";

/// Leads the comment after an atom that gives the place of its material, as "# material 2" does.
inline constexpr std::string_view material_comment = "# material";

/// Data files of LAMMPS and LIGGGHTS.
[[nodiscard]] std::unique_ptr<FormatReader> make_data_reader();

}  // namespace carom
