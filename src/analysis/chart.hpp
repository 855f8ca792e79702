#pragma once

#include <optional>
#include <string>
#include <vector>

namespace carom {

/// A column of a chart.
struct Series {
    enum class Style { line, bars, theory };

    std::string name;
    Style style = Style::line;
    /// One for each of the chart's `x`, and empty where it is not defined.
    std::vector<std::optional<double>> values;
    std::optional<int> material;  ///< Whose colour it takes.
    bool hidden = false;          ///< Until it is asked for.
};

/// A measured number, beside what theory makes of it.
struct Finding {
    enum class Kind { number, share, count };

    std::string name;
    double value = 0;
    std::optional<double> theory;
    Kind kind = Kind::number;
};

/// A plot as a table of numbers, which says nothing about drawing.
struct Chart {
    std::string x_name;
    std::string y_name;
    std::vector<double> x;           ///< Rising.
    std::vector<std::string> names;  ///< Of the rows, where they have any.
    double bin_width = 0;            ///< Where `x` holds the middles of bins.
    bool logarithmic = false;        ///< Whether the values are best read by their powers of ten.
    std::vector<Series> series;
    std::vector<Finding> findings;
    /// What to know when reading it, or why it is empty.
    std::vector<std::string> remarks;

    /// The middles of `count` bins from 0.
    void set_bins(std::size_t count, double width);
    /// Leaves out a series that is nowhere defined.
    void add(Series column);
};

/// Numbers read back to the same bits, and no spreadsheet takes a name for a formula.
[[nodiscard]] std::string to_csv(const Chart& chart);

}  // namespace carom
