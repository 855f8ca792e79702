#include "base/portable_math.hpp"

#include <cmath>
#include <numbers>

namespace carom::portable {

double log(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    // ln m = 2 artanh s, whose series gains five bits with each term.
    const double s = (mantissa - 1) / (mantissa + 1);
    double tail = 0;
    for (int power = 23; power > 1; power -= 2) tail = (tail + 1.0 / power) * (s * s);
    return exponent * std::numbers::ln2 + 2 * (s + s * tail);
}

double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    const int third = std::ilogb(x) / 3;
    const double cube = std::ldexp(std::abs(x), -3 * third);  // From 1/4 up to 8.
    double root = 1;
    for (int round = 0; round < 9; ++round) root -= (root * root * root - cube) / (3 * root * root);
    return std::copysign(std::ldexp(root, third), x);
}

Vec2 cos_sin(double turns) {
    const double quarters = 4 * (turns - std::round(turns));
    const double nearest = std::round(quarters);
    const double angle = (quarters - nearest) * (std::numbers::pi / 2);
    // Taylor's series, by Horner's rule.
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * (angle * angle) / (power * (power - 1));
        sine = 1 - sine * (angle * angle) / (power * (power + 1));
    }
    sine *= angle;
    if (nearest == 0) return {cosine, sine};
    if (nearest == 1) return {0 - sine, cosine};
    if (nearest == -1) return {sine, -cosine};
    return {-cosine, 0 - sine};
}

}  // namespace carom::portable
