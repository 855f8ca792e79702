#include "analysis/profiles.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

constexpr std::size_t layers = 40;

/// Height above the floor, which is the high wall where gravity points that way.
struct Vertical {
    Vertical(const Snapshot& snapshot, std::optional<Axis> up) : space(snapshot) {
        const Vec3 gravity = snapshot.physics.gravity;
        for (const int candidate : {0, 2, 1}) {
            if (std::abs(gravity[candidate]) == largest_part(gravity)) axis = candidate;
        }
        if (up && static_cast<int>(*up) < space.dimensions) axis = static_cast<int>(*up);
        inverted = gravity[axis] > 0;
        pull = std::abs(gravity[axis]);
    }

    [[nodiscard]] double top() const { return space.size[axis]; }
    [[nodiscard]] double height_of(Vec3 position) const {
        space.wrap(position);
        return inverted ? space.high()[axis] - position[axis] : position[axis] - space.low[axis];
    }

    Space space;
    int axis = 1;
    bool inverted = false;
    double pull = 0;
};

/// Where the barometric law puts one sphere, between the heights at which it touches the walls.
struct BarometricLaw {
    BarometricLaw(const Particle& sphere, const Vertical& vertical, double temperature)
        : floor(sphere.radius),
          room(vertical.top() - 2 * sphere.radius),
          scale_height(temperature / (sphere.mass * vertical.pull)) {}

    [[nodiscard]] double share_below(double height) const {
        if (room <= 0) return height > floor ? 1 : 0;
        return std::expm1(-std::clamp(height - floor, 0.0, room) / scale_height) /
               std::expm1(-room / scale_height);
    }
    [[nodiscard]] double mean_height() const {
        const double depth = room / scale_height;
        return floor + (depth < 1e-6 ? room / 2 : scale_height - room / std::expm1(depth));
    }

    double floor;
    double room;
    double scale_height;
};

}  // namespace

Chart density_chart(const Snapshot& snapshot, const Mixture& mixture, std::optional<Axis> up) {
    const Vertical vertical(snapshot, up);
    Chart chart{tr("height along {}", "xyz"[vertical.axis]), mixture.space.dimensions == 2
                                                                 ? tr("discs per unit area")
                                                                 : tr("spheres per unit volume")};
    chart.set_bins(layers, vertical.top() / layers);
    const double layer_volume = mixture.space.volume() / layers;

    std::vector<std::array<double, layers>> densities(mixture.species.size());
    double mean_height = 0;
    for (const Particle& sphere : snapshot.spheres) {
        const double height = vertical.height_of(sphere.position);
        mean_height += height / mixture.all.count();
        if (!(height >= 0 && height <= vertical.top())) continue;
        const auto layer = std::min(static_cast<std::size_t>(height / chart.bin_width), layers - 1);
        densities[mixture.species_of(sphere)][layer] += 1 / layer_volume;
    }

    const bool is_gas = mixture.restitution == 1 && mixture.temperature() > 0 &&
                        vertical.pull > 0 && mixture.space.has_walls(vertical.axis) &&
                        snapshot.obstacles.empty();
    const bool mixed = mixture.species.size() > 1;
    double expected_height = 0;
    for (std::size_t i = 0; i < mixture.species.size(); ++i) {
        const Species& group = mixture.species[i];
        const std::optional<int> material = mixed ? group.material : std::nullopt;
        chart.add({mixed ? group.name : tr("measured"),
                   Series::Style::bars,
                   {densities[i].begin(), densities[i].end()},
                   material});
        if (!is_gas) continue;

        Series law{mixed ? tr("barometric law, {}", group.name) : tr("barometric law"),
                   Series::Style::theory, std::vector(layers, std::optional(0.0)), material};
        const auto chosen = representatives(snapshot, mixture, i, 200);
        const double weight = group.count() / static_cast<double>(chosen.size());
        for (const std::size_t place : chosen) {
            const BarometricLaw barometric(snapshot.spheres[place], vertical,
                                           mixture.temperature());
            expected_height += weight * barometric.mean_height() / mixture.all.count();
            for (std::size_t layer = 0; layer < layers; ++layer) {
                *law.values[layer] +=
                    weight / layer_volume *
                    (barometric.share_below(chart.x[layer] + chart.bin_width / 2) -
                     barometric.share_below(chart.x[layer] - chart.bin_width / 2));
            }
        }
        chart.add(std::move(law));
    }
    chart.findings.push_back({is_gas ? tr("Mean height, against the law") : tr("Mean height"),
                              mean_height, is_gas ? std::optional(expected_height) : std::nullopt});
    if (is_gas)
        chart.remarks.emplace_back(tr("The law is for a thin gas. A dense one stands higher."));
    return chart;
}

}  // namespace carom
