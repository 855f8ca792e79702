#include "physics/ledger.hpp"

#include <cmath>
#include <numeric>

namespace carom {
namespace {

constexpr std::size_t most_blocks = 32;
constexpr std::size_t fewest_blocks_for_an_error = 8;

}  // namespace

void BlockAverage::close_block() {
    blocks_.push_back(open_);
    open_ = {};
    ticks_in_open_ = 0;
    if (blocks_.size() < most_blocks) return;
    for (std::size_t i = 0; i < most_blocks / 2; ++i) {
        blocks_[i] = blocks_[2 * i] + blocks_[2 * i + 1];
    }
    blocks_.resize(most_blocks / 2);
    ticks_in_block_ *= 2;
}

void BlockAverage::add_ticks(std::span<const Integrals> parts) {
    Integrals open = open_;  // A copy stays in registers.
    std::int64_t ticks_left = ticks_in_block_ - ticks_in_open_;
    for (const Integrals& part : parts) {
        open += part;
        if (--ticks_left != 0) continue;
        open_ = open;
        close_block();
        open = {};
        ticks_left = ticks_in_block_;
    }
    open_ = open;
    ticks_in_open_ = ticks_in_block_ - ticks_left;
}

Integrals BlockAverage::total() const {
    return std::accumulate(blocks_.begin(), blocks_.end(), open_);
}

BlockAverage::Ratio BlockAverage::ratio(double Integrals::*numerator,
                                        double Integrals::*denominator) const {
    const Integrals total = this->total();
    if (!(total.*denominator > 0)) return {};
    const double value = total.*numerator / total.*denominator;
    if (blocks_.size() < fewest_blocks_for_an_error) return {value, std::nullopt};

    // Blocks differ in length, so this is the variance of a ratio estimator.
    double variance = 0;
    for (const Integrals& block : blocks_) {
        const double residual =
            (block.*numerator - value * block.*denominator) / total.*denominator;
        variance += residual * residual;
    }
    const auto count = static_cast<double>(blocks_.size());
    return {value, std::sqrt(variance * count / (count - 1))};
}

bool BlockAverage::is_steady(double Integrals::*quantity) const {
    std::vector<double> values;
    for (const Integrals& block : blocks_) {
        if (block.duration > 0) values.push_back(block.*quantity / block.duration);
    }
    if (values.size() < most_blocks / 2) return true;
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double deviations = 0;
    double steps = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        deviations += (values[i] - mean) * (values[i] - mean);
        if (i > 0) steps += (values[i] - values[i - 1]) * (values[i] - values[i - 1]);
    }
    if (std::sqrt(deviations / count) <= 1e-6 * std::abs(mean)) return true;
    // Von Neumann's test: by chance this is 0, with a standard deviation just under 1.
    return (1 - steps / (2 * deviations)) * std::sqrt(count) < 3;
}

}  // namespace carom
