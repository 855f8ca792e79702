#include "physics/neighbors/window_plan.hpp"

#include <array>
#include <map>

namespace carom {
namespace {

// Found by timing gases and dense fluids; the optimum is broad.
constexpr double travel_in_free_paths = 1;
constexpr double least_travel_in_radii = 0.06;
constexpr double travel_in_spacings = 0.4;
/// Cells are thin along x, so spheres would stray most often that way.
const Vec3 margin_in_travels{2.7, 1.15, 1.15};
constexpr double impacts_to_look_ahead = 4;
constexpr double most_cells_a_sphere = 6;
constexpr double greatest_stretch = 1.4;

/// Where nearly all spheres are, judged from a sample. The others land in the outer cells.
Region occupied_region(const Bodies& bodies, const Space& space) {
    constexpr std::size_t samples = 128;
    Region region{space.low, space.high()};
    if (bodies.size() < samples) return region;
    for (int axis = 0; axis < space.dimensions; ++axis) {
        if (space.periodic[axis]) continue;
        std::array<double, samples> places{};
        for (std::size_t i = 0; i < samples; ++i) {
            places[i] = bodies.flights[(2 * i + 1) * bodies.size() / (2 * samples)].position[axis];
        }
        std::ranges::sort(places);
        const double low = places[1];
        const double high = places[samples - 2];
        region.low[axis] = std::max(region.low[axis], low - (high - low) / 8);
        region.high[axis] = std::min(region.high[axis], high + (high - low) / 8);
    }
    return region;
}

/// The mean distance between neighbours.
double spacing_of(const SizeClass& size_class, const Region& region, int dimensions) {
    const Vec3 extent = max(region.high - region.low, 2 * size_class.largest_radius);
    const double volume = extent.x * extent.y * (dimensions == 3 ? extent.z : 1);
    const double density =
        std::max(static_cast<double>(size_class.count) / volume, size_class.crowding);
    return length_factor(1 / density, dimensions);
}

/// How far a sphere moves along one axis between impacts.
double free_path_for(double spacing, double radius, int dimensions) {
    const double packing = std::min(0.55, ball_volume(radius / spacing, dimensions));
    // Enskog's collision rate, with the contact value of Carnahan and Starling, or of Henderson.
    const double contact = (1 - packing / 2) / std::pow(1 - packing, dimensions);
    return radius / ((dimensions == 3 ? 6.8 : 2.3) * packing * contact);
}

/// From the mean speed, which a bullet hardly changes, and what the walls may add, so that a cold
/// gas does not get an endless window.
double typical_square_speed(const Bodies& bodies, double now, const World& world) {
    const auto mean_of_every = [&](std::size_t stride) {
        double sum = 0;
        for (std::size_t slot = 0; slot < bodies.size(); slot += stride)
            sum += length(bodies.flights[slot].velocity_at(now, world.gravity));
        return sum * static_cast<double>(stride) / static_cast<double>(bodies.size());
    };
    double mean = mean_of_every(bodies.size() / 4096 + 1);
    if (mean == 0) mean = mean_of_every(1);
    constexpr double maxwell_ratio = 3 * std::numbers::pi / 8;
    return std::max(maxwell_ratio * mean * mean, world.squared_kick(bodies.balls[0].mass));
}

}  // namespace

std::vector<SizeClass> size_classes(const Bodies& bodies, const Space& space) {
    double largest = 0;
    double smallest = HUGE_VAL;
    for (const Ball& ball : bodies.balls) {
        largest = std::max(largest, ball.radius);
        smallest = std::min(smallest, ball.radius);
    }
    if (largest > 0 && 2 * smallest > largest) return {{largest, bodies.size()}};
    std::map<int, SizeClass, std::greater<>> octaves;
    for (const Ball& ball : bodies.balls) {
        SizeClass& octave =
            octaves[2 * ball.radius > largest ? 0 : std::ilogb(largest / ball.radius)];
        octave.largest_radius = std::max(octave.largest_radius, ball.radius);
        ++octave.count;
    }
    // Larger spheres join the class below while they still fit between its neighbours.
    std::vector<SizeClass> classes;
    for (const auto& [exponent, octave] : octaves) {
        if (!classes.empty()) {
            const SizeClass joined{octave.largest_radius, classes.back().count + octave.count};
            const double spacing =
                length_factor(space.volume() / static_cast<double>(joined.count), space.dimensions);
            if (2 * joined.largest_radius <= spacing) {
                classes.back() = joined;
                continue;
            }
        }
        classes.push_back(octave);
    }
    return classes;
}

WindowScale scale_window(const Bodies& bodies, std::span<const SizeClass> classes,
                         const World& world, double start, const Tuning& tuning) {
    const int dimensions = world.space.dimensions;
    const Region region = occupied_region(bodies, world.space);
    const SizeClass& commonest = *std::ranges::max_element(classes, {}, &SizeClass::count);
    const double radius = commonest.largest_radius;
    const double spacing = spacing_of(commonest, region, dimensions);
    const double free_path = free_path_for(spacing, radius, dimensions);
    double travel = std::min(travel_in_free_paths * free_path + least_travel_in_radii * radius,
                             travel_in_spacings * spacing);
    for (int axis = 0; axis < 3; ++axis) {
        if (world.space.periodic[axis]) travel = std::min(travel, world.space.size[axis] / 4);
    }
    const double speed = std::sqrt(typical_square_speed(bodies, start, world) / dimensions +
                                   length(world.gravity) * travel);
    // Where nothing moves, any window will do that keeps the arithmetic finite.
    const double duration = std::min(tuning.window * travel / speed, 1e100);
    return {start,
            std::max(start + duration, std::nextafter(start, HUGE_VAL)),
            speed,
            travel,
            travel / free_path,
            tuning.margin * travel * margin_in_travels,
            radius,
            region};
}

WindowScale fitted_to(double until, WindowScale scale, double shortest) {
    const double windows = (until - scale.start) / (scale.end - scale.start);
    if (!(windows > shortest && windows < 100)) return scale;
    const double whole = std::max(std::round(windows), std::ceil(windows / greatest_stretch));
    // An impact at `until` itself belongs to the last window.
    const double end = whole == 1 ? until : scale.start + (until - scale.start) / whole;
    scale.end = std::nextafter(end, HUGE_VAL);
    scale.travel *= windows / whole;
    scale.impacts *= windows / whole;
    scale.margin *= windows / whole;
    return scale;
}

WindowPlan plan_window(const WindowScale& scale, std::span<const SizeClass> classes,
                       const Space& space, const Coverage& coverage, const Tuning& tuning) {
    const int dimensions = space.dimensions;
    WindowPlan plan{scale, space, coverage.cut};
    Space gridded = space;
    for (int axis = 0; axis < 3; ++axis) {
        if (!coverage.cut[axis]) continue;
        plan.frame.low[axis] =
            (coverage.region.low[axis] + coverage.region.high[axis] - space.size[axis]) / 2;
        gridded.periodic[axis] = false;
    }

    double density_of_smaller = 0;
    for (const SizeClass& size_class : classes) {
        // Rows are about as wide as a search, so that it meets two along each axis. Cells are thin
        // along the rows, where their number costs nothing.
        const double radius = size_class.largest_radius;
        const double spacing = spacing_of(size_class, scale.occupied, dimensions);
        const double search = 4 * radius + 2 * scale.margin.y + 2 * scale.travel;
        const double row = std::max(search, spacing);
        const double thin = spacing * std::pow(spacing / row, dimensions - 1);
        const double count = std::max(1.0, coverage.share * static_cast<double>(size_class.count));
        const Grid grid(gridded, coverage.region, tuning.cell * Vec3{thin, row, row},
                        most_cells_a_sphere * count);
        const double surface = dimensions * ball_volume(radius, dimensions) / radius;
        plan.levels.push_back(
            {radius, grid,
             impacts_to_look_ahead / (density_of_smaller * surface * scale.speed / 2)});
        density_of_smaller += std::pow(spacing, -dimensions);

        const Vec3 roaming =
            2.0 * (grid.width() + 2.0 * scale.margin + 2 * classes.back().largest_radius);
        plan.has_narrow_period |= any(gridded.periodic && lessThanEqual(space.size, roaming));
    }
    return plan;
}

WindowPlan plan_first_window(const Bodies& bodies, const World& world, const Tuning& tuning) {
    const std::vector<SizeClass> classes = size_classes(bodies, world.space);
    const WindowScale scale = scale_window(bodies, classes, world, 0, tuning);
    return plan_window(scale, classes, world.space, {scale.occupied}, tuning);
}

}  // namespace carom
