#include "sim/cautions.hpp"

#include "base/translation.hpp"
#include "model/groups.hpp"
#include "model/totals.hpp"
#include "physics/solver_choice.hpp"

namespace carom {

void caution_if_sticky(const ContactLaws& laws, Notes& notes) {
    const std::string_view note =
        tr("in the exact solver nothing sticks: spheres that already touch pass a blow on without "
           "loss; for clumps that stay together, choose the stepped solver");
    if (laws.least_restitution() < least_exact_restitution && std::ranges::count(notes, note) == 0)
        notes.emplace_back(note);
}

void caution_if_default_temperature_is_vast(const Scene& scene, const Snapshot& start,
                                            Notes& notes) {
    constexpr double least_usual_mass = 1e-3;
    for (std::size_t index = 0; index < scene.fills.size(); ++index) {
        const Fill& fill = scene.fills[index];
        if (fill.temperature || fill.speed || fill.count == 0) continue;
        const double mass = total_mass(fill_group(scene, index).in(start.spheres)) /
                            static_cast<double>(fill.count);
        if (mass >= least_usual_mass) continue;
        notes.push_back(
            tr("fill.{0} has the default temperature of 1, which for its mass of {1:.3g} "
               "means speeds of about {2:.3g}; "
               "to start from rest, set fill.{0}.temperature = 0",
               index, mass, std::sqrt(scene.physics.dimensions / mass)));
    }
}

}  // namespace carom
