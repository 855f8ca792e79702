#include "analysis/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/translation.hpp"

namespace carom {
namespace {

/// Of a step: what rounding may put between a tick and an end that are meant to be the same.
constexpr double tick_slack = 1e-6;

int decade_of(double value) {
    return static_cast<int>(std::floor(std::log10(value) + 1e-9));
}

}  // namespace

double round_step(double value) {
    const double decade = std::pow(10.0, decade_of(value));
    for (const double factor : {1, 2, 5}) {
        if (value <= factor * decade * (1 + tick_slack)) return factor * decade;
    }
    return 10 * decade;
}

Scale::Scale(double low, double high, double most_ticks) : low_(low), high_(high) {
    const double size = std::max(std::abs(low), std::abs(high));
    if (size < 1e-290) {
        high_ = 1;
    } else if (high - low < 1e-12 * size) {
        high_ = low + size;
    }
    step_ = round_step((high_ - low_) / std::clamp(most_ticks, 2.0, 50.0));
}

Scale Scale::rounded_outward() const {
    Scale wider = *this;
    wider.low_ = step_ * std::floor(low_ / step_ + tick_slack);
    wider.high_ = step_ * std::ceil(high_ / step_ - tick_slack);
    return wider;
}

std::vector<double> Scale::ticks() const {
    std::vector<double> ticks;
    const auto last = std::llround(std::floor(high_ / step_ + tick_slack));
    for (auto i = std::llround(std::ceil(low_ / step_ - tick_slack)); i <= last; ++i) {
        ticks.push_back(static_cast<double>(i) * step_);
    }
    return ticks;
}

std::string Scale::label(double tick) const {
    if (tick == 0) return "0";
    const int last_digit = decade_of(step_);
    const double size = std::abs(tick);
    return (tick < 0 ? "−" : "") +
           localized(last_digit >= -4 && last_digit < 5
                         ? fmt::format("{:.{}f}", size, std::max(0, -last_digit))
                         : fmt::format("{:.{}e}", size, std::max(0, decade_of(size) - last_digit)));
}

}  // namespace carom
