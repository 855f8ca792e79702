#include "support/scenes.hpp"

#include <fmt/format.h>

#include <numeric>
#include <sstream>

#include "io/scene_reader.hpp"
#include "model/space.hpp"

namespace carom::test {
namespace {

std::string hexadecimal(Vec3 v) {
    return fmt::format("({:a}, {:a}, {:a})", v.x, v.y, v.z);
}

std::string hexadecimal(const Particle& s) {
    return fmt::format(
        "at {} moving {} spinning {} radius {:a} mass {:a} id {} type {} material {} image {}",
        hexadecimal(s.position), hexadecimal(s.velocity), hexadecimal(s.spin), s.radius, s.mass,
        s.id, s.type, s.material, hexadecimal(Vec3(s.image)));
}

}  // namespace

Scene scene_with(const std::string& settings, Scene scene) {
    LoadedScene loaded{std::move(scene)};
    std::istringstream words(settings);
    for (std::string setting; words >> setting;) apply_setting(loaded, setting);
    return loaded.scene;
}

std::vector<Command> commands_for(const std::string& settings, const Scene& scene) {
    std::vector<Command> commands;
    std::istringstream words(settings);
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        commands.push_back(command_for({word.substr(0, equals), word.substr(equals + 1)}, scene));
    }
    return commands;
}

Scene random_scene(std::int64_t seed, int most_spheres) {
    Random random(seed, Random::places, 12345);
    const auto chance = [&](double probability) { return random.uniform() < probability; };
    const double length = chance(0.5) ? 1 : std::pow(10, random.uniform(-5, 7));
    const double speed = chance(0.5) ? 1 : std::pow(10, random.uniform(-4, 4));

    Scene scene{.seed = seed};
    scene.physics.dimensions = chance(0.3) ? 2 : 3;
    const Fill crowd{
        .count = static_cast<std::int64_t>(random.uniform(2, most_spheres)),
        .radius = {length * (chance(0.5) ? 0.5 : random.uniform(0.05, 0.5)), length / 2},
        .mass = 1,
        .temperature = speed * speed};
    scene.fills.push_back(crowd);
    if (chance(0.4)) {
        const double radius = length * random.uniform(1, 3);
        scene.fills.push_back({.count = 1,
                               .radius = {radius, radius},
                               .mass = random.uniform(0.2, 50),
                               .speed = speed});
    }
    if (chance(0.3)) {
        scene.fills.push_back(
            {.count = 1, .radius = {length / 10, length / 10}, .mass = 1e-3, .speed = 60 * speed});
    }
    double volume = 0;
    double largest = 0;
    for (const Fill& fill : scene.fills) {
        volume += static_cast<double>(fill.count) *
                  ball_volume(fill.radius.greatest, scene.physics.dimensions);
        largest = std::max(largest, fill.radius.greatest);
    }
    const double side = length_factor(volume / random.uniform(0.02, 0.3), scene.physics.dimensions);
    const bool falls = chance(0.4);
    const bool shifted = chance(0.4);
    for (int axis = 0; axis < scene.physics.dimensions; ++axis) {
        scene.box.size[axis] = std::max(4.01 * largest, side * random.uniform(0.9, 1.5));
        scene.box.periodic[axis] = chance(0.5);
        if (shifted) scene.box.origin[axis] = length * random.uniform(-300, 300);
        if (falls) scene.physics.gravity[axis] = speed * speed / length * random.uniform(-0.4, 0.4);
    }
    return scene;
}

double crossing_time(const Snapshot& snapshot) {
    double diameters = 0;
    double speeds = 0;
    for (const Particle& sphere : snapshot.spheres) {
        diameters += 2 * sphere.radius;
        speeds += length(sphere.velocity);
    }
    return diameters / speeds;
}

Snapshot state_after(const Scene& scene, double duration) {
    Simulation simulation(scene);
    if (duration > 0) simulation.advance(duration);
    return simulation.snapshot();
}

Measurements measured(const Scene& scene, double warmup, double duration) {
    Simulation simulation(scene, 1);
    simulation.advance(warmup);
    simulation.reset_measurements();
    simulation.advance(duration);
    return simulation.measure();
}

std::string start_refusal(const std::string& settings) {
    return error_from([&] { const Simulation simulation(scene_with(settings)); });
}

double mean_speed(const Snapshot& snapshot) {
    double sum = 0;
    for (const Particle& sphere : snapshot.spheres) sum += length(sphere.velocity);
    return sum / static_cast<double>(snapshot.spheres.size());
}

Vec3 angular_momentum_of(const Snapshot& snapshot, Vec3 about) {
    Vec3 sum{0};
    for (const Particle& s : snapshot.spheres)
        sum +=
            s.mass * (cross(s.position - about, s.velocity) + 0.4 * s.radius * s.radius * s.spin);
    return sum;
}

double mean_of(std::span<const double> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double overlap_by_all_pairs(const Snapshot& snapshot) {
    const Box& box = snapshot.box;
    const Vec3 low = box.origin + box.shake.value_or(Vec3{0}) *
                                      std::sin(2 * std::numbers::pi *
                                               box.shake_frequency.value_or(0) * snapshot.time);
    double deepest = 0;
    for (const Particle& a : snapshot.spheres) {
        for (int axis = 0; axis < snapshot.physics.dimensions; ++axis) {
            if (box.periodic[axis]) continue;
            const double place = a.position[axis] - low[axis];
            deepest = std::max(
                deepest, (a.radius - std::min(place, box.size[axis] - place)) / (2 * a.radius));
        }
        for (const Particle* b = snapshot.spheres.data(); b != &a; ++b) {
            Vec3 offset = a.position - b->position;
            for (int axis = 0; axis < snapshot.physics.dimensions; ++axis) {
                if (box.periodic[axis]) offset[axis] = std::remainder(offset[axis], box.size[axis]);
            }
            deepest = std::max(deepest, (a.radius + b->radius - length(offset)) /
                                            (2 * std::min(a.radius, b->radius)));
        }
    }
    return deepest;
}

testing::AssertionResult same_bits(const Snapshot& a, const Snapshot& b) {
    if (a.time != b.time || a.spheres.size() != b.spheres.size() || a.box.size != b.box.size ||
        a.box.origin != b.box.origin || a.box.periodic != b.box.periodic ||
        a.physics.dimensions != b.physics.dimensions) {
        return testing::AssertionFailure() << "the times, counts or boxes differ";
    }
    for (std::size_t i = 0; i < a.spheres.size(); ++i) {
        const std::string first = hexadecimal(a.spheres[i]);
        const std::string second = hexadecimal(b.spheres[i]);
        if (first != second)
            return testing::AssertionFailure() << "sphere " << i << ":\n"
                                               << first << '\n'
                                               << second;
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, double tolerance) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << fmt::format("({}, {}, {}) is not within {} of ({}, {}, {})", actual.x, actual.y,
                          actual.z, tolerance, expected.x, expected.y, expected.z);
}

}  // namespace carom::test
