#include <array>
#include <cstdint>
#include <glm/ext/vector_int3_sized.hpp>
#include <glm/ext/vector_uint3_sized.hpp>

#include "analysis/profiles.hpp"
#include "analysis/scale.hpp"
#include "analysis/theory.hpp"
#include "base/random.hpp"
#include "base/translation.hpp"

// S(k) = |Σ exp(i k·r)|² / N, summed directly for waves that fit the box a whole number of times.

namespace carom {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr std::size_t wave_bins = 100;
/// Up to this k × diameter, a fluid's S(k) is within a few percent of S(0).
constexpr double small_wave_number = 0.8;

/// How often a wave fits along each side.
using Wave = glm::i64vec3;

/// The waves that fit a block.
struct ReciprocalLattice {
    ReciprocalLattice(const Space& box, Vec3 sides) : space(box), spacing(full_turn / sides) {}

    /// Of a wave and its opposite, which give the same, only one counts. Waves that run straight at
    /// a wall would show the layers against it, and not the bulk.
    [[nodiscard]] bool counts(Wave wave) const {
        for (int axis = 0; axis < 3; ++axis) {
            if (wave[axis] == 0) continue;
            const bool is_straight = wave[(axis + 1) % 3] == 0 && wave[(axis + 2) % 3] == 0;
            return wave[axis] > 0 && !(is_straight && space.has_walls(axis));
        }
        return false;
    }

    /// Those whose wave number is from `low` up to `high`, or an even sample of `most` of them.
    [[nodiscard]] std::vector<Wave> shell(double low, double high, std::size_t most,
                                          Random random) const {
        Vec3 reach = min(floor(high / spacing), Vec3{1e12});
        if (space.dimensions == 2) reach.z = 0;
        std::vector<Wave> waves;
        const auto consider = [&](Wave wave) {
            const double square = squared(Vec3(wave) * spacing);
            if (square >= low * low && square < high * high && counts(wave)) waves.push_back(wave);
        };
        const double tries = 200 * static_cast<double>(most) + 1000;
        if ((reach.x + 1) * (2 * reach.y + 1) * (2 * reach.z + 1) > tries) {
            const auto pick = [&](double least, double greatest) {
                return std::floor(random.uniform(least, greatest + 1));
            };
            for (double tried = 0; tried < tries && waves.size() < most; ++tried)
                consider(Vec3{pick(0, reach.x), pick(-reach.y, reach.y), pick(-reach.z, reach.z)});
            return waves;
        }
        const Wave last(reach);
        for (std::int64_t x = 0; x <= last.x; ++x) {
            for (std::int64_t y = -last.y; y <= last.y; ++y) {
                for (std::int64_t z = -last.z; z <= last.z; ++z) consider({x, y, z});
            }
        }
        for (std::size_t i = 0; i < most && waves.size() > most; ++i) {
            const double others = random.uniform(0, static_cast<double>(waves.size() - i));
            std::swap(waves[i], waves[i + static_cast<std::size_t>(others)]);
        }
        waves.resize(std::min(most, waves.size()));
        return waves;
    }

    Space space;
    Vec3 spacing;
};

/// Each sphere's place as shares of the sides, in units of 2⁻⁶⁴. Phases then wrap by themselves.
std::vector<glm::u64vec3> places_in_turns(const Snapshot& snapshot, Vec3 low, Vec3 sides) {
    std::vector<glm::u64vec3> places;
    places.reserve(snapshot.spheres.size());
    for (const Particle& sphere : snapshot.spheres) {
        const Vec3 share = fract((sphere.position - low) / sides);
        places.push_back(glm::u64vec3(share * 0x1p63) * std::uint64_t{2});
    }
    return places;
}

/// |Σ exp(i k·r)|². A table and two terms of Taylor's series give each to 5e-9, and cost a fifth
/// of a sine.
double intensity(std::span<const glm::u64vec3> places, Wave wave) {
    constexpr unsigned table_bits = 10;
    constexpr unsigned rest_bits = 64 - table_bits;
    static const auto table = [] {
        std::array<Vec2, 1U << table_bits> points{};
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = portable::cos_sin((static_cast<double>(i) + 0.5) / (1U << table_bits));
        return points;
    }();
    const glm::u64vec3 n(wave);
    double real = 0;
    double imaginary = 0;
    for (const glm::u64vec3& place : places) {
        const std::uint64_t phase = n.x * place.x + n.y * place.y + n.z * place.z;
        const Vec2& near = table[phase >> rest_bits];
        const auto rest = static_cast<std::int64_t>(phase & ((std::uint64_t{1} << rest_bits) - 1));
        const double angle =
            static_cast<double>(rest) * (full_turn * 0x1p-64) - full_turn / (2U << table_bits);
        const double cosine = 1 - angle * angle / 2;
        real += near.x * cosine - near.y * angle;
        imaginary += near.y * cosine + near.x * angle;
    }
    return real * real + imaginary * imaginary;
}

/// Of equal spheres, from the Fourier transform of the direct correlation function.
double percus_yevick(double k_times_diameter, double packing) {
    const double free = std::pow(1 - packing, 4);
    const double first = std::pow(1 + 2 * packing, 2) / free;
    const double second = 6 * packing * std::pow(1 + packing / 2, 2) / free;
    constexpr int steps = 400;
    double integral = 0;
    for (int i = 0; i < steps; ++i) {
        const double r = (i + 0.5) / steps;
        const double direct = first * (1 + packing * r * r * r / 2) - second * r;
        integral += direct * r * std::sin(k_times_diameter * r) / k_times_diameter / steps;
    }
    return 1 / (1 + 24 * packing * integral);
}

/// S(0) is T ∂n/∂P, by the equation of state.
double compressibility_limit(const Mixture& mixture) {
    const auto pressure = [&](double factor) {
        return factor * theory::fluid_compressibility(mixture.all, factor * mixture.packing(),
                                                      mixture.space.dimensions);
    };
    constexpr double step = 1e-4;
    return 2 * step / (pressure(1 + step) - pressure(1 - step));
}

void compare_with_a_fluid(Chart& chart, const Mixture& mixture, std::span<const double> waves) {
    if (!mixture.all.same_radius() || !theory::is_fluid(mixture) || mixture.restitution != 1)
        return;
    const double diameter = mixture.all.mean_diameter();
    if (mixture.space.dimensions == 3) {
        Series curve{"Percus–Yevick", Series::Style::theory};
        for (const double k : chart.x)
            curve.values.emplace_back(percus_yevick(k * diameter, mixture.packing()));
        chart.add(std::move(curve));
    }
    if (mixture.space.wall_area() > 0) {
        chart.remarks.emplace_back(tr(theory::bulk_only));
        return;
    }
    double sum = 0;
    double count = 0;
    for (std::size_t bin = 0; bin < wave_bins && chart.x[bin] * diameter < small_wave_number;
         ++bin) {
        sum += waves[bin] * chart.series.front().values[bin].value_or(0);
        count += waves[bin];
    }
    if (count == 0) return;
    chart.findings.push_back({mixture.space.dimensions == 2
                                  ? tr("At small k, against Henderson")
                                  : tr("At small k, against Carnahan–Starling"),
                              sum / count, compressibility_limit(mixture)});
}

}  // namespace

Chart structure_factor_chart(const Snapshot& snapshot, const Mixture& mixture, std::uint64_t draw,
                             const Effort& effort) {
    Chart chart{tr("wave number"), "S(k)"};
    if (mixture.all.count() < 2 || snapshot.tilted_box) {
        chart.remarks.emplace_back(
            tr("S(k) needs two spheres or more, in a box that is not tilted."));
        return chart;
    }
    chart.set_bins(wave_bins, round_step(0.13 / mixture.all.mean_diameter()));
    const Vec3 sides = filled_sides(snapshot, mixture);
    const ReciprocalLattice lattice(mixture.space, sides);
    const auto places = places_in_turns(snapshot, mixture.space.low, sides);
    const double terms = effort.thorough ? 2e7 : 4e6;
    const auto most_waves = static_cast<std::size_t>(
        std::clamp(terms / wave_bins / mixture.all.count(), effort.thorough ? 8.0 : 1.0, 400.0));

    Series measured{"S(k)", Series::Style::line, std::vector<std::optional<double>>(wave_bins)};
    std::vector<double> counts(wave_bins);
    const auto fill_bin = [&](std::size_t bin, std::size_t end) {
        const std::vector<Wave> waves = lattice.shell(
            static_cast<double>(bin) * chart.bin_width, static_cast<double>(end) * chart.bin_width,
            most_waves, Random(0, Random::places, draw, bin));
        if (waves.empty()) return;
        double sum = 0;
        for (const Wave wave : waves) sum += intensity(places, wave);
        counts[bin] = static_cast<double>(waves.size());
        measured.values[bin] = sum / counts[bin] / mixture.all.count();
    };
    effort.workers.for_each_chunk(wave_bins, fill_bin, 1);
    chart.add(std::move(measured));
    if (chart.series.empty()) {
        chart.remarks.emplace_back(tr("No wave fits between these walls."));
        return chart;
    }
    compare_with_a_fluid(chart, mixture, counts);
    return chart;
}

}  // namespace carom
