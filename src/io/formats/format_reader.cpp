#include "io/formats/format_reader.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"
#include "io/formats/fields.hpp"
#include "io/numbers.hpp"
#include "model/schema.hpp"

namespace carom {

std::size_t checked_count(std::int64_t count, const LineReader& reader) {
    if (count > most_spheres) {
        throw reader.error(fmt::format("a frame of {} spheres is over the limit of {}; split it",
                                       with_commas(count), with_commas(most_spheres)));
    }
    return static_cast<std::size_t>(count);
}

void check_width(std::size_t columns, const LineReader& reader) {
    if (columns <= most_columns) return;
    throw reader.error(fmt::format("{} are over the limit of {}; leave some out",
                                   counted(columns, "column"), with_commas(most_columns)));
}

void check_column_name(std::string_view text, const LineReader& reader) {
    if (has_controls(text))
        throw reader.error(in_quotes(text) + " holds a control character; remove it");
}

std::string column_name(std::string_view text) {
    return printable(text, 100);
}

bool stops_within(std::string_view row, std::size_t width, const LineReader& reader) {
    if (reader.line_was_ended()) return false;
    std::vector<std::string_view> words;
    split_words(row.substr(0, row.find(" #")), words);
    if (words.size() < width || words.empty()) return true;
    // Such as "-" or "1.5e".
    return !parse_number(words.back()) && parse_number(std::string(words.back()) + "0");
}

void refuse_surplus_row(LineReader& reader, std::size_t count) {
    const TextPlace end = reader.place();
    const std::string_view line = reader.next_content().value_or("");
    std::vector<std::string_view> words;
    split_words(line.substr(0, line.find('#')), words);
    if (words.size() >= 3 && !words.front().ends_with(':')) {
        throw reader.error(
            fmt::format("this row comes after the {} declared; check the count of the frame before",
                        counted(count, "sphere")));
    }
    reader.seek(end);
}

std::string shortfall(std::size_t declared, std::size_t held) {
    return fmt::format("declares {} but holds {}", counted(declared, "sphere"),
                       with_commas(static_cast<std::int64_t>(held)));
}

void drop_cut_frame(const LineReader& reader, std::size_t frame, std::string_view what,
                    Notes& notes) {
    if (frame == 0) {
        throw reader.error(
            fmt::format("the file is cut short: it {}; copy it again, or correct the count", what));
    }
    notes.push_back(reader.note(fmt::format("the last frame {}, and was dropped", what)));
}

Error changed_file(const LineReader& reader) {
    return reader.error("the file has changed since it was opened; open it again");
}

std::string_view scanned_row(LineReader& reader) {
    const auto row = reader.next_content();
    if (!row) throw changed_file(reader);
    return *row;
}

}  // namespace carom
