#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bit>
#include <fstream>

#include "base/random.hpp"
#include "carom/io.hpp"
#include "carom/simulation.hpp"

// These hashes do not say that a run is right. They say that it is the same on every processor,
// compiler and C library, and that a change which should move no bit has moved none.

namespace carom::test {
namespace {

std::string state_hash(const Snapshot& state) {
    std::uint64_t hash = 0;
    const auto add = [&](double number) {
        hash = scrambled(hash + std::bit_cast<std::uint64_t>(number));
    };
    add(state.time);
    for (const Particle& sphere : state.spheres) {
        for (const Vec3 vector : {sphere.position, sphere.velocity, sphere.spin}) {
            for (int axis = 0; axis < 3; ++axis) add(vector[axis]);
        }
        add(sphere.radius);
        add(sphere.mass);
    }
    return fmt::format("{:016x}", hash);
}

TEST(Pinned, ScenesKeepTheirBits) {
    const std::filesystem::path folder = CAROM_SOURCE "/tests/sim/pinned";
    std::ifstream hashes(folder / "hashes.txt");
    std::string line;
    std::getline(hashes, line);
    int scenes = 0;
    for (; std::getline(hashes, line); ++scenes) {
        const std::string name = line.substr(0, line.find(' '));
        Simulation simulation(load_scene(folder / (name + ".toml")), 1);
        simulation.advance(4);
        EXPECT_EQ(name + " " + state_hash(simulation.snapshot()), line);
    }
    EXPECT_EQ(scenes + 1, std::distance(std::filesystem::directory_iterator(folder), {}));
}

}  // namespace
}  // namespace carom::test
