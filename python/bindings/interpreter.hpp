#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "carom/simulation.hpp"

namespace carom::python {

namespace nb = nanobind;

/// The longest that work goes on without giving Python's signal handlers their turn.
inline constexpr std::chrono::milliseconds signal_interval{50};

/// Releases the interpreter's lock while it lives.
class Unlocked {
public:
    Unlocked() = default;
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { relock(); }

    /// Throws what a signal handler raises, such as KeyboardInterrupt.
    [[nodiscard]] ProgressCallback signal_check() {
        return [this, owner = std::this_thread::get_id()](double /*share*/) {
            if (std::this_thread::get_id() != owner || Clock::now() < next_check_) return;
            relock();
            if (PyErr_CheckSignals() != 0) throw nb::python_error();
            thread_ = PyEval_SaveThread();
            next_check_ = Clock::now() + signal_interval;
        };
    }

private:
    using Clock = std::chrono::steady_clock;

    void relock() {
        try {
            if (thread_) PyEval_RestoreThread(thread_);
            thread_ = nullptr;
        } catch (...) {
            // An interpreter that is exiting ends a daemon thread by unwinding it, which would
            // abort the process in these frames. Python 3.14 leaves it waiting, as we do.
            while (true) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }

    PyThreadState* thread_ = PyEval_SaveThread();
    Clock::time_point next_check_ = Clock::now() + signal_interval;
};

/// For a function that touches no Python object.
using WithoutLock = nb::call_guard<Unlocked>;

/// Messages may quote a file's name or content, which need not be UTF-8.
[[nodiscard]] inline nb::str text_of(std::string_view text) {
    return nb::steal<nb::str>(PyUnicode_DecodeUTF8(
        text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
}

[[nodiscard]] inline nb::list texts_of(std::span<const std::string> texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(text_of(text));
    return list;
}

/// Does work that adds to a list of notes, without the lock, and returns them.
template <class Work>
[[nodiscard]] nb::list notes_from(const Work& work) {
    std::vector<std::string> notes;
    {
        const Unlocked unlocked;
        work(notes);
    }
    return texts_of(notes);
}

}  // namespace carom::python
