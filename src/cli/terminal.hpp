#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace carom::cli {

/// To standard output. Throws `Error` if that cannot be written.
void print_result(std::string_view text);
void print_notes(const Notes& notes);
void print_error(std::string_view message);

/// From now on, Ctrl-C or a request to terminate only sets `interrupted`.
void catch_interrupts();
[[nodiscard]] bool interrupted();

/// Shown on standard error, if that is a terminal and the work takes more than a moment.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double share);

private:
    using Clock = std::chrono::steady_clock;
    std::string label_;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_;
    bool drawn_ = false;
};

}  // namespace carom::cli
