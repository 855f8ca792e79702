#pragma once

#include <array>
#include <chrono>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

/// One run of a game engine on spheres of diameter 1 and mass 1 in a box from 0.
///
/// Arguments: `gas` or `pile`, the time to simulate, and a file that holds the box's sides and then
/// each sphere's position and velocity. It prints the spheres in the same way four times in a unit
/// of time, and last the seconds spent stepping.
class Trial {
public:
    using Triple = std::array<float, 3>;

    struct Sphere {
        Triple position;
        Triple velocity;
    };

    struct Slab {
        Triple center;
        Triple half_size;
    };

    static constexpr float radius = 0.5F;
    static constexpr float step = 1.0F / 60;

    explicit Trial(const std::vector<std::string>& arguments)
        : is_pile(arguments.at(1) == "pile"), duration_(std::stod(arguments.at(2))) {
        std::ifstream file(arguments.at(3));
        file >> sides_[0] >> sides_[1] >> sides_[2];
        for (Sphere sphere{}; file >> sphere.position[0] >> sphere.position[1] >>
                              sphere.position[2] >> sphere.velocity[0] >> sphere.velocity[1] >>
                              sphere.velocity[2];)
            spheres.push_back(sphere);
        if (spheres.empty()) throw std::runtime_error(arguments.at(3) + " holds no spheres");
    }

    [[nodiscard]] std::vector<Slab> walls() const {
        constexpr float thickness = 4;
        std::vector<Slab> slabs;
        for (std::size_t number = 0; number < 6; ++number) {
            Slab& slab = slabs.emplace_back();
            for (std::size_t axis = 0; axis < 3; ++axis) {
                slab.center[axis] = sides_[axis] / 2;
                slab.half_size[axis] = sides_[axis] / 2 + thickness;
            }
            slab.center[number / 2] =
                number % 2 == 0 ? -thickness / 2 : sides_[number / 2] + thickness / 2;
            slab.half_size[number / 2] = thickness / 2;
        }
        return slabs;
    }

    /// `advance()` takes one step, and `read(index)` gives a sphere.
    template <class Advance, class Read>
    void run(Advance advance, Read read) const {
        std::chrono::duration<double> spent{0};
        std::cout.precision(9);
        for (int steps = 1; steps <= duration_ * 60; ++steps) {
            const auto start = std::chrono::steady_clock::now();
            advance();
            spent += std::chrono::steady_clock::now() - start;
            for (std::size_t index = 0; steps % 15 == 0 && index < spheres.size(); ++index) {
                const Sphere sphere = read(index);
                for (const float part : sphere.position) std::cout << part << ' ';
                for (const float part : sphere.velocity) std::cout << part << ' ';
                std::cout << '\n';
            }
        }
        std::cout << spent.count() << '\n' << std::flush;
    }

    bool is_pile;
    float gravity = is_pile ? 9.81F : 0;
    float restitution = is_pile ? 0.3F : 1;
    float friction = is_pile ? 0.5F : 0;
    std::vector<Sphere> spheres;

private:
    double duration_;
    Triple sides_{};
};
