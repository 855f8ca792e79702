#pragma once

namespace carom {

/// Closes the menu or the drop-down list that is open, and returns whether there was one. Dear
/// ImGui does that on Escape only if the keyboard also moves its focus.
bool close_open_menu();

}  // namespace carom
