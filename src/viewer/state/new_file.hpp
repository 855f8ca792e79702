#pragma once

#include "viewer/state/session.hpp"

namespace carom {

/// Writes a file in the working folder, with a number after `stem` if that name is taken. A notice
/// says where it is, or why it is not.
void save_under_new_name(const std::string& stem, std::string_view extension,
                         std::string_view content, Session& session);

}  // namespace carom
