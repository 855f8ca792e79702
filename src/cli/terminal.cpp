#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "carom/error.hpp"

namespace carom::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupt_seen{false};

void to_standard_error(const std::string& text) {
    std::fputs(text.c_str(), stderr);
}

/// Names and values from files must not steer the terminal.
std::string inert(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(
        shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return shown;
}

}  // namespace

void print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output; check that there is room where it leads");
    }
}

void print_notes(const Notes& notes) {
    for (const std::string& note : notes) to_standard_error(fmt::format("note: {}\n", inert(note)));
}

void print_error(std::string_view message) {
    to_standard_error(fmt::format("carom: {}\n", inert(message)));
}

void catch_interrupts() {
    for (const int signal : {SIGINT, SIGTERM})
        std::signal(signal, [](int) { interrupt_seen = true; });
}

bool interrupted() {
    return interrupt_seen;
}

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)),
      next_(isatty(STDERR_FILENO) != 0 ? start_ + 300ms : Clock::time_point::max()) {}

ProgressBar::~ProgressBar() {
    if (drawn_) std::fputs("\r\x1b[K", stderr);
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
    to_standard_error(fmt::format("\r{} [{:<{}}] {:3.0f}%{}\x1b[K", label_,
                                  std::string(static_cast<std::size_t>(share * width), '='), width,
                                  100 * share, left));
}

}  // namespace carom::cli
