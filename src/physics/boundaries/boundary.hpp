#pragma once

#include "physics/world.hpp"

namespace carom {

/// A wall or an obstacle of a world. The solvers ask it where its surface is and what a touch does,
/// and need not know which it is. Times count from the world's present.
class Boundary {
public:
    /// The walls have the numbers 0 to 5, and the obstacles follow. `shift` picks a copy of an
    /// obstacle across periodic sides, and `part` a part of one that is not convex.
    Boundary(const World& world, std::uint32_t number, glm::ivec3 shift = {},
             std::uint32_t part = geometry::whole)
        : world_(world), number_(number), shift_(shift), part_(part) {}

    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] bool is_wall() const { return number_ < Wall::count; }
    [[nodiscard]] Partner partner() const {
        return is_wall() ? Partner{Partner::Kind::wall, number_}
                         : Partner{Partner::Kind::obstacle, copy().number};
    }

    [[nodiscard]] Surface surface(Vec3 point, double elapsed) const {
        if (is_wall()) {
            const Wall wall = world_.wall(number_);
            return {wall.gap(point, 0, elapsed), wall.normal(), wall.normal() * wall.speed};
        }
        const auto [distance, outward] = world_.obstacles.clearance(copy(), point);
        return {distance, -outward};
    }

    /// Of a sphere that flies on from `elapsed`. `limit` only ends the search early.
    [[nodiscard]] Approach approach(const geometry::Sphere& sphere, Vec3 velocity, double elapsed,
                                    double limit) const {
        if (!is_wall())
            return world_.obstacles.approach(copy(), sphere, velocity, world_.gravity, limit);
        return world_.wall(number_).approach(sphere.center, sphere.radius, velocity, world_.gravity,
                                             elapsed);
    }

    [[nodiscard]] const ContactLaw& law(int material) const {
        return is_wall()
                   ? world_.laws.with_wall(material)
                   : world_.laws.with_surface(material, world_.obstacles.material(copy().number));
    }
    /// With which a thermal one sends spheres off.
    [[nodiscard]] std::optional<double> temperature() const {
        return is_wall() ? world_.wall_temperature : std::nullopt;
    }

private:
    [[nodiscard]] ObstacleCopy copy() const { return {number_ - Wall::count, shift_, part_}; }

    const World& world_;
    std::uint32_t number_;
    glm::ivec3 shift_;
    std::uint32_t part_;
};

}  // namespace carom
