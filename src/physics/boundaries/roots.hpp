#pragma once

#include <array>
#include <cstddef>
#include <utility>

namespace carom {

/// Coefficients, from the constant up.
template <std::size_t Terms>
using Polynomial = std::array<double, Terms>;

template <std::size_t Terms>
[[nodiscard]] double value_at(const Polynomial<Terms>& polynomial, double x) {
    double value = 0;
    for (std::size_t i = Terms; i-- > 0;) value = value * x + polynomial[i];
    return value;
}

/// Calls `visit(x)`, in rising order, wherever the polynomial changes sign between `low` and
/// `high`.
template <std::size_t Terms, class Visit>
void visit_roots(const Polynomial<Terms>& polynomial, double low, double high, Visit visit) {
    // Between two roots of its slope it has at most one of its own.
    const auto search_up_to = [&](double end) {
        double start = std::exchange(low, end);
        const bool rises = value_at(polynomial, start) < 0;
        if (rises == (value_at(polynomial, end) < 0)) return;
        for (int halving = 0; halving < 56; ++halving) {
            const double middle = (start + end) / 2;
            ((value_at(polynomial, middle) < 0) == rises ? start : end) = middle;
        }
        visit(end);
    };
    if constexpr (Terms > 2) {
        Polynomial<Terms - 1> slope{};
        for (std::size_t i = 1; i < Terms; ++i)
            slope[i - 1] = static_cast<double>(i) * polynomial[i];
        visit_roots(slope, low, high, search_up_to);
    }
    search_up_to(high);
}

}  // namespace carom
