#include "io/formats/detect.hpp"

#include "io/formats/data_reader.hpp"
#include "io/formats/dump_reader.hpp"
#include "io/formats/gsd_reader.hpp"
#include "io/formats/mercury_reader.hpp"
#include "io/formats/table_reader.hpp"
#include "io/formats/xyz_header.hpp"
#include "io/formats/xyz_reader.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

using Lines = std::span<const LeadingLine>;

std::vector<LeadingLine> leading_lines(LineReader& reader) {
    constexpr std::size_t enough = 200;
    std::vector<LeadingLine> lines;
    std::size_t with_content = 0;
    for (std::size_t bytes = 0; with_content < enough && bytes < LineReader::longest_line;) {
        const TextPlace start = reader.place();
        const auto line = reader.next();
        if (!line) break;
        if (with_content < 3 && std::ranges::count(*line, '\0') > 1)
            throw reader.error(
                "this is a binary file, or text in an encoding that it does not name; save it as "
                "UTF-8 text");
        if (with_content < 3 &&
            (line->starts_with("<VTKFile") || line->starts_with("# vtk DataFile")))
            throw reader.error(
                "this is VTK, which carom writes but does not read; save the spheres as .xyz or "
                ".gsd too");
        lines.push_back({with_plain_separators(*line), start});
        with_content += is_comment(*line) || trimmed(*line).empty() ? 0 : 1;
        bytes += line->size() + 8;
    }
    if (with_content > 0) return lines;
    reader.require_whole();
    throw reader.error("the file is empty; expected spheres");
}

/// In lower case, without its comment.
std::string content_of(const LeadingLine& line) {
    return lowercase(trimmed(std::string_view(line.text).substr(0, line.text.find('#'))));
}

bool is_data_file(Lines lines) {
    const auto has = [&](std::string_view key) {
        std::vector<std::string_view> words;
        return std::ranges::any_of(lines, [&](const LeadingLine& line) {
            const std::string content = content_of(line);
            split_words(content, words);
            return words.size() > 1 && words.size() < 5 && words.back() == key &&
                   parse_number(words.front());
        });
    };
    return has("xhi") || has("avec") || (has("atoms") && has("types"));
}

bool is_extended(Lines from_count) {
    return from_count.size() > 1 && is_extended_xyz(from_count[1].text);
}

/// A number alone may also be the title of a table.
bool starts_xyz(Lines lines, bool is_first_content) {
    if (!parse_number(content_of(lines.front()))) return false;
    if (is_extended(lines)) return true;
    if (lines.size() < 3) return is_first_content;
    std::vector<std::string_view> words;
    const std::string row = content_of(lines[2]);
    split_words(row, words);
    const bool is_delimited = row.find(';') != std::string_view::npos ||
                              (!words.empty() && words[0].find(',') != std::string_view::npos);
    return is_first_content && !is_delimited;
}

}  // namespace

std::unique_ptr<FormatReader> detect_format(LineReader& reader, const TableOptions& options,
                                            Notes& notes) {
    if (is_gsd_file(reader.file())) return make_gsd_reader(reader.file());
    const std::vector<LeadingLine> lines = leading_lines(reader);
    const auto unless_table_options = [&](std::unique_ptr<FormatReader> format, std::size_t line) {
        if (options.header || options.decimal)
            notes.push_back(reader.note("import.header and import.decimal serve only tables"));
        reader.seek(lines[line].start);
        return format;
    };
    if (is_data_file(lines)) return unless_table_options(make_data_reader(), 0);
    if (starts_mercury_file(lines)) return unless_table_options(make_mercury_reader(), 0);
    // A few lines of title may stand above a dump or extended XYZ, but no frame's rows.
    constexpr std::size_t longest_title = 5;
    for (std::size_t i = 0, above = 0; i < lines.size() && above < longest_title; ++i) {
        const std::string content = content_of(lines[i]);
        if (content.empty()) continue;
        if (content.starts_with("item:") && content.find_first_of(",;") == std::string_view::npos)
            return unless_table_options(make_dump_reader(), i);
        const Lines rest = Lines(lines).subspan(i);
        if (starts_xyz(rest, above++ == 0 && !options.header))
            return unless_table_options(make_xyz_reader(is_extended(rest)), i);
    }
    return make_table_reader(find_table_layout(lines, options, reader, notes));
}

}  // namespace carom
