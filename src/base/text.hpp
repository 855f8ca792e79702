#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom {

/// Remarks for the user that do not stop the work.
using Notes = std::vector<std::string>;

[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Foreign text for a message: quoted, cut short, and without characters that steer a terminal.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// "1,000,000".
[[nodiscard]] std::string with_commas(std::int64_t number);
/// "1 sphere", "1,000 spheres".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// `"a", "b" or "c"`.
[[nodiscard]] std::string one_of(std::span<const std::string_view> words);
/// `did you mean "a"?` if one of the words is close to `typed`; otherwise a list of them all.
[[nodiscard]] std::string suggestion(std::string_view typed,
                                     std::span<const std::string_view> words);

}  // namespace carom
