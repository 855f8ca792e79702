#pragma once

#include <memory>

#include "io/formats/format_reader.hpp"

namespace carom {

/// By its first bytes, or else by its name, so that a damaged one is not taken for text.
[[nodiscard]] bool is_gsd_file(const std::filesystem::path& file);

/// GSD in HOOMD-blue's schema.
[[nodiscard]] std::unique_ptr<FormatReader> make_gsd_reader(const std::filesystem::path& file);

}  // namespace carom
