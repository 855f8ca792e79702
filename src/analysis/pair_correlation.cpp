#include <fmt/format.h>

#include <set>

#include "analysis/profiles.hpp"
#include "analysis/theory.hpp"
#include "base/translation.hpp"
#include "geometry/proximity.hpp"

namespace carom {
namespace {

using std::numbers::pi;

/// Distances are measured from some spheres, the centres, to some others, which include those.
struct PairLimits {
    double centers;
    double partners;
    double pairs;  ///< Only a file whose spheres lie in a heap comes near it.
};
constexpr PairLimits quick_limits{3000, 150'000, 5e6};
constexpr PairLimits thorough_limits{50'000, 2e6, 1e9};

constexpr std::size_t most_kinds = 10;

/// The spheres' types, or their species where all have one type.
struct Kinds {
    Kinds(const Snapshot& snapshot, const Mixture& mixture) : of_sphere(snapshot.spheres.size()) {
        std::set<int> types;
        for (const Particle& sphere : snapshot.spheres) types.insert(sphere.type);
        are_too_many = types.size() > most_kinds;
        if (are_too_many) {
            names.emplace_back();
        } else if (types.size() > 1) {
            for (const int type : types) names.push_back(std::to_string(type));
            std::ranges::transform(snapshot.spheres, of_sphere.begin(), [&](const Particle& s) {
                return static_cast<std::uint8_t>(std::distance(types.begin(), types.find(s.type)));
            });
        } else {
            for (const Species& group : mixture.species) names.push_back(group.name);
            std::ranges::transform(snapshot.spheres, of_sphere.begin(), [&](const Particle& s) {
                return static_cast<std::uint8_t>(mixture.species_of(s));
            });
        }
    }

    [[nodiscard]] std::size_t count() const { return names.size(); }
    /// Numbers the pairs of kinds from 0, whichever comes first.
    [[nodiscard]] static std::size_t pair(std::size_t a, std::size_t b) {
        return std::max(a, b) * (std::max(a, b) + 1) / 2 + std::min(a, b);
    }

    std::vector<std::string> names;
    std::vector<std::uint8_t> of_sphere;
    bool are_too_many = false;
};

/// Whole numbers, so their sums do not depend on the order.
struct PairCounts {
    double tried = 0;
    std::vector<double> found;  ///< In each bin.

    void add(const PairCounts& other) {
        tried += other.tried;
        std::ranges::transform(found, other.found, found.begin(), std::plus{});
    }
};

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

/// For each pair of kinds.
std::vector<PairCounts> count_pairs(const Chart& chart, const Snapshot& snapshot,
                                    const Kinds& kinds, std::uint64_t draw, const Effort& effort) {
    const PairLimits most = effort.thorough ? thorough_limits : quick_limits;
    const Space space(snapshot);
    const auto count = static_cast<std::uint32_t>(snapshot.spheres.size());
    const auto place = [&](std::uint32_t i) {
        Vec3 position = snapshot.spheres[i].position;
        space.wrap(position);
        if (space.dimensions == 2) position.z = 0;
        return position;
    };
    const double half_reach = chart.bin_width * static_cast<double>(chart.x.size()) / 2;
    SphereIndex index(space);
    std::vector<double> partners(kinds.count());
    std::vector<std::uint32_t> centers;
    for (std::uint32_t i = 0; i < count; ++i) {
        const double rank = hashed_share(draw << 32U | i) * count;
        if (rank >= most.partners) continue;
        index.insert(place(i), half_reach, i);
        partners[kinds.of_sphere[i]] += 1;
        if (rank < most.centers) centers.push_back(i);
    }

    std::vector all(Kinds::pair(kinds.count(), 0), PairCounts{0, std::vector(chart.x.size(), 0.0)});
    const auto count_from = [&](std::size_t first, std::size_t end) {
        std::vector<PairCounts> part = all;
        double allowed = most.pairs / static_cast<double>(Workers::chunks_in(centers.size()));
        for (; first < end && allowed > 0; ++first) {
            const std::uint32_t i = centers[first];
            const std::size_t kind = kinds.of_sphere[i];
            for (std::size_t other = 0; other < kinds.count(); ++other)
                part[Kinds::pair(kind, other)].tried += partners[other] - (other == kind ? 1 : 0);
            index.visit_overlaps(place(i), half_reach, [&](std::uint32_t other, Vec3 offset) {
                // Spheres that touch belong to the bin above their diameter, whatever the rounding.
                const auto bin = static_cast<std::size_t>(length(offset) / chart.bin_width + 1e-6);
                if (other != i && bin < chart.x.size())
                    part[Kinds::pair(kind, kinds.of_sphere[other])].found[bin] += 1;
                allowed -= 1;
                return true;
            });
        }
        return part;
    };
    for (const std::vector<PairCounts>& part :
         effort.workers.by_chunk(centers.size(), count_from)) {
        for (std::size_t pair = 0; pair < all.size(); ++pair) all[pair].add(part[pair]);
    }
    return all;
}

Series against_ideal_gas(Series series, const PairCounts& counts, std::span<const double> ideal) {
    for (std::size_t i = 0; i < ideal.size(); ++i)
        series.values.emplace_back(ideal[i] > 0 ? counts.found[i] / counts.tried / ideal[i] : 0);
    return series;
}

void compare_at_contact(Chart& chart, const Mixture& mixture) {
    if (!mixture.all.same_radius() || !theory::is_fluid(mixture) || mixture.restitution != 1)
        return;
    const auto& values = chart.series.front().values;
    const double first = std::round(mixture.all.mean_diameter() / chart.bin_width);
    if (first < 10 || first + 5 > static_cast<double>(values.size())) return;
    // The parabola that fits the next five bins best, continued to the edge of the first. A
    // straight line would come out 2% low in a dense fluid.
    double at_contact = 0;
    auto bin = static_cast<std::size_t>(first);
    for (const double weight : {272 / 210.0, 32 / 210.0, -83 / 210.0, -73 / 210.0, 62 / 210.0}) {
        at_contact += weight * values[bin++].value_or(0);
    }
    const int dimensions = mixture.space.dimensions;
    chart.findings.push_back({dimensions == 2 ? tr("At contact, against Henderson")
                                              : tr("At contact, against Carnahan–Starling"),
                              at_contact, theory::contact_value(mixture.packing(), dimensions)});
    if (mixture.space.wall_area() > 0) chart.remarks.push_back(tr(theory::bulk_only));
}

}  // namespace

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

Chart pair_correlation_chart(const Snapshot& snapshot, const Mixture& mixture, std::uint64_t draw,
                             const Effort& effort) {
    Chart chart{tr("distance"), "g(r)"};
    if (mixture.all.count() < 2 || snapshot.tilted_box) {
        chart.remarks.emplace_back(
            tr("g(r) needs two spheres or more, in a box that is not tilted."));
        return chart;
    }
    choose_bins(chart, mixture);
    const Kinds kinds(snapshot, mixture);
    const std::vector<PairCounts> pairs = count_pairs(chart, snapshot, kinds, draw, effort);
    const auto ideal = ideal_chances(chart, mixture.space, filled_sides(snapshot, mixture));
    PairCounts all = pairs.front();
    for (const PairCounts& pair : std::span(pairs).subspan(1)) all.add(pair);
    chart.add(against_ideal_gas({"g(r)"}, all, ideal));
    for (std::size_t a = 0; a < kinds.count() && kinds.count() > 1; ++a) {
        for (std::size_t b = a; b < kinds.count(); ++b) {
            const PairCounts& pair = pairs[Kinds::pair(a, b)];
            if (pair.tried == 0) continue;
            const Series empty{.name = fmt::format("g(r) {}-{}", kinds.names[a], kinds.names[b]),
                               .hidden = kinds.count() > 2};
            chart.add(against_ideal_gas(empty, pair, ideal));
        }
    }
    chart.add(
        {tr("ideal gas"), Series::Style::theory, std::vector(ideal.size(), std::optional(1.0))});
    if (!chart.series.empty()) compare_at_contact(chart, mixture);
    if (kinds.are_too_many)
        chart.remarks.push_back(
            tr("With more than {} types, pairs are not told apart.", most_kinds));
    if (!snapshot.obstacles.empty()) {
        chart.remarks.emplace_back(tr("The room that obstacles take counts as empty."));
    }
    return chart;
}

}  // namespace carom
