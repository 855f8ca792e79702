#include "analysis/profiles.hpp"
#include "analysis/theory.hpp"
#include "base/translation.hpp"

namespace carom {
namespace {

Series maxwell_curve(const Snapshot& snapshot, const Mixture& mixture, std::size_t index,
                     double width, std::size_t bins) {
    const Species& group = mixture.species[index];
    const auto chosen = representatives(snapshot, mixture, index, group.same_mass() ? 1 : 200);
    Series curve{mixture.species.size() > 1 ? "Maxwell, " + group.name : "Maxwell",
                 Series::Style::theory};
    double below = 0;
    for (std::size_t bin = 1; bin <= bins; ++bin) {
        double next = 0;
        for (const std::size_t i : chosen) {
            next += theory::maxwell_share_below(static_cast<double>(bin) * width,
                                                mixture.temperature() / snapshot.spheres[i].mass,
                                                mixture.space.dimensions) /
                    static_cast<double>(chosen.size());
        }
        curve.values.emplace_back((next - below) / width);
        below = next;
    }
    return curve;
}

}  // namespace

double speed_bin_width(const Snapshot& snapshot, const Mixture& mixture) {
    // What is about to fall will be fast too.
    const double fall =
        mixture.restitution == 1 && snapshot.box.temperature
            ? 0
            : potential_energy(snapshot.spheres, mixture.space, snapshot.physics.gravity) /
                  (2 * mixture.all.count() * mixture.all.mean_mass());
    double mean_square = std::max(0.0, fall);
    for (const Species& group : mixture.species) {
        mean_square =
            std::max({mean_square, group.mean_squared_speed(),
                      2 * mixture.all.thermal_energy() / mixture.all.count() / group.mean_mass()});
    }
    return 2.8 * std::sqrt(mean_square) / speed_bins;
}

Chart speed_chart(const Snapshot& snapshot, const Mixture& mixture, double bin_width,
                  std::size_t bins) {
    Chart chart{tr("speed"), tr("share per unit speed")};
    if (bin_width == 0) bin_width = speed_bin_width(snapshot, mixture);
    chart.set_bins(bins, bin_width > 0 ? bin_width : 1.0 / speed_bins);
    std::vector counts(mixture.species.size(), std::vector<double>(bins));
    for (const Particle& sphere : snapshot.spheres) {
        const double bin = length(sphere.velocity - mixture.drift) / chart.bin_width;
        if (bin < static_cast<double>(bins))
            counts[mixture.species_of(sphere)][static_cast<std::size_t>(bin)] += 1;
    }
    const bool mixed = mixture.species.size() > 1;
    for (std::size_t i = 0; i < mixture.species.size(); ++i) {
        const Species& group = mixture.species[i];
        const std::optional<int> material = mixed ? group.material : std::nullopt;
        Series bars{mixed ? group.name : tr("measured"), Series::Style::bars, {}, material};
        for (const double count : counts[i]) {
            bars.values.emplace_back(count / (group.count() * chart.bin_width));
        }
        chart.add(std::move(bars));
        if (mixture.temperature() == 0) continue;
        Series curve = maxwell_curve(snapshot, mixture, i, chart.bin_width, bins);
        curve.material = material;
        chart.add(std::move(curve));
    }
    if (mixture.temperature() == 0) chart.remarks.emplace_back(tr("Nothing moves."));
    return chart;
}

void compare_with_maxwell(Chart& speeds) {
    double beyond = 0;
    for (const Series& bars : speeds.series) {
        if (bars.style != Series::Style::bars) continue;
        double shown = 0;
        for (const std::optional<double>& value : bars.values) shown += value.value_or(0);
        beyond = std::max(beyond, 1 - shown * speeds.bin_width);
    }
    for (std::size_t i = 1; i < speeds.series.size(); ++i) {
        const Series& curve = speeds.series[i];
        if (curve.style != Series::Style::theory) continue;
        double gap = 0;
        double widest = 0;
        for (std::size_t bin = 0; bin < speeds.x.size(); ++bin) {
            gap += speeds.series[i - 1].values[bin].value_or(0) - curve.values[bin].value_or(0);
            widest = std::max(widest, std::abs(gap) * speeds.bin_width);
        }
        speeds.findings.push_back({tr("Gap to {}", curve.name), widest, {}, Finding::Kind::share});
    }
    if (beyond > 0.01)
        speeds.findings.push_back({tr("Faster than the axis"), beyond, {}, Finding::Kind::share});
}

}  // namespace carom
