#pragma once

#include <chrono>

#include "cli/job.hpp"
#include "io/inputs.hpp"
#include "sim/engine.hpp"

namespace carom::cli {

/// Keeps a run's `--checkpoint` up to date. An older file of that name is moved aside, unless the
/// run continues it.
class Checkpointer {
public:
    Checkpointer(const RunArguments& arguments, const LoadedScene& loaded);

    [[nodiscard]] bool is_due() const;
    /// The outputs must be on the disk as far as the job says.
    void save(const Engine& engine, const Job& job);
    /// To be called once the outputs have their names.
    void save_finished(const Engine& engine);

private:
    void write(const Engine& engine, SavedFields job);
    void move_older_aside();

    std::filesystem::path name_;
    const Scene& recipe_;
    double interval_;
    std::chrono::steady_clock::time_point last_saved_ = std::chrono::steady_clock::now();
    bool may_replace_;
    /// That of a finished run, which goes like any older output once this run has finished too.
    std::optional<std::filesystem::path> older_;
    /// Always open for the next checkpoint, which keeps other runs from taking the name.
    std::optional<StateWriter> writer_;
};

}  // namespace carom::cli
