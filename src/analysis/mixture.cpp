#include "analysis/mixture.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

/// The materials in use, the most numerous first.
std::vector<int> materials_in_use(const Snapshot& snapshot) {
    std::vector<std::size_t> counts(snapshot.materials.size() + 1);
    for (const Particle& sphere : snapshot.spheres) {
        // A file's types need not have been defined as materials.
        const auto material = static_cast<std::size_t>(sphere.material);
        if (material >= counts.size()) counts.resize(material + 1);
        ++counts[material];
    }
    std::vector<int> used;
    for (std::size_t material = 0; material < counts.size(); ++material) {
        if (counts[material] > 0) used.push_back(static_cast<int>(material));
    }
    std::ranges::stable_sort(used, [&](int a, int b) { return counts[a] > counts[b]; });
    return used;
}

const Material* material_at(const Snapshot& snapshot, int number) {
    const bool defined = number > 0 && number <= std::ssize(snapshot.materials);
    return defined ? &snapshot.materials[number - 1] : nullptr;
}

std::optional<double> common_restitution(const Snapshot& snapshot, const std::vector<int>& used) {
    const Physics& physics = snapshot.physics;
    std::optional<double> common;
    const auto agrees = [&](const auto& own, double restitution) {
        const double value = own.restitution.value_or(restitution);
        if (!common) common = value;
        return value == *common &&
               own.restitution_falloff.value_or(physics.restitution_falloff) == 0 &&
               own.friction.value_or(physics.friction) == 0;
    };
    for (const int number : used) {
        const Material* material = material_at(snapshot, number);
        if (!agrees(material ? *material : Material{}, physics.restitution)) return std::nullopt;
    }
    for (const MaterialPair& pair : snapshot.pairs) {
        if (common && !agrees(pair, *common)) return std::nullopt;
    }
    return common;
}

}  // namespace

Mixture::Mixture(const Snapshot& snapshot)
    : space(snapshot),
      drift(periodic_drift(snapshot.spheres, space)),
      all(drift),
      uniform(snapshot.physics.gravity == Vec3{0} && snapshot.obstacles.empty() &&
              !snapshot.box.shake) {
    std::vector<int> used = materials_in_use(snapshot);
    if (used.empty()) return;
    restitution = common_restitution(snapshot, used);

    species_of_material.assign(*std::ranges::max_element(used) + 1, most_species - 1);
    const bool crowded = used.size() > most_species;
    if (crowded) used.resize(most_species - 1);
    std::ranges::sort(used);
    for (const int number : used) {
        const Material* material = material_at(snapshot, number);
        species_of_material[number] = species.size();
        species.push_back({Totals(drift),
                           material      ? tr_scene(material->name)
                           : number == 0 ? tr("default")
                                         : tr("material {}", number),
                           number});
    }
    if (crowded) species.push_back({Totals(drift), tr("other materials")});

    for (const Particle& sphere : snapshot.spheres) {
        species[species_of(sphere)].add(sphere);
        if (species.size() > 1) all.add(sphere);
    }
    if (species.size() == 1) all = static_cast<const Totals&>(species.front());
}

std::vector<std::size_t> representatives(const Snapshot& snapshot, const Mixture& mixture,
                                         std::size_t group, std::size_t most) {
    const auto count = static_cast<std::size_t>(mixture.species[group].count());
    std::vector<std::size_t> chosen;
    std::size_t credit = count / 2;
    for (std::size_t i = 0; i < snapshot.spheres.size() && chosen.size() < most; ++i) {
        if (mixture.species_of(snapshot.spheres[i]) != group) continue;
        credit += std::min(most, count);
        if (credit < count) continue;
        credit -= count;
        chosen.push_back(i);
    }
    return chosen;
}

}  // namespace carom
