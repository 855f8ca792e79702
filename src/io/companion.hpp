#pragma once

#include "io/loaded_scene.hpp"
#include "io/safe_file.hpp"

// A state keeps what is too long for TOML in a companion: a text file beside it, which it names
// along with its checksum. The state is renamed into place first, so after a kill its companion
// may still be a part. The checksum finds it there.

namespace carom {

/// Where its content is now. Nothing if that has changed or gone.
[[nodiscard]] std::optional<std::filesystem::path> find_companion(const CompanionFile& companion);

/// Whether `file` is STATE.KIND.EXT or STATE.KIND-N.EXT, beside the state.
[[nodiscard]] bool is_named_after(const std::filesystem::path& state, std::string_view kind,
                                  const std::filesystem::path& file);

/// The name for a state's companion, such as STATE.spheres.xyz. It gets a number if a file of that
/// name exists, unless that is still the companion `older` of the state that is being replaced.
[[nodiscard]] std::filesystem::path name_companion(const std::filesystem::path& state,
                                                   std::string_view kind,
                                                   std::string_view extension,
                                                   const std::optional<CompanionFile>& older,
                                                   Notes& notes);

[[nodiscard]] std::string checksum_text(std::uint32_t checksum);

}  // namespace carom
