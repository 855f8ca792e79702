#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>

#include "base/portable_math.hpp"

namespace carom {

/// SplitMix64's last step: each bit that goes in changes half of those that come out.
[[nodiscard]] inline std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

/// Random numbers that depend on nothing but their key. The generator is SplitMix64; the standard
/// library's distributions are avoided because they differ between implementations.
class Random {
public:
    /// Keeps the draws for one purpose apart from those for another.
    enum Purpose : std::uint8_t {
        radii,
        places,
        velocities,
        separation,
        thermal_wall,
        inlet_spheres,
        inlet_places
    };

    Random(std::int64_t seed, Purpose purpose, std::uint64_t first = 0, std::uint64_t second = 0) {
        for (const std::uint64_t part :
             {static_cast<std::uint64_t>(seed), std::uint64_t{purpose}, first, second}) {
            state_ = bits() ^ part;
        }
    }

    /// From 0 up to, but not including, 1.
    double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
    double uniform(double least, double greatest) { return least + (greatest - least) * uniform(); }

    /// By Marsaglia's polar method.
    double normal() {
        while (true) {
            const Vec2 point{uniform(-1, 1), uniform(-1, 1)};
            const double square = dot(point, point);
            if (square > 0 && square < 1) {
                return point.x * std::sqrt(-2 * portable::log(square) / square);
            }
        }
    }

    Vec3 normal_vector(int dimensions) {
        return {normal(), normal(), dimensions == 3 ? normal() : 0};
    }
    Vec3 direction(int dimensions) { return normalize(normal_vector(dimensions)); }

private:
    std::uint64_t bits() { return scrambled(state_ += 0x9E3779B97F4A7C15U); }

    std::uint64_t state_ = 0;
};

}  // namespace carom
