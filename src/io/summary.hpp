#pragma once

#include <span>
#include <string>

#include "carom/io.hpp"

// A run's summary in the forms besides `summary_json`. Each ends with a new line. `seconds` is
// wall-clock time.

namespace carom {

[[nodiscard]] std::string summary_table(const Measurements& measurements, double seconds);
[[nodiscard]] std::string log_header(const Scene& scene);
[[nodiscard]] std::string log_row(const Measurements& measurements, double seconds);

}  // namespace carom
