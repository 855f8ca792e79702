#include "model/unit_labels.hpp"

#include <array>
#include <cstdlib>
#include <utility>

namespace carom {
namespace {

const char* derived_si_unit(Dimension of) {
    if (of == dimension::energy) return "J";
    if (of == dimension::force) return "N";
    if (of == dimension::pressure(3)) return "Pa";
    return of == dimension::pressure(2) ? "N/m" : nullptr;
}

}  // namespace

std::string unit_label(Dimension of, const UnitNames& names) {
    static const UnitNames si{{"length", "m"}, {"mass", "kg"}, {"time", "s"}};
    if (names == si && derived_si_unit(of)) return derived_si_unit(of);

    constexpr std::array exponents{"", "", "²", "³"};
    std::string above;
    std::string below;
    int divisors = 0;
    for (const auto& [base, power] :
         {std::pair{"mass", of.mass}, {"length", of.length}, {"time", of.time}}) {
        if (power == 0) continue;
        const auto name = names.find(base);
        if (name == names.end() || name->second.empty()) return {};
        std::string& side = power > 0 ? above : below;
        side += (side.empty() ? "" : "·") + name->second + exponents.at(std::abs(power));
        divisors += power < 0 ? 1 : 0;
    }
    if (divisors == 0) return above;
    return (above.empty() ? "1" : above) + '/' + (divisors > 1 ? '(' + below + ')' : below);
}

}  // namespace carom
