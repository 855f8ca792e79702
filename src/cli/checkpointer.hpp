#pragma once

#include <chrono>

#include "cli/job.hpp"
#include "sim/engine.hpp"

namespace carom::cli {

/// Keeps a run's `--checkpoint` up to date.
class Checkpointer {
public:
    /// A new run moves an older file of that name aside at once, so that `resume` cannot take it
    /// for this run's. If the run is then refused, the file is put back.
    Checkpointer(const RunArguments& arguments, bool is_resumed);
    Checkpointer(const Checkpointer&) = delete;
    Checkpointer& operator=(const Checkpointer&) = delete;
    ~Checkpointer();

    [[nodiscard]] bool is_due() const;
    /// The outputs must be on the disk as far as the job says. The job learns which files there
    /// are.
    void save(const Engine& engine, const Scene& recipe, Job& job);
    /// To be called once the outputs have their names.
    void save_finished(const Engine& engine, const Scene& recipe, const Job& job);

private:
    void write(const Engine& engine, const Scene& recipe, SavedFields job);
    void move_older_aside();

    std::filesystem::path name_;
    double interval_;
    std::chrono::steady_clock::time_point last_saved_ = std::chrono::steady_clock::now();
    /// The run starts from the older file, which must stay until it has been read.
    bool is_input_;
    // Where the older file is, and what is to be said of that, until the first checkpoint.
    std::filesystem::path older_;
    std::string older_note_;
    bool older_may_go_ = false;  ///< Like any older output, once this run has finished.
    /// Always open for the next checkpoint, which keeps other runs from taking the name.
    std::optional<StateWriter> writer_;
};

}  // namespace carom::cli
