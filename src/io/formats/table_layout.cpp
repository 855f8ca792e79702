#include "io/formats/table_layout.hpp"

#include <fmt/format.h>

#include "io/formats/column_names.hpp"
#include "io/formats/format_reader.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

using Cells = std::vector<std::string>;

constexpr std::string_view separators = "\t;|, ";
constexpr std::string_view remedy =
    "name the columns in a header, or as in --set import.header=\"id x y z radius\"";

/// Without the empty cells at the end.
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

std::ptrdiff_t numbers_among(const Cells& cells) {
    return std::ranges::count_if(cells, [](auto& cell) { return any_number(cell).has_value(); });
}

/// The separator that makes the most numbers of a row, if that is at least two.
std::optional<char> separator_of_numbers(std::string_view line) {
    std::optional<char> best;
    std::ptrdiff_t best_score = 0;
    for (const char separator : separators) {
        const Cells cells = cells_of(line, separator);
        const std::ptrdiff_t numbers = numbers_among(cells);
        const std::ptrdiff_t score = 3 * numbers - std::ssize(cells);
        if (numbers < 2 || (best && score <= best_score)) continue;
        best = separator;
        best_score = score;
    }
    return best;
}

struct Header {
    Cells names;
    char separator;
};

/// A line as the names of columns, if x and y are among them.
std::optional<Header> header_in(std::string_view line) {
    if (is_comment(line))
        line.remove_prefix(std::min(line.find_first_not_of(" \t#%/"), line.size()));
    if (line.find_first_of("xXpPcClL") == std::string_view::npos) return std::nullopt;
    for (const char separator : separators) {
        Cells names;
        for (std::string& cell : cells_of(line, separator)) {
            const bool is_unit = separator == ' ' && cell.find_first_of("([") == 0;
            if (is_unit && !names.empty()) {
                names.back() += ' ' + cell;
            } else {
                names.push_back(std::move(cell));
            }
        }
        const std::vector<Field> fields = fields_named(names);
        if (holds(fields, Quantity::x) && holds(fields, Quantity::y))
            return Header{std::move(names), separator};
    }
    return std::nullopt;
}

/// Whether a row without numbers stands for some, and so is no row of units.
bool has_missing_values(const Cells& cells) {
    return std::ranges::any_of(cells, [](const std::string& cell) {
        constexpr auto marks =
            std::to_array<std::string_view>({"nan", "-nan", "na", "n/a", "inf", "-inf", "null"});
        return std::ranges::count(marks, lowercase(cell)) > 0 || cell.starts_with('#');
    });
}

class LayoutFinder {
public:
    LayoutFinder(std::span<const LeadingLine> lines, LineReader& reader, Notes& notes)
        : lines_(lines), reader_(reader), notes_(notes) {}

    TableLayout find(const TableOptions& options) {
        find_header_and_first_row();
        TableLayout layout{.rows = {.authority = "as the header says"}};
        if (header_) layout.header = trimmed(lines_[header_line_].text);
        layout.first_row = lines_[first_row_].start;
        separator_ = choose_separator();
        Cells names;
        if (options.header) {
            names = given_names(*options.header);
            layout.rows.authority = "as import.header says";
        } else if (header_) {
            names = names_with_units();
        } else {
            names = guess_names();
            layout.rows.authority = "as in the first row";
        }
        point_at(header_ ? header_line_ : first_row_);
        check_width(names.size(), reader_);
        layout.rows.fields = fields_named(names);
        check_fields(layout.rows.fields);
        check_clock(layout.rows.fields);
        reconcile_units(layout.rows.fields, reader_, notes_);
        layout.rows.dialect = dialect(options.decimal);
        return layout;
    }

private:
    void point_at(std::size_t line) {
        reader_.seek(lines_[line].start);
        reader_.next();
    }

    [[nodiscard]] bool is_filler(std::size_t line) const {
        return is_comment(lines_[line].text) || is_empty_row(lines_[line].text);
    }

    /// Titles may hold numbers, or the words x and y; the header is the last before the numbers.
    void find_header_and_first_row() {
        std::optional<std::size_t> numbers;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const std::string& text = lines_[i].text;
            if (!is_filler(i) && separator_of_numbers(text)) {
                if (!numbers) numbers = i;
                if (header_ || i > *numbers + 20) break;
            } else if (auto header = numbers && is_comment(text) ? std::nullopt : header_in(text)) {
                if (header_ && is_comment(text) && !is_filler(header_line_)) continue;
                header_ = std::move(header);
                header_line_ = i;
                numbers.reset();
            }
        }
        if (!numbers) refuse_for_want_of_rows();
        first_row_ = *numbers;
        separator_ = separator_of_numbers(lines_[first_row_].text).value_or(' ');
        if (header_ && is_comment(lines_[header_line_].text) &&
            header_->names.size() != cells_of(lines_[first_row_].text, separator_).size())
            header_.reset();
        // A broken first row must be refused, not taken for a title.
        for (std::size_t i = first_row_; i-- > (header_ ? header_line_ + 1 : 0);) {
            const Cells cells = cells_of(lines_[i].text, separator_);
            if (is_filler(i)) continue;
            if (!has_missing_values(cells) && !(header_ && numbers_among(cells) > 0)) break;
            first_row_ = i;
        }
    }

    [[noreturn]] void refuse_for_want_of_rows() {
        if (header_) {
            std::size_t line = header_line_ + 1;
            while (line < lines_.size() && is_filler(line)) ++line;
            point_at(line < lines_.size() ? line : header_line_);
            throw reader_.error(fmt::format(
                "expected numbers under the header, not {}; give a row for each sphere",
                line < lines_.size() ? in_quotes(lines_[line].text) : "the file's end"));
        }
        std::size_t line = 0;
        while (line + 1 < lines_.size() && is_filler(line)) ++line;
        point_at(line);
        throw reader_.error(
            fmt::format("{} starts no XYZ file, LAMMPS dump or data file, or table of numbers; "
                        "save it as one of those, or name it *.toml if it is a scene",
                        in_quotes(lines_[line].text)));
    }

    /// The header's own, unless only the rows' makes as many cells.
    [[nodiscard]] char choose_separator() const {
        if (!header_ || header_->separator == separator_) return separator_;
        const Cells cells = cells_of(lines_[first_row_].text, header_->separator);
        const bool fits = cells.size() == header_->names.size() && numbers_among(cells) >= 2;
        return fits ? header_->separator : separator_;
    }

    [[nodiscard]] static Cells given_names(const std::string& text) {
        const auto header = header_in(text);
        if (header) return header->names;
        throw Error(
            fmt::format("import.header must name x and y, as \"id x y z radius\" does, not {}",
                        in_quotes(text)));
    }

    /// A row of text under the header gives units.
    [[nodiscard]] Cells names_with_units() {
        Cells names = header_->names;
        for (std::size_t i = header_line_ + 1; i < first_row_; ++i) {
            if (is_filler(i)) continue;
            const Cells units = cells_of(lines_[i].text, header_->separator);
            notes_.push_back(
                reader_.note(fmt::format("line {} has no numbers, and is taken for units",
                                         lines_[i].start.lines_before + 1)));
            for (std::size_t column = 0; column < std::min(units.size(), names.size()); ++column) {
                const std::string& unit = units[column];
                if (unit.empty() || names[column].empty()) continue;
                names[column] += unit.find_first_of("([") == 0 ? " " + unit : " (" + unit + ")";
            }
        }
        return names;
    }

    [[nodiscard]] std::vector<Cells> sample() const {
        std::vector<Cells> rows;
        for (std::size_t i = first_row_; i < lines_.size(); ++i) {
            if (!is_filler(i)) rows.push_back(cells_of(lines_[i].text, separator_));
        }
        return rows;
    }

    void refuse_unknown_header(std::size_t width) {
        std::size_t above = first_row_;
        while (above > 0 && is_filler(above - 1)) --above;
        if (above == 0 || cells_of(lines_[above - 1].text, separator_).size() != width) return;
        point_at(above - 1);
        throw reader_.error(fmt::format("{} names no columns x and y; {}",
                                        in_quotes(lines_[above - 1].text), remedy));
    }

    /// An id or a species may come first; the rest are x y z, then vx vy vz, radius and mass.
    Cells guess_names() {
        const std::vector<Cells> rows = sample();
        const std::size_t width = rows.front().size();
        refuse_unknown_header(width);
        point_at(first_row_);
        bool counts = true;
        bool is_whole = true;
        bool ends_positive = true;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (rows[i].empty()) continue;
            const auto first = parse_integer(rows[i].front());
            is_whole = is_whole && first >= 0;
            counts = counts && first &&
                     *first - static_cast<std::int64_t>(i) == (rows[0][0] == "0" ? 0 : 1);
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
            throw reader_.error(
                fmt::format("the file has no header, and its {} could mean several things; {}",
                            counted(width, "column"), remedy));
        }
        const std::string names = fmt::format("{}{}",
                                              is_named ? "species "
                                              : has_id ? "id "
                                                       : "",
                                              orders[rest]);
        notes_.push_back(
            reader_.note(fmt::format("the file has no header, so its columns are taken as {}; set "
                                     "import.header to change that",
                                     in_quotes(names))));
        return cells_of(names, ' ');
    }

    void check_fields(std::vector<Field>& fields) const {
        std::vector<std::string_view> cells;
        split_cells(lines_[first_row_].text, separator_, cells);
        for (std::size_t i = 0; i < fields.size(); ++i) {
            Field& field = fields[i];
            if (field.quantity >= Quantity::extra) continue;
            if (holds(std::span(fields).first(i), field.quantity)) {
                throw reader_.error(fmt::format("{} means the same as an earlier column; {}",
                                                in_quotes(field.name), remedy));
            }
            // An id such as "P12" is a label.
            if (field.quantity == Quantity::id && i < cells.size() && !any_number(cells[i]))
                field.quantity = Quantity::ignored;
        }
    }

    /// T may be a temperature. A time falls only where a sphere's path ends and another's begins.
    void check_clock(std::vector<Field>& fields) {
        const auto column = [&](Quantity quantity) {
            const auto place = static_cast<std::size_t>(
                std::ranges::find(fields, quantity, &Field::quantity) - fields.begin());
            std::vector<double> values;
            for (const Cells& row : sample()) {
                if (place < std::min(row.size(), fields.size()))
                    values.push_back(any_number(row[place]).value_or(0));
            }
            return values;
        };
        const auto repeats = [](std::vector<double> values) {
            std::ranges::sort(values);
            return std::ranges::adjacent_find(values) != values.end();
        };
        const auto clock = std::ranges::find(fields, Quantity::time, &Field::quantity);
        if (clock == fields.end() || holds(fields, Quantity::step) || repeats(column(Quantity::id)))
            return;
        const std::vector<double> times = column(Quantity::time);
        if (!std::ranges::is_sorted(times)) {
            clock->quantity = Quantity::extra;
            notes_.push_back(reader_.note(fmt::format(
                "the column {} does not rise and no id comes twice, so all rows are one frame",
                in_quotes(clock->name))));
        } else if (times.size() > 1 && !repeats(times)) {
            notes_.push_back(
                reader_.note(fmt::format("each row has its own {}, and so is a frame; if that is "
                                         "no time, rename it with import.header",
                                         in_quotes(clock->name))));
        }
    }

    [[nodiscard]] Dialect dialect(const std::optional<std::string>& given) const {
        if (given) {
            if (*given == "." || *given == ",") return {separator_, given->front(), true};
            throw Error(
                fmt::format(R"(import.decimal must be "." or ",", not {})", in_quotes(*given)));
        }
        int points = 0;
        int commas = 0;
        bool has_any_comma = false;
        bool has_thousands = false;
        for (const Cells& row : sample()) {
            for (const std::string& cell : row) {
                const auto mark = plain_decimal_mark(cell);
                points += mark == '.' ? 1 : 0;
                commas += mark == ',' ? 1 : 0;
                has_thousands = has_thousands || (mark && cell.find('.') != std::string::npos &&
                                                  cell.find(',') != std::string::npos);
                has_any_comma =
                    has_any_comma || (cell.find(',') != std::string::npos && any_number(cell));
            }
        }
        // Semicolons are what spreadsheets use where the comma is taken.
        const bool by_custom = points == 0 && separator_ == ';' && has_any_comma;
        return {separator_, commas > points || by_custom ? ',' : '.',
                has_thousands && (points == 0 || commas == 0)};
    }

    std::span<const LeadingLine> lines_;
    LineReader& reader_;
    Notes& notes_;
    std::optional<Header> header_;
    std::size_t header_line_ = 0;
    std::size_t first_row_ = 0;
    char separator_ = ' ';
};

}  // namespace

bool is_comment(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with('#')) return line.starts_with('%') || line.starts_with("//");
    // A spreadsheet's errors are cells.
    constexpr auto errors = std::to_array<std::string_view>(
        {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
    return std::ranges::none_of(errors, [&](auto error) { return line.starts_with(error); });
}

bool is_empty_row(std::string_view line) {
    return line.find_first_not_of(" \t,;|\"-=_+:`") == std::string_view::npos;
}

TableLayout find_table_layout(std::span<const LeadingLine> lines, const TableOptions& options,
                              LineReader& reader, Notes& notes) {
    return LayoutFinder(lines, reader, notes).find(options);
}

}  // namespace carom
