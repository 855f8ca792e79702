#include "cli/graphics/driver_guard.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"

namespace carom::cli {
namespace {

void report_crash(int /*signal*/) {
    // Several of the driver's threads may crash at once.
    static std::atomic_flag is_reported;
    while (is_reported.test_and_set()) pause();
    write_message(
        "carom: drawing crashed, as it does when the graphics driver is out of memory; use fewer "
        "spheres or a smaller --size, or set CAROM_GL_DEBUG=1 to hear the driver\n");
    _exit(exit_failure);
}

}  // namespace

void guard_against_driver() {
    if (std::getenv("CAROM_GL_DEBUG")) return;
    silence_libraries();
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT}) std::signal(signal, report_crash);
}

}  // namespace carom::cli
