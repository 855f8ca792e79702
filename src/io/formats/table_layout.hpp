#pragma once

#include "io/formats/row_reader.hpp"

namespace carom {

/// What the user says of a table: `import.header` and `import.decimal`.
struct TableOptions {
    std::optional<std::string> header;
    std::optional<std::string> decimal;
};

/// One of the first lines of a file.
struct LeadingLine {
    std::string text;
    TextPlace start;
};

struct TableLayout {
    RowLayout rows;
    TextPlace first_row;
    std::string header;  ///< As the file has it. Tables that were joined repeat it.
    std::optional<std::size_t> label_column;  ///< Of ids that are not numbers.
    bool trusts_clock = true;  ///< Otherwise its time may be something else, such as a temperature.
    bool keeps_marked_rows = false;  ///< Its first column is text, which may start with # or %.
    std::optional<Vec3> period;      ///< The sides of a periodic box at 0, as Yade states them.
    std::string marks;               ///< If carom wrote it.
};

/// Finds a table's header, separator and decimal mark. `reader` serves to place errors.
[[nodiscard]] TableLayout find_table_layout(std::span<const LeadingLine> lines,
                                            const TableOptions& options, LineReader& reader,
                                            Notes& notes);

}  // namespace carom
