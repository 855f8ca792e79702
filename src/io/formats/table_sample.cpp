#include "io/formats/table_sample.hpp"

#include <fmt/format.h>

#include <array>

#include "io/numbers.hpp"

namespace carom {
namespace {

Cells cells_under(SampledRows rows, std::optional<std::size_t> column) {
    Cells cells;
    for (const Cells& row : rows) {
        if (column && *column < row.size()) cells.push_back(row[*column]);
    }
    return cells;
}

template <class T>
bool repeats(std::vector<T> values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) != values.end();
}

}  // namespace

Cells cells_of(std::string_view line, char separator) {
    std::vector<std::string_view> views;
    split_cells(line, separator, views);
    while (!views.empty() && views.back().empty()) views.pop_back();
    views.resize(std::min(views.size(), most_columns + 1));
    return {views.begin(), views.end()};
}

std::optional<double> any_number(std::string_view cell) {
    const auto number = parse_cell(cell, {.decimal = '.', .groups_thousands = true});
    return number ? number : parse_cell(cell, {.decimal = ',', .groups_thousands = true});
}

bool has_missing_values(const Cells& cells) {
    return std::ranges::any_of(cells, [](const std::string& cell) {
        constexpr auto marks =
            std::to_array<std::string_view>({"nan", "-nan", "na", "n/a", "inf", "-inf", "null"});
        return std::ranges::count(marks, lowercase(cell)) > 0 || cell.starts_with('#');
    });
}

bool starts_like_number(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of("+-.");
    return first < 3 && cell[first] >= '0' && cell[first] <= '9' && !cell.starts_with("1/");
}

bool is_shaped_like_row(std::string_view line, char separator, std::span<const Field> fields) {
    const Cells cells = cells_of(line, separator);
    const std::size_t y = find_column(fields, Quantity::y).value_or(fields.size());
    const bool has_gap_after_mark = trimmed(line).find_first_of(" \t") == 1;
    return y < cells.size() && cells.size() <= fields.size() && any_number(cells[y]) &&
           !has_gap_after_mark;
}

std::optional<std::string> likely_names(SampledRows rows) {
    const std::size_t width = rows.front().size();
    bool counts = true;
    bool is_whole = true;
    bool ends_positive = true;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].empty()) continue;
        const auto first = parse_integer(rows[i].front());
        is_whole = is_whole && first >= 0;
        counts =
            counts && first && *first - static_cast<std::int64_t>(i) == (rows[0][0] == "0" ? 0 : 1);
        ends_positive = ends_positive && any_number(rows[i].back()).value_or(1) > 0;
    }
    const bool is_named = !any_number(rows[0][0]) && !has_missing_values({rows[0][0]});
    const bool needs_id =
        width == 5 || width == 9 || (width % 3 != 0 && !ends_positive && width > 2);
    const bool may_have_id = width > 3 && width != 6 && is_whole;
    const bool has_id = may_have_id && (needs_id || (counts && rows.size() >= 8));
    constexpr auto orders = std::to_array<std::string_view>(
        {"", "", "x y", "x y z", "x y z radius", "", "x y z vx vy vz", "x y z vx vy vz radius",
         "x y z vx vy vz radius mass"});
    const std::size_t rest = width - (is_named || has_id ? 1 : 0);
    const bool in_doubt = may_have_id && !has_id && counts && rows.size() >= 3;
    if (in_doubt || rest >= orders.size() || orders[rest].empty() ||
        (rest % 3 != 0 && rest > 2 && !ends_positive)) {
        return std::nullopt;
    }
    const char* const lead = is_named ? "species " : has_id ? "id " : "";
    return lead + std::string(orders[rest]);
}

Dialect likely_dialect(SampledRows rows, char separator) {
    int points = 0;
    int commas = 0;
    bool has_thousands = false;
    for (const Cells& row : rows) {
        for (const std::string& cell : row) {
            const auto mark = plain_decimal_mark(cell);
            points += mark == '.' ? 1 : 0;
            commas += mark == ',' ? 1 : 0;
            has_thousands = has_thousands || (mark && cell.find('.') != std::string::npos &&
                                              cell.find(',') != std::string::npos);
        }
    }
    // Semicolons are what spreadsheets use where the comma is taken.
    const bool by_custom = points == 0 && separator == ';';
    return {separator, commas > points || by_custom ? ',' : '.',
            has_thousands && (points == 0 || commas == 0)};
}

bool check_clock(std::vector<Field>& fields, SampledRows rows, const LineReader& reader,
                 Notes& notes) {
    const auto clock = std::ranges::find(fields, Quantity::time, &Field::quantity);
    if (clock == fields.end() || holds(fields, Quantity::step)) return true;
    Cells ids = cells_under(rows, find_column(fields, Quantity::id));
    std::erase_if(ids, is_blank_cell);
    if (repeats(ids)) return true;
    std::vector<double> times;
    for (const std::string& cell : cells_under(rows, find_column(fields, Quantity::time)))
        times.push_back(any_number(cell).value_or(0));
    if (!std::ranges::is_sorted(times)) {
        clock->quantity = Quantity::extra;
        notes.push_back(reader.note(fmt::format(
            "the column {} does not rise and no id comes twice, so all rows are one frame",
            in_quotes(clock->name))));
    } else if (times.size() > 1 && !repeats(times)) {
        notes.push_back(
            reader.note(fmt::format("each row has its own {}, and so is a frame; if that is "
                                    "no time, rename it with import.header",
                                    in_quotes(clock->name))));
    }
    return false;
}

}  // namespace carom
