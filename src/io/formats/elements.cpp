#include "io/formats/elements.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

const std::vector<std::string_view>& symbols() {
    static const std::vector<std::string_view> list = [] {
        std::vector<std::string_view> words;
        split_words(
            "X H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga "
            "Ge As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd "
            "Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac "
            "Th Pa U Np Pu Am Cm Bk Cf Es Fm Md No Lr Rf Db Sg Bh Hs Mt Ds Rg Cn Nh Fl Mc Lv Ts Og",
            words);
        return words;
    }();
    return list;
}

}  // namespace

int atomic_number(std::string_view symbol) {
    if (symbol.size() > 2) return 0;
    const auto found = std::ranges::find(symbols(), lowercase(symbol), lowercase);
    return found == symbols().end() ? 0 : static_cast<int>(found - symbols().begin());
}

std::string_view element_symbol(double number) {
    const bool is_element = number >= 1 && number < static_cast<double>(symbols().size());
    return symbols()[is_element ? static_cast<std::size_t>(number) : 0];
}

}  // namespace carom
