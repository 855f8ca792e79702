#include "cli/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace carom::cli {
namespace {

constexpr std::array interrupting_signals{SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

std::atomic<int> first_signal{0};

void note_signal(int signal) {
    int none = 0;
    first_signal.compare_exchange_strong(none, signal);
}

}  // namespace

void survive_failed_writes() {
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    // An output file would get the number of a closed stream, and the messages with it.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
}

void catch_interrupts() {
    for (const int signal : interrupting_signals) {
        struct sigaction before {};
        sigaction(signal, nullptr, &before);
        // A script's background jobs ignore SIGINT without anyone having asked for that.
        if (before.sa_handler != SIG_IGN || signal == SIGINT) std::signal(signal, note_signal);
    }
}

bool interrupted() {
    return first_signal != 0;
}

int exit_status() {
    return interrupted() ? 128 + first_signal : 0;
}

}  // namespace carom::cli
