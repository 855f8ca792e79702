#include "model/contact_law.hpp"

#include <set>

#include "model/materials.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

template <class Overrides>
ContactLaw overridden(const ContactLaw& law, const Overrides& by) {
    return {by.restitution.value_or(law.restitution),
            by.restitution_falloff.value_or(law.restitution_falloff),
            by.friction.value_or(law.friction),
            by.rolling_friction.value_or(law.rolling_friction),
            by.tangential_restitution.value_or(law.tangential_restitution),
            by.stick.value_or(law.stick)};
}

ContactLaw mixed(const ContactLaw& a, const ContactLaw& b) {
    return {std::min(a.restitution, b.restitution),
            std::max(a.restitution_falloff, b.restitution_falloff),
            std::min(a.friction, b.friction),
            std::min(a.rolling_friction, b.rolling_friction),
            std::min(a.tangential_restitution, b.tangential_restitution),
            a.stick && b.stick};
}

}  // namespace

ContactLaws::ContactLaws(const Snapshot& state)
    : count_(static_cast<int>(state.materials.size()) + 1),
      wall_(material_number(state.materials, state.box.material, "box.material")) {
    const Physics& physics = state.physics;
    std::vector<ContactLaw> own{{physics.restitution, physics.restitution_falloff, physics.friction,
                                 physics.rolling_friction, physics.tangential_restitution,
                                 physics.stick}};
    for (const Material& material : state.materials)
        own.push_back(overridden(own.front(), material));
    table_.clear();
    for (const ContactLaw& a : own) {
        for (const ContactLaw& b : own) table_.push_back(mixed(a, b));
    }
    for (const MaterialPair& pair : state.pairs) {
        const int a = material_number(state.materials, pair.materials[0], "pair");
        const int b = material_number(state.materials, pair.materials[1], "pair");
        table_[b * count_ + a] = table_[a * count_ + b] = overridden(between(a, b), pair);
    }
    with_bare_surface_.clear();
    for (int material = 0; material < count_; ++material)
        with_bare_surface_.emplace_back(between(material, material)).stick = false;
    survey(state);
}

void ContactLaws::survey(const Snapshot& state) {
    const auto note = [&](const ContactLaw& law) {
        (law.is_elastic() ? any_elastic_ : any_inelastic_) = true;
        least_restitution_ = std::min(least_restitution_, law.restitution);
        any_stick_ = any_stick_ || law.stick;
        any_friction_ = any_friction_ || law.friction > 0;
        any_rolling_friction_ = any_rolling_friction_ || law.rolling_friction > 0;
    };
    std::vector<bool> used(count_);
    for (const Particle& sphere : state.spheres) used[sphere.material] = true;
    for (const Inlet& inlet : state.inlets)
        used[material_number(state.materials, inlet.material, "inlet")] = true;
    std::set<int> surfaces;
    if (Space(state).wall_area() > 0) surfaces.insert(wall_);
    for (const Obstacle& obstacle : state.obstacles)
        surfaces.insert(material_number(state.materials, obstacle.material, "obstacle"));
    for (int a = 0; a < count_; ++a) {
        if (!used[a]) continue;
        for (const int surface : surfaces) note(with_surface(a, surface));
        for (int b = 0; b <= a; ++b) {
            if (used[b]) note(between(a, b));
        }
    }
}

}  // namespace carom
