#include "io/formats/cells.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t longest_number = 400;

/// The place of the quote that closes the one at the front.
std::size_t closing_quote(std::string_view text) {
    std::size_t at = text.find('"', 1);
    while (at != std::string_view::npos && text.substr(at).starts_with("\"\""))
        at = text.find('"', at + 2);
    return at;
}

/// Whether the text starts with a word such as #ff8000, which is no comment.
bool starts_with_color(std::string_view text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    return (word.size() == 7 || word.size() == 9) &&
           word.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

/// With a plain minus sign, and plain spaces for all that may stand between thousands.
std::string in_ascii(std::string_view cell) {
    constexpr auto spellings = std::to_array<std::pair<std::string_view, char>>({{"−", '-'},
                                                                                 {"–", '-'},
                                                                                 {"\u00A0", ' '},
                                                                                 {"\u202F", ' '},
                                                                                 {"\u2009", ' '},
                                                                                 {"’", ' '},
                                                                                 {"'", ' '}});
    std::string text;
    while (!cell.empty()) {
        const auto found = std::ranges::find_if(
            spellings, [&](const auto& spelling) { return cell.starts_with(spelling.first); });
        text += found == spellings.end() ? cell.front() : found->second;
        cell.remove_prefix(found == spellings.end() ? 1 : found->first.size());
    }
    return std::string(trimmed(text));
}

/// Whether a whole number is like 12,345,678.
bool is_grouped(std::string_view text, char mark) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') return false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text.size() - i) % 4 == 0 ? text[i] != mark
                                       : digits.find(text[i]) == std::string_view::npos)
            return false;
    }
    return true;
}

std::optional<double> parse_with(std::string text, char decimal) {
    const std::size_t point = std::min(text.find(decimal), text.size());
    std::string fraction = text.substr(point);
    text.resize(point);
    for (const char mark : {' ', decimal == '.' ? ',' : '.'}) {
        if (is_grouped(text, mark)) std::erase(text, mark);
    }
    if (text.find('.') != std::string_view::npos) return std::nullopt;
    if (!fraction.empty()) fraction.front() = '.';
    return parse_number(text + fraction);
}

}  // namespace

bool is_comment(std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with('#')) return line.starts_with('%') || line.starts_with("//");
    // A spreadsheet's errors are cells.
    constexpr auto errors = std::to_array<std::string_view>(
        {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"});
    return std::ranges::none_of(errors, [&](auto error) { return line.starts_with(error); });
}

bool is_blank_cell(std::string_view cell) {
    constexpr auto words = std::to_array<std::string_view>({"", "none", "nan", "na", "null"});
    return cell.size() <= 4 && std::ranges::count(words, lowercase(cell)) > 0;
}

std::string with_plain_separators(std::string_view line) {
    constexpr std::string_view no_break = "\u00A0";
    const bool has_separators = trimmed(line).find_first_of(" \t;,|") != std::string_view::npos;
    std::string text(line);
    for (std::size_t at = 0; (at = text.find(no_break, at)) != std::string_view::npos; ++at) {
        const std::size_t group = at + no_break.size();
        const bool joins =
            has_separators && at > 0 && digits.find(text[at - 1]) != std::string_view::npos &&
            std::min(text.find_first_not_of(digits, group), text.size()) == group + 3;
        if (!joins) text.replace(at, no_break.size(), " ");
    }
    return text;
}

bool is_empty_row(std::string_view line) {
    return line.find_first_not_of(" \t,;|\"-=_+:`") == std::string_view::npos;
}

bool split_cells(std::string_view line, char separator, std::vector<std::string_view>& cells) {
    cells.clear();
    const auto is_blank = [&](char c) { return c == ' ' || (c == '\t' && separator != '\t'); };
    const auto end_from = [&](std::size_t at) {
        if (separator != ' ') return line.find(separator, at);
        while (at < line.size() && !is_blank(line[at])) ++at;
        return at < line.size() ? at : std::string_view::npos;
    };
    while (true) {
        while (!line.empty() && is_blank(line.front())) line.remove_prefix(1);
        if (separator == ' ' && (line.empty() || (line.front() == '#' && !starts_with_color(line))))
            return true;
        const bool is_quoted = line.starts_with('"');
        const std::size_t closer = is_quoted ? closing_quote(line) : 0;
        const std::size_t end = end_from(closer == std::string_view::npos ? 0 : closer);
        std::string_view cell = line.substr(0, end);
        if (end == std::string_view::npos && !is_quoted) cell = cell.substr(0, cell.find(" #"));
        while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
        if (is_quoted && closer == cell.size() - 1) cell = trimmed(cell.substr(1, closer - 1));
        cells.push_back(cell);
        if (closer == std::string_view::npos && separator != ' ') return false;
        if (end == std::string_view::npos) return true;
        line.remove_prefix(end + 1);
    }
}

std::optional<char> plain_decimal_mark(std::string_view cell) {
    if (cell.size() > longest_number) return std::nullopt;
    const std::string text = in_ascii(cell);
    const bool with_point = parse_with(text, '.').has_value();
    if (with_point == parse_with(text, ',').has_value()) return std::nullopt;
    return with_point ? '.' : ',';
}

bool is_ambiguous_number(std::string_view cell) {
    if (cell.size() > longest_number) return false;
    const std::string text = in_ascii(cell);
    const auto with_point = parse_with(text, '.');
    const auto with_comma = parse_with(text, ',');
    return with_point && with_comma && *with_point != *with_comma;
}

std::optional<double> parse_cell(std::string_view cell, const Dialect& dialect) {
    if (dialect.decimal != ',') {
        const auto plain = parse_number(cell);
        if (plain || !dialect.decimal) return plain;
    }
    if (cell.size() > longest_number) return std::nullopt;
    const std::string text = in_ascii(cell);
    const char other = dialect.decimal == ',' ? '.' : ',';
    const auto number = parse_with(text, *dialect.decimal);
    if (dialect.groups_thousands || text.find(other) == std::string_view::npos) return number;
    // The other mark is trusted only where it can be read in one way.
    const auto otherwise = parse_with(text, other);
    if (number && otherwise) return std::nullopt;
    return number ? number : otherwise;
}

}  // namespace carom
