#pragma once

#include <string_view>

namespace carom {

/// The column that carries a file's species, as atomic numbers.
inline constexpr std::string_view element_column = "element";

/// 0 for what is no element's symbol, in any letter case.
[[nodiscard]] int atomic_number(std::string_view symbol);
/// "X" for what is no atomic number.
[[nodiscard]] std::string_view element_symbol(double number);

}  // namespace carom
