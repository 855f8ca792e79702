#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// Words and numbers in text files, read the same way in every locale.

namespace carom {

/// Splits at spaces and tabs into `words`, which is reused to spare allocations.
void split_words(std::string_view line, std::vector<std::string_view>& words);

/// The whole word as a finite number. A leading + and Fortran's 1.5D3 are understood.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);
/// A number within the range of a scene's values.
[[nodiscard]] std::optional<double> parse_amount(std::string_view word);
/// The whole word as an integer, which may be written as 12.0.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view word);

}  // namespace carom
