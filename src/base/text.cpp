#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/translation.hpp"
#include "base/utf8.hpp"

namespace carom {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 80;
    const std::string shown = printable(text, longest);
    const bool is_cut = printable(text, longest + 1) != shown;
    return fmt::format("\"{}{}\"", shown, is_cut ? "..." : "");
}

std::string with_commas(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t end = digits.size(); end > sign + 3; end -= 3)
        digits.insert(end - 3, tr_as("between thousands", ","));
    return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", with_commas(static_cast<std::int64_t>(count)), noun,
                       count == 1 ? "" : "s");
}

std::string one_of(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
        list += in_quotes(words[i]);
    }
    return list;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> words) {
    const std::string lowered = lowercase(typed.substr(0, 100));
    const auto distance = [&](std::string_view word) { return edit_distance(lowered, word); };
    const auto nearest = std::ranges::min_element(words, {}, distance);
    if (nearest != words.end() && distance(*nearest) <= (nearest->size() + 3) / 3 &&
        distance(*nearest) < nearest->size()) {
        return fmt::format("did you mean {}?", in_quotes(*nearest));
    }
    return fmt::format("use {}", one_of(words));
}

}  // namespace carom
