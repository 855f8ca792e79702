#pragma once

#include <list>

#include "cli/output.hpp"
#include "cli/plot_outputs.hpp"

namespace carom::cli {

/// The files of one run, but for its checkpoint. None replaces an older file until all are whole.
class RunOutputs {
public:
    /// `progress` is that of a run which is being resumed, and otherwise empty.
    RunOutputs(const RunArguments& arguments, const LoadedScene& loaded,
               const std::vector<OutputProgress>& progress);

    /// Adds a row to the log and, with `--every`, a frame to each trajectory.
    void add_frame(const Engine& engine, double seconds);
    [[nodiscard]] bool has_plots() const { return !plots_.empty(); }
    [[nodiscard]] RunCharts& charts() { return plots_.charts(); }
    /// Shows the plots this moment, unless they have seen it. Returns whether it did.
    bool add_to_plots(const Engine& engine) { return add_to(charts(), engine); }
    /// For each `--out`, and then for the log.
    [[nodiscard]] std::vector<OutputProgress> progress() const;
    /// Puts the frames so far on the disk, and tells an earlier progress how long the files are
    /// now.
    void sync_frames(std::vector<OutputProgress>& progress);

    void commit(const Engine& engine, const Snapshot& last);
    /// For a run that did not finish. Returns false if something could not be kept.
    bool keep(const Engine& engine);
    /// The names that `keep` has given in place of the outputs' own.
    [[nodiscard]] std::vector<std::filesystem::path> kept_names() const;

private:
    [[nodiscard]] bool takes_every_frame(const Output& output) const {
        return arguments_.every && output.holds_frames();
    }
    void open(const Inputs& inputs);
    void reopen(const std::vector<OutputProgress>& progress);
    void write_contacts_of(const Snapshot& last);
    bool add_to(RunCharts& charts, const Engine& engine) const;
    bool keep_log();
    bool keep_plots(const Engine& engine);
    bool keep_contacts(const Snapshot& last);

    const RunArguments& arguments_;
    const Scene& recipe_;
    PlotOutputs plots_;
    std::list<Output> outputs_;
    // Each of these is dropped once it is committed.
    std::optional<SafeFile> log_;
    std::optional<SafeFile> contacts_;
    std::vector<std::filesystem::path> kept_tables_;
    std::uint64_t rows_ = 0;
};

}  // namespace carom::cli
