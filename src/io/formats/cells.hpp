#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The cells of a row, and numbers as spreadsheets write them.

namespace carom {

struct Dialect {
    char separator = ' ';  ///< A space stands for any run of spaces and tabs.
    /// How a table's 1,234 and 1.234 are meant. Without one, numbers are only as C writes them.
    std::optional<char> decimal;
    bool groups_thousands = false;  ///< The other mark is known to stand between thousands.
};

[[nodiscard]] bool is_comment(std::string_view line);
/// Whether a cell is empty, or a word for that.
[[nodiscard]] bool is_blank_cell(std::string_view cell);
/// With plain spaces for the no-break ones of a web page, except those between thousands.
[[nodiscard]] std::string with_plain_separators(std::string_view line);
/// Whether a line has nothing but separators, quotes and rules.
[[nodiscard]] bool is_empty_row(std::string_view line);

/// Splits a row into trimmed cells without their quotes, up to a comment. Returns false if the
/// line ends inside quotes.
bool split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells);

/// The decimal mark that a cell shows beyond doubt, as 0,5 does and 1,234 does not.
[[nodiscard]] std::optional<char> plain_decimal_mark(std::string_view cell);
/// Whether a cell such as 1,234 could be a whole number as well as a fraction.
[[nodiscard]] bool is_ambiguous_number(std::string_view cell);

/// Nothing for a cell that is no finite number, or that the dialect leaves ambiguous.
[[nodiscard]] std::optional<double> parse_cell(std::string_view cell, const Dialect& dialect);

}  // namespace carom
