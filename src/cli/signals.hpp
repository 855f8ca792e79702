#pragma once

namespace carom::cli {

/// Makes a closed stream, a broken pipe and a limit on file size into errors, not into kills.
void survive_failed_writes();

/// From now on, Ctrl-C and the signals of a dropped login or a scheduler only set `interrupted`.
void catch_interrupts();
[[nodiscard]] bool interrupted();

/// 0, or after an interrupt 128 plus the number of its signal.
[[nodiscard]] int exit_status();

}  // namespace carom::cli
