#pragma once

namespace carom {

/// How a slider's travel maps to values: evenly in the logarithm, or from 0 in the square, unless
/// linear.
struct SliderScale {
    double least;
    double greatest;
    bool linear = false;

    [[nodiscard]] double share_of(double value) const;
    /// Rounded to digits that are pleasant to read, but never beyond the ends.
    [[nodiscard]] double value_at(double share) const;
};

/// To so many significant digits.
[[nodiscard]] double rounded_to(int digits, double value);

}  // namespace carom
