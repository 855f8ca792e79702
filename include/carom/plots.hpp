#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/simulation.hpp"

namespace carom {

/// A plot as numbers, with the columns that `carom run --plot` writes.
struct PlotData {
    /// A measured number, beside what theory makes of it.
    struct Finding {
        std::string name;
        double value = 0;
        std::optional<double> theory;
    };

    /// The horizontal axis, and then each series. A value that is not defined is NaN.
    std::vector<Column> columns;
    /// Where the horizontal axis counts things, such as sensors.
    std::vector<std::string> row_names;
    std::vector<Finding> findings;
    std::vector<std::string> remarks;
};

/// Turns frames into plots, as docs/plots.md describes them. All members may throw `Error`.
class PlotRecorder {
public:
    /// The names are those of `view.plot`, and `scene` gives the rest of the view. `threads` never
    /// changes a result.
    PlotRecorder(const std::vector<std::string>& names, const Scene& scene, int threads = 0);
    PlotRecorder(const PlotRecorder&) = delete;
    PlotRecorder& operator=(const PlotRecorder&) = delete;
    ~PlotRecorder();

    /// A run as it is now. It takes the simulation's `measure_lap`.
    void add(Simulation& simulation);
    /// A frame alone, such as one of a file, which has no pressure and no sensors.
    void add(const Snapshot& snapshot);
    /// Of the plot at this place among the names.
    [[nodiscard]] PlotData data(std::size_t plot = 0) const;

private:
    struct Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace carom
