#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/embedded_file.hpp"

namespace carom {

[[nodiscard]] std::span<const EmbeddedFile> preset_files();

[[nodiscard]] std::vector<std::string_view> preset_names();
/// The preset's scene file, if there is one of that name.
[[nodiscard]] std::optional<std::string_view> preset_text(std::string_view name);

}  // namespace carom
