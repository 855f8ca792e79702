#include "analysis/profiles.hpp"
#include "analysis/theory.hpp"
#include "base/translation.hpp"
#include "geometry/proximity.hpp"

namespace carom {
namespace {

using std::numbers::pi;

constexpr double most_centers = 3000;
constexpr double most_partners = 150'000;
/// Only a file whose spheres lie in a heap comes near it.
constexpr double most_pairs = 5e6;

/// Evenly spread over [0, 1), and without a pattern that a lattice could share.
double hashed_share(std::uint64_t number) {
    for (int round = 0; round < 2; ++round) number = (number ^ number >> 32U) * 0x9E3779B97F4A7C15U;
    return static_cast<double>(number >> 11U) * 0x1p-53;
}

/// Bins end at whole diameters, and reach a few neighbours far but never round a periodic box.
void choose_bins(Chart& chart, const Mixture& mixture) {
    const Space& space = mixture.space;
    const double diameter = mixture.all.mean_diameter();
    const double spacing = length_factor(1 / mixture.number_density(), space.dimensions);
    double reach = std::min(diameter * std::max(4.0, std::ceil(1.5 * spacing / diameter)),
                            largest_part(space.extent()) / 2);
    for (int axis = 0; axis < 3; ++axis) {
        if (space.periodic[axis]) reach = std::min(reach, space.size[axis] / 2);
    }
    const double rough = reach / 120;
    const double width = rough < diameter ? diameter / std::floor(diameter / rough + 1e-6) : rough;
    chart.set_bins(static_cast<std::size_t>(reach / width + 1e-6), width);
}

/// The sides of the block that the centres fill: less than the box near walls, and in a pile.
Vec3 filled_sides(const Snapshot& snapshot, const Mixture& mixture) {
    const Region bounds = bounds_of(snapshot.spheres, false);
    const double count = mixture.all.count();
    Vec3 sides = mixture.space.size;
    for (int axis = 0; axis < 3; ++axis) {
        if (!mixture.space.has_walls(axis)) continue;
        // The outermost of a few points fall short of the ends.
        sides[axis] = std::max((bounds.high[axis] - bounds.low[axis]) * (count + 1) / (count - 1),
                               mixture.all.mean_diameter());
    }
    return sides;
}

/// Directions spread evenly over the positive quadrant or octant.
std::vector<Vec3> even_directions(int dimensions) {
    constexpr int count = 377;
    std::vector<Vec3> directions;
    for (int i = 0; i < count; ++i) {
        const double z = dimensions == 3 ? (i * 233 % count + 0.5) / count : 0;
        const double angle = pi / 2 * (i + 0.5) / count;
        directions.emplace_back(std::sqrt(1 - z * z) * Vec2{std::cos(angle), std::sin(angle)}, z);
    }
    return directions;
}

/// The chance that two points, thrown at random into the block, fall into each bin.
std::vector<double> ideal_chances(const Chart& chart, const Space& space, Vec3 sides) {
    const std::vector<Vec3> directions = even_directions(space.dimensions);
    const double volume = sides.x * sides.y * (space.dimensions == 3 ? sides.z : 1);
    std::vector<double> chances;
    for (const double distance : chart.x) {
        double inside = 0;
        for (const Vec3 direction : directions) {
            double share = 1;
            for (int axis = 0; axis < 3; ++axis) {
                if (!space.has_walls(axis)) continue;
                share *= std::max(0.0, 1 - distance * direction[axis] / sides[axis]);
            }
            inside += share / static_cast<double>(directions.size());
        }
        const double shell = ball_volume(distance + chart.bin_width / 2, space.dimensions) -
                             ball_volume(distance - chart.bin_width / 2, space.dimensions);
        chances.push_back(inside * shell / volume);
    }
    return chances;
}

/// The share of all pairs that falls into each bin.
std::vector<double> measured_chances(const Chart& chart, const Snapshot& snapshot,
                                     std::uint64_t draw) {
    const Space space(snapshot);
    const auto count = static_cast<std::uint32_t>(snapshot.spheres.size());
    const auto rank = [&](std::uint32_t i) { return hashed_share(draw << 32U | i) * count; };
    const auto place = [&](std::uint32_t i) {
        Vec3 position = snapshot.spheres[i].position;
        space.wrap(position);
        if (space.dimensions == 2) position.z = 0;
        return position;
    };
    const double half_reach = chart.bin_width * static_cast<double>(chart.x.size()) / 2;
    SphereIndex index(space);
    double centers = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (rank(i) >= most_centers) continue;
        index.insert(place(i), half_reach, i);
        centers += 1;
    }

    std::vector<double> chances(chart.x.size());
    double pairs_tried = 0;
    double pairs_found = 0;
    for (std::uint32_t i = 0; i < count && pairs_found < most_pairs; ++i) {
        if (rank(i) >= most_partners) continue;
        pairs_tried += centers - (rank(i) < most_centers ? 1 : 0);
        index.visit_overlaps(place(i), half_reach, [&](std::uint32_t other, Vec3 offset) {
            // Spheres that touch belong to the bin above their diameter, whatever the rounding.
            const auto bin = static_cast<std::size_t>(length(offset) / chart.bin_width + 1e-6);
            if (other != i && bin < chances.size()) chances[bin] += 1;
            pairs_found += 1;
            return true;
        });
    }
    for (double& chance : chances) chance /= pairs_tried;
    return chances;
}

void compare_at_contact(Chart& chart, const Mixture& mixture) {
    if (!mixture.all.same_radius() || !theory::is_fluid(mixture) || mixture.restitution != 1)
        return;
    const auto& values = chart.series.front().values;
    const double first = std::round(mixture.all.mean_diameter() / chart.bin_width);
    if (first < 10 || first + 4 > static_cast<double>(values.size())) return;
    // A straight line through the next four bins, continued to the edge of the first.
    double at_contact = 0;
    auto bin = static_cast<std::size_t>(first);
    for (const double weight : {0.85, 0.45, 0.05, -0.35}) {
        at_contact += weight * values[bin++].value_or(0);
    }
    const int dimensions = mixture.space.dimensions;
    chart.findings.push_back({dimensions == 2 ? tr("At contact, against Henderson")
                                              : tr("At contact, against Carnahan–Starling"),
                              at_contact, theory::contact_value(mixture.packing(), dimensions)});
    if (mixture.space.wall_area() > 0) chart.remarks.emplace_back(theory::bulk_only);
}

}  // namespace

Chart pair_correlation_chart(const Snapshot& snapshot, const Mixture& mixture, std::uint64_t draw) {
    Chart chart{tr("distance"), "g(r)"};
    if (mixture.all.count() < 2 || snapshot.tilted_box) {
        chart.remarks.emplace_back(
            tr("g(r) needs two spheres or more, in a box that is not tilted."));
        return chart;
    }
    choose_bins(chart, mixture);
    const auto measured = measured_chances(chart, snapshot, draw);
    const auto ideal = ideal_chances(chart, mixture.space, filled_sides(snapshot, mixture));
    Series ratio{"g(r)"};
    for (std::size_t i = 0; i < ideal.size(); ++i) {
        ratio.values.emplace_back(ideal[i] > 0 ? measured[i] / ideal[i] : 0);
    }
    chart.add(std::move(ratio));
    chart.add(
        {tr("ideal gas"), Series::Style::theory, std::vector(ideal.size(), std::optional(1.0))});
    compare_at_contact(chart, mixture);
    if (!snapshot.obstacles.empty()) {
        chart.remarks.emplace_back(tr("The room that obstacles take counts as empty."));
    }
    return chart;
}

}  // namespace carom
