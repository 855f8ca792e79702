#pragma once

#include <cstdint>
#include <string>

namespace carom::test {

/// A small scene that draws on all keys together, and a time in which much happens to it.
struct RandomSettings {
    std::string settings;  ///< For `scene_with`, so that a failure can be run again by hand.
    double duration;
};

/// Masses differ by up to 10,000 times and radii by up to 100, and friction reaches 2.
[[nodiscard]] RandomSettings random_settings(std::int64_t seed);

}  // namespace carom::test
