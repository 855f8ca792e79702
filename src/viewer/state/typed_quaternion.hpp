#pragma once

#include <optional>
#include <string_view>

#include "carom/vector.hpp"

namespace carom {

/// Four numbers w, x, y and z, as people type and paste them: with spaces, commas or semicolons
/// between them, in brackets or not, and with either decimal mark. It is scaled to unit length.
/// Nothing for any other text, or for four zeros.
[[nodiscard]] std::optional<Quat> parse_typed_quaternion(std::string_view typed);

}  // namespace carom
