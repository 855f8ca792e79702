#include "io/formats/table_layout.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "io/formats/column_names.hpp"
#include "io/formats/format_reader.hpp"
#include "io/formats/stated_columns.hpp"
#include "io/formats/units.hpp"

namespace carom {
namespace {

constexpr std::string_view separators = "\t;|, ";
constexpr std::string_view header_remedy =
    "name the columns in a header, or as in --set import.header=\"id x y z radius\"";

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
        const std::vector<Cells> rows = sample();
        const auto comments = lines_.first(first_row_);
        layout.period = yade_period(comments, reader_);
        layout.keeps_marked_rows = !marked_fields_.empty();
        Cells names;
        if (options.header) {
            names = given_names(*options.header);
            layout.rows.authority = "as import.header says";
        } else if (header_) {
            names = names_with_units();
        } else if (auto stated = yade_names(comments, rows.front().size())) {
            names = std::move(*stated);
            layout.rows.authority = "as the comment above says";
        } else {
            names = guess_names(rows);
            layout.rows.authority = "as in the first row";
        }
        point_at(header_ ? header_line_ : first_row_);
        check_width(names.size(), reader_);
        layout.rows.fields = fields_named(names);
        take_marks(names, layout);
        check_names(names, layout.rows.fields);
        refuse_twin_columns(layout.rows.fields);
        layout.trusts_clock = check_clock(layout.rows.fields, rows, reader_, notes_);
        set_labels_apart(layout, rows);
        reconcile_units(layout.rows.fields, reader_, notes_);
        layout.rows.dialect =
            options.decimal ? given_dialect(*options.decimal) : likely_dialect(rows, separator_);
        return layout;
    }

private:
    void point_at(std::size_t line) {
        reader_.seek(lines_[line].start);
        reader_.next();
    }

    [[nodiscard]] bool is_filler(std::size_t line) const {
        const std::string& text = lines_[line].text;
        if (!is_comment(text)) return is_empty_row(text);
        return !header_ || line <= header_line_ || marked_fields_.empty() ||
               !is_shaped_like_row(text, header_->separator, marked_fields_);
    }

    /// In a first column of text, such as colours, # starts no comment. Before a number or a
    /// species it does, unless every row has it.
    void find_marked_rows() {
        marked_fields_.clear();
        if (!header_ || is_comment(lines_[header_line_].text)) return;
        std::vector<Field> fields = fields_named(header_->names);
        const Quantity first = fields.front().quantity;
        if (first < Quantity::type && first != Quantity::id) return;
        for (const LeadingLine& line : lines_.subspan(header_line_ + 1)) {
            if (is_comment(line.text) || !is_shaped_like_row(line.text, header_->separator, fields))
                continue;
            if (first < Quantity::extra || any_number(cells_of(line.text, header_->separator)[0]))
                return;
        }
        marked_fields_ = std::move(fields);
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
                find_marked_rows();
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
            if (!has_missing_values(cells) &&
                !(header_ &&
                  (numbers_among(cells) > 0 || std::ranges::any_of(cells, starts_like_number))))
                break;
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
                                        in_quotes(lines_[above - 1].text), header_remedy));
    }

    Cells guess_names(SampledRows rows) {
        const std::size_t width = rows.front().size();
        refuse_unknown_header(width);
        point_at(first_row_);
        const std::optional<std::string> names = likely_names(rows);
        if (!names) {
            throw reader_.error(
                fmt::format("the file has no header, and its {} could mean several things; {}",
                            counted(width, "column"), header_remedy));
        }
        notes_.push_back(
            reader_.note(fmt::format("the file has no header, so its columns are taken as {}; set "
                                     "import.header to change that",
                                     in_quotes(*names))));
        return cells_of(*names, ' ');
    }

    /// A stray byte may hide a unit. In the name of any other column it only costs a letter.
    void check_names(const Cells& names, std::span<const Field> fields) const {
        for (std::size_t i = 0; i < names.size(); ++i) {
            check_column_name(names[i], reader_);
            if (is_utf8(names[i]) || fields[i].quantity == Quantity::ignored) continue;
            const std::string cause = fmt::format("the name {} is not UTF-8", in_quotes(names[i]));
            if (fields[i].quantity != Quantity::extra) {
                throw Error(
                    fmt::format("{}: {}; save the file as UTF-8", reader_.file().string(), cause));
            }
            notes_.push_back(reader_.note(cause + "; save the file as UTF-8 to keep its letters"));
        }
    }

    void refuse_twin_columns(std::span<const Field> fields) const {
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const Field& field = fields[i];
            if (field.quantity >= Quantity::extra) continue;
            if (holds(fields.first(i), field.quantity)) {
                throw reader_.error(fmt::format("{} means the same as an earlier column; {}",
                                                in_quotes(field.name), header_remedy));
            }
        }
    }

    /// An id such as "P12" is a label, and no number for the rows' reader.
    static void set_labels_apart(TableLayout& layout, SampledRows rows) {
        std::vector<Field>& fields = layout.rows.fields;
        const auto column = find_column(fields, Quantity::id);
        if (!column) return;
        const auto first = std::ranges::find_if(rows, [&](const Cells& row) {
            return *column < row.size() && !is_blank_cell(row[*column]);
        });
        const bool has_frames = holds(fields, Quantity::time) || holds(fields, Quantity::step);
        layout.rows.has_blank_ids = true;
        if (first == rows.end() ? has_frames : any_number((*first)[*column]).has_value()) return;
        fields[*column].quantity = Quantity::ignored;
        if (first != rows.end()) layout.label_column = column;
    }

    [[nodiscard]] Dialect given_dialect(const std::string& decimal) const {
        if (decimal == "." || decimal == ",") return {separator_, decimal.front(), true};
        throw Error(
            fmt::format(R"(import.decimal must be "." or ",", not {})", in_quotes(decimal)));
    }

    std::span<const LeadingLine> lines_;
    LineReader& reader_;
    Notes& notes_;
    std::optional<Header> header_;
    std::size_t header_line_ = 0;
    std::size_t first_row_ = 0;
    char separator_ = ' ';
    std::vector<Field> marked_fields_;  // The header's, if its rows may start as comments do.
};

}  // namespace

TableLayout find_table_layout(std::span<const LeadingLine> lines, const TableOptions& options,
                              LineReader& reader, Notes& notes) {
    return LayoutFinder(lines, reader, notes).find(options);
}

}  // namespace carom
