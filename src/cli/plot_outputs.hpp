#pragma once

#include <list>

#include "analysis/run_charts.hpp"
#include "cli/commands.hpp"
#include "io/safe_file.hpp"

namespace carom::cli {

/// The files of `--plot`. They are opened at once, and filled at the end.
class PlotOutputs {
public:
    PlotOutputs(const RunArguments& arguments, const LoadedScene& loaded);

    [[nodiscard]] bool empty() const { return requests_.empty(); }
    [[nodiscard]] RunCharts& charts() { return charts_; }

    /// Puts the plots on the disk, ready for `commit`.
    void write();
    void commit();
    /// For unfinished work: saves these charts under names that replace nothing, and adds those to
    /// `names`. Returns false if one could not be kept.
    bool keep(const RunCharts& charts, std::vector<std::filesystem::path>& names);

private:
    std::vector<PlotRequest> requests_;
    RunCharts charts_;
    std::list<SafeFile> files_;  // Of the last requests: each is dropped once it is committed.
    Notes findings_;
};

/// `carom run` without `--time`: the plots of a particle file's own frames. Returns the exit
/// status.
int plot_frames(const RunArguments& arguments);

}  // namespace carom::cli
