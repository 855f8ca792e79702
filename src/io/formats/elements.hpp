#pragma once

#include <string_view>

namespace carom {

/// The column that carries a file's species, as atomic numbers.
inline constexpr std::string_view element_column = "element";

/// 0 for what is no element's symbol, in any letter case.
[[nodiscard]] int atomic_number(std::string_view symbol);
/// 0 for a value that is no atomic number.
[[nodiscard]] int atomic_number_in(double value);
/// "X" for what is no atomic number.
[[nodiscard]] std::string_view element_symbol(double number);
/// In daltons: IUPAC's standard atomic weight of 2013, or the mass of the longest-lived isotope.
[[nodiscard]] double atomic_mass(int number);

}  // namespace carom
