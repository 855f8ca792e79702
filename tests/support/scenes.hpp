#pragma once

#include <gmock/gmock.h>

#include <span>
#include <string>

#include "base/random.hpp"
#include "carom/error.hpp"
#include "carom/simulation.hpp"
#include "model/command.hpp"

namespace carom::test {

/// The default scene with `--set` settings, separated by spaces.
[[nodiscard]] Scene scene_with(const std::string& settings, Scene scene = {});

/// The same settings, for a scene that is running.
[[nodiscard]] std::vector<Command> commands_for(const std::string& settings,
                                                const Scene& scene = {});

/// A small scene with any mix of sizes, masses, sides, gravity, dimensions, scale and origin.
[[nodiscard]] Scene random_scene(std::int64_t seed, int most_spheres);
/// How long a sphere of `random_scene` takes to move by about a diameter.
[[nodiscard]] double crossing_time(const Snapshot& snapshot);

[[nodiscard]] Snapshot state_after(const Scene& scene, double duration);
/// Measures over `duration`, after a warm-up.
[[nodiscard]] Measurements measured(const Scene& scene, double warmup, double duration);

/// The error with which the scene with these settings refuses to start.
[[nodiscard]] std::string start_refusal(const std::string& settings);

[[nodiscard]] double mean_speed(const Snapshot& snapshot);

/// Of the spheres' motion about a point, and of their spins.
[[nodiscard]] Vec3 angular_momentum_of(const Snapshot& snapshot, Vec3 about = Vec3{0});

[[nodiscard]] double mean_of(std::span<const double> values);

/// The deepest overlap, over the smaller diameter, by trying every pair.
[[nodiscard]] double overlap_by_all_pairs(const Snapshot& snapshot);

[[nodiscard]] testing::AssertionResult same_bits(const Snapshot& a, const Snapshot& b);
[[nodiscard]] testing::AssertionResult near(Vec3 actual, Vec3 expected, double tolerance);

/// The message of the `Error` that `action` throws.
template <class Action>
[[nodiscard]] std::string error_from(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

template <class... Parts>
[[nodiscard]] auto mentions(Parts... parts) {
    return testing::AllOf(testing::HasSubstr(parts)...);
}

/// A measurement that must be defined. NaN fails every comparison.
[[nodiscard]] inline double defined(std::optional<double> value) {
    return value.value_or(std::nan(""));
}

}  // namespace carom::test
