#pragma once

#include <optional>
#include <string>
#include <vector>

#include "carom/vector.hpp"

namespace carom {

/// A column of a chart.
struct Series {
    /// `peaks` are points that show their values.
    enum class Style { line, bars, theory, points, peaks };

    std::string name;
    Style style = Style::line;
    /// One for each of the chart's `x`, and empty where it is not defined.
    std::vector<std::optional<double>> values;
    std::optional<int> material;  ///< Whose colour it takes.
    bool hidden = false;          ///< Until it is asked for.
    std::optional<int> axis;      ///< Of a vector's part. It shows only if the chart has the same.

    [[nodiscard]] bool has_points() const {
        return style == Style::points || style == Style::peaks;
    }
};

/// A measured number, beside what theory makes of it.
struct Finding {
    enum class Kind { number, share, count };

    std::string name;
    double value = 0;
    std::optional<double> theory;
    Kind kind = Kind::number;
};

/// A sphere's momentum.
struct Arrow {
    std::string name;
    Vec3 vector{0};
    std::optional<int> material;  ///< Whose colour it takes.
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

    std::string x_unit;
    std::string y_unit;
    bool x_from_zero = false;
    std::optional<int> axis;    ///< Which part of its vectors it shows.
    std::vector<Arrow> arrows;  ///< To be laid tip to tail beside it.
    /// What the arrows may span, from the first tail. A figure of this size holds still.
    Vec3 arrows_low{0};
    Vec3 arrows_high{0};
    std::optional<int> arrows_axis;  ///< If all motion is along one, and will stay so.

    /// The middles of `count` bins from 0.
    void set_bins(std::size_t count, double width);
    /// Leaves out a series that is nowhere defined.
    void add(Series column);
};

/// Numbers read back to the same bits, and no spreadsheet takes a name for a formula.
[[nodiscard]] std::string to_csv(const Chart& chart);

}  // namespace carom
