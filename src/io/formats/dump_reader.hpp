#pragma once

#include "io/formats/format_reader.hpp"

namespace carom {

/// Text dumps of LAMMPS and LIGGGHTS.
[[nodiscard]] std::unique_ptr<FormatReader> make_dump_reader();

/// Whether a dump's column of this name means something to the physics.
[[nodiscard]] bool is_known_dump_column(std::string_view name);

}  // namespace carom
