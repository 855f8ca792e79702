#pragma once

#include <cmath>
#include <optional>

#include "carom/vector.hpp"

namespace carom {

/// The least-squares line through some points, by Welford's updates.
class LineFit {
public:
    void add(Vec2 point) {
        const double offset = point.x - mean_.x;
        mean_ += (point - mean_) / ++count_;
        spread_ += offset * (point - mean_);
    }

    /// Empty unless the points are finite, and differ in x.
    [[nodiscard]] std::optional<double> slope() const {
        if (spread_.x > 0 && std::isfinite(spread_.y)) return spread_.y / spread_.x;
        return std::nullopt;
    }

private:
    double count_ = 0;
    Vec2 mean_{0};
    Vec2 spread_{0};  // Of x with x, and with y.
};

}  // namespace carom
