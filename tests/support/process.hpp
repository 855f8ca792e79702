#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>

#include "support/files.hpp"

namespace carom::test {

using Words = std::vector<std::string>;

struct Outcome {
    int status = 0;  ///< The exit status, or minus the signal that ended it.
    std::string out;
    std::string err;
};

/// A child process, which is ended with its owner.
class Process {
public:
    Process(const Words& command, const std::filesystem::path& folder);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    [[nodiscard]] bool running();
    void signal(int number) const;
    [[nodiscard]] std::string output_so_far() const { return streams_.read("out"); }
    Outcome wait();

private:
    Folder streams_;
    pid_t id_;
    std::optional<int> status_;
};

/// The command for the built program, with arguments separated by spaces, and optionally after a
/// launcher such as `env`.
[[nodiscard]] Words carom_command(const std::string& arguments, Words launcher = {});
Outcome run_carom(const std::string& arguments, const Folder& folder, Words launcher = {});

/// Polls until the condition holds, for as long as even a slow machine could need.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

}  // namespace carom::test
