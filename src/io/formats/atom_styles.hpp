#pragma once

#include "base/text.hpp"
#include "io/formats/fields.hpp"
#include "io/line_reader.hpp"

namespace carom {

/// What a data file shows of its atom style.
struct StyleClues {
    std::string hint;               ///< From "Atoms # sphere", in lower case.
    std::vector<std::string> rows;  ///< The first few of Atoms.
    std::optional<double> types;
    bool has_masses = false;
    bool has_bonds = false;
    std::size_t velocity_width = 0;
};

/// The columns of the section Atoms. `reader` serves to place errors.
[[nodiscard]] std::vector<Field> atom_fields(const StyleClues& clues, const LineReader& reader,
                                             Notes& notes);

}  // namespace carom
