#pragma once

namespace carom::cli {

/// A graphics driver that runs out of memory prints what it likes and crashes. From now on its
/// output is dropped, and a crash ends the program with our own message and status. With
/// CAROM_GL_DEBUG set, nothing changes.
void guard_against_driver();

}  // namespace carom::cli
