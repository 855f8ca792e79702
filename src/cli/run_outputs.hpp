#pragma once

#include <list>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "sim/engine.hpp"

namespace carom::cli {

/// The files of one run. None replaces an older file until all are whole.
class RunOutputs {
public:
    RunOutputs(const RunArguments& arguments, const LoadedScene& loaded);

    /// Adds a row to the log and, with `--every`, a frame to each trajectory.
    void add_frame(const Engine& engine, double seconds);
    void commit(const Snapshot& last);
    /// For a run that did not finish. Returns false if something could not be kept.
    bool keep(const Engine& engine);

private:
    [[nodiscard]] bool takes_every_frame(const Output& output) const {
        return every_frame_ && output.holds_frames();
    }
    bool keep_log();

    const Scene& recipe_;
    bool every_frame_;
    std::list<Output> outputs_;
    std::filesystem::path log_name_;
    std::optional<SafeFile> log_;
    std::size_t rows_ = 0;
};

}  // namespace carom::cli
