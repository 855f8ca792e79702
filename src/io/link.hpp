#pragma once

#include <string_view>

#include "io/loaded_scene.hpp"

// A link is the address of the page, ending in `#preset=NAME` or in `#scene=` and a scene's TOML,
// packed by zlib and written in base64url.

namespace carom {

[[nodiscard]] bool is_link(std::string_view text);

/// The keys alone, as from `parse_scene`. A link is refused if its scene names a file.
[[nodiscard]] LoadedScene read_link(std::string_view link);

/// The end of a link, from its `#`. Throws `Error` if the scene is too long for one.
[[nodiscard]] std::string link_fragment(std::string_view toml);

/// The particle file, contacts and meshes that a scene needs beside it.
[[nodiscard]] std::vector<std::filesystem::path> files_named_by(const LoadedScene& loaded);

}  // namespace carom
