#pragma once

#include "viewer/state/session.hpp"

namespace carom {

/// In the working folder, with a number after `stem` if that name is taken.
[[nodiscard]] std::filesystem::path new_name(const std::string& stem, std::string_view extension);
void notify_of_saving(const std::filesystem::path& file, Session& session);

/// Writes a file under a `new_name`. A notice says where it is, or why it is not.
void save_under_new_name(const std::string& stem, std::string_view extension,
                         std::string_view content, Session& session);

}  // namespace carom
