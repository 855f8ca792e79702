#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace carom::cli {

/// To standard output. Throws `Error` if that cannot be written.
void print_result(std::string_view result);
void print_notes(const Notes& notes);
void print_error(std::string_view message);

/// Does the work, and returns whether it went well. If it throws, the error is printed.
bool reporting_failure(const std::function<void()>& work);

/// Our own text, as it is, to standard error. A signal handler may call it.
void write_message(std::string_view text);
/// From now on, only the functions here reach standard error.
void silence_libraries();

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
