#pragma once

#include <string>
#include <vector>

namespace carom {

/// An axis of a plot: a range, and round numbers within it.
class Scale {
public:
    /// A range that is empty, or lost in rounding, is widened.
    Scale(double low, double high, double most_ticks);

    /// The same ticks, with the ends moved out to the next.
    [[nodiscard]] Scale rounded_outward() const;
    /// From 0 at the low end to 1 at the high end.
    [[nodiscard]] double share(double value) const { return (value - low_) / (high_ - low_); }
    [[nodiscard]] double value_at(double share) const { return low_ + share * (high_ - low_); }
    [[nodiscard]] std::vector<double> ticks() const;
    /// With just the digits that tell a tick from its neighbours.
    [[nodiscard]] std::string label(double tick) const;

private:
    double low_;
    double high_;
    double step_;
};

/// The least of 1, 2 and 5 times a power of ten that is not below `value`.
[[nodiscard]] double round_step(double value);

}  // namespace carom
