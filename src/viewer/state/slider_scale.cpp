#include "viewer/state/slider_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/numbers.hpp"

namespace carom {

double rounded_to(int digits, double value) {
    return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

double SliderScale::share_of(double value) const {
    if (!(greatest > least)) return 1;
    if (linear) return (value - least) / (greatest - least);
    if (least == 0) return std::sqrt(std::max(0.0, value) / greatest);
    return std::log(std::max(value, least) / least) / std::log(greatest / least);
}

double SliderScale::value_at(double share) const {
    if (!(greatest > least)) return greatest;
    if (linear) {
        const double step = std::pow(10.0, std::floor(std::log10((greatest - least) / 30)));
        const double steps = std::round(std::lerp(least, greatest, share) / step);
        return std::clamp(rounded_to(12, steps * step), least, greatest) + 0.0;
    }
    const double value =
        least == 0 ? greatest * share * share : least * std::pow(greatest / least, share);
    return std::clamp(rounded_to(2, value), least, greatest);
}

}  // namespace carom
