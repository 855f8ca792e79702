#include "sim/cautions.hpp"

#include <fmt/core.h>

#include "model/totals.hpp"

namespace carom {

void caution_if_sticky(const ContactLaws& laws, Notes& notes) {
    constexpr std::string_view note =
        "in the exact solver nothing sticks: spheres that already touch pass a blow on without "
        "loss; for clumps that stay together, choose the stepped solver";
    if (laws.least_restitution() < 0.1 && std::ranges::count(notes, note) == 0)
        notes.emplace_back(note);
}

void caution_if_flowing(const Snapshot& start, Notes& notes) {
    const Space space(start);
    const double energy = translational_energy(start.spheres);
    if (energy == 0 || start.box.temperature || !start.obstacles.empty()) return;
    const Vec3 current = total_momentum(start.spheres) * Vec3(space.periodic);
    const double share = squared(current) / (2 * total_mass(start.spheres)) / energy;
    // Chance alone puts about one sphere's energy there.
    if (share < std::max(0.01, 10 / static_cast<double>(start.spheres.size()))) return;
    notes.push_back(fmt::format(
        "{:.0f}% of the kinetic energy is in a current through the periodic sides, and counts as "
        "temperature and pressure; for a fluid at rest, take the mean velocity out first",
        100 * share));
}

}  // namespace carom
