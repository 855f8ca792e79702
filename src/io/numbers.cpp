#include "io/numbers.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <string>

#include "model/schema.hpp"

namespace carom {

void split_words(std::string_view line, std::vector<std::string_view>& words) {
    words.clear();
    std::size_t start = 0;
    for (std::size_t i = 0; i <= line.size(); ++i) {
        if (i < line.size() && line[i] != ' ' && line[i] != '\t') continue;
        if (i > start) words.push_back(line.substr(start, i - start));
        start = i + 1;
    }
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    double number = 0;
    const auto [end, error] =
        fast_float::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
    if (end == word.data() + word.size()) return number;
    if (*end != 'D' && *end != 'd') return std::nullopt;
    std::string respelt(word);
    respelt[static_cast<std::size_t>(end - word.data())] = 'e';
    return parse_number(respelt);
}

std::optional<double> parse_amount(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    return number && Range{}.holds(*number) ? number : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view word) {
    const std::optional<double> number = parse_number(word);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 1e15) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

}  // namespace carom
