#include "cli/terminal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <utility>

#include "base/utf8.hpp"
#include "carom/error.hpp"
#include "cli/signals.hpp"

namespace carom::cli {
namespace {

using namespace std::chrono_literals;

int message_stream = STDERR_FILENO;

}  // namespace

void write_message(std::string_view text) {
    // With nobody left to tell, the work goes on.
    [[maybe_unused]] const ssize_t written = write(message_stream, text.data(), text.size());
}

void silence_libraries() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0) return;
    message_stream = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
}

void print_result(std::string_view result) {
    // Names from files must not steer the terminal.
    const std::string text = with_escaped_controls(result);
    if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
        return;
    // A dropped login takes the terminal with it.
    if (interrupted()) return;
    // Results come after the files, so a reader such as `head` may end us as it does any program.
    if (errno == EPIPE) {
        std::signal(SIGPIPE, SIG_DFL);
        std::raise(SIGPIPE);
    }
    throw Error("cannot write to standard output; check that there is room where it leads");
}

void print_notes(const Notes& notes) {
    for (const std::string& note : notes) write_message(fmt::format("note: {}\n", printable(note)));
}

void print_error(std::string_view message) {
    write_message(fmt::format("carom: {}\n", printable(message)));
}

bool reporting_failure(const std::function<void()>& work) {
    // An output that failed is tried once more for keeping, and may fail in the same words.
    static std::string last_message;
    try {
        work();
        return true;
    } catch (const std::bad_alloc&) {
        print_error("out of memory; use fewer spheres or a smaller picture");
    } catch (const std::exception& error) {
        if (std::exchange(last_message, error.what()) != error.what()) print_error(error.what());
    }
    return false;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_(isatty(message_stream) != 0 ? start_ + 300ms : Clock::time_point::max()) {}

ProgressBar::~ProgressBar() {
    if (drawn_) write_message("\r\x1b[K");
}

void ProgressBar::show(double share) {
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    next_ = now + 100ms;
    drawn_ = true;
    constexpr int width = 30;
    share = std::clamp(share, 0.0, 1.0);
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const std::string left =
        share > 0 ? fmt::format(", {:.0f} s left", std::min(elapsed * (1 - share) / share, 1e9))
                  : "";
    write_message(fmt::format("\r{} [{:<{}}] {:3.0f}%{}\x1b[K", label_,
                              std::string(static_cast<std::size_t>(share * width), '='), width,
                              100 * share, left));
}

}  // namespace carom::cli
