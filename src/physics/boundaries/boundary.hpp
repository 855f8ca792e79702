#pragma once

#include "physics/world.hpp"

namespace carom {

/// A wall or an obstacle of a world. The solvers ask it where its surface is and what a touch does,
/// and need not know which it is. Times count from the world's present.
class Boundary {
public:
    /// The walls have the numbers 0 to 5, and the obstacles follow. `shift` picks a copy of an
    /// obstacle across periodic sides, and `part` a part of one that is not convex, for which there
    /// may be a hint.
    Boundary(const World& world, std::uint32_t number, glm::ivec3 shift = {},
             std::uint32_t part = geometry::whole, const geometry::Hint& hint = geometry::no_hint)
        : world_(world), number_(number), shift_(shift), part_(part), hint_(hint) {}

    [[nodiscard]] std::uint32_t number() const { return number_; }
    [[nodiscard]] bool is_wall() const { return number_ < Wall::count; }
    [[nodiscard]] Partner partner() const {
        return is_wall() ? Partner{Partner::Kind::wall, number_}
                         : Partner{Partner::Kind::obstacle, copy().number};
    }

    [[nodiscard]] Surface surface(Vec3 point, double elapsed) const {
        if (const Drive* moving = drive()) return moving_surface(*moving, point, elapsed);
        if (is_wall()) {
            const Wall wall = world_.wall(number_);
            return {wall.gap(point, 0, elapsed), wall.normal(), wall.normal() * wall.speed};
        }
        const auto [distance, outward] =
            world_.obstacles.clearance(copy(), present_pose(), point, hint_);
        return {distance, -outward};
    }

    /// Of a sphere that flies on from `elapsed`. `limit` only ends the search early.
    [[nodiscard]] Approach approach(const geometry::Sphere& sphere, Vec3 velocity, double elapsed,
                                    double limit) const {
        if (const Drive* moving = drive())
            return moving_approach(*moving, sphere, velocity, elapsed, limit);
        if (!is_wall()) {
            return world_.obstacles.approach(copy(), present_pose(), sphere, velocity,
                                             world_.gravity, limit, hint_);
        }
        return world_.wall(number_).approach(sphere.center, sphere.radius, velocity, world_.gravity,
                                             elapsed);
    }

    /// Null unless a motion is moving it, or ever was or will be.
    [[nodiscard]] const Drive* drive() const { return world_.drives.of(number_); }
    /// At present, of a point on its surface.
    [[nodiscard]] Vec3 acceleration(Vec3 point) const;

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
    [[nodiscard]] const Obstacles::Pose& present_pose() const {
        return world_.obstacles.pose(copy().number);
    }
    [[nodiscard]] Obstacles::Pose pose_at(const Kinematics& then) const {
        return world_.obstacles.moved(copy().number, then.displacement, then.turn);
    }
    [[nodiscard]] Surface moving_surface(const Drive& drive, Vec3 point, double elapsed) const;
    [[nodiscard]] Approach moving_approach(const Drive& drive, const geometry::Sphere& sphere,
                                           Vec3 velocity, double elapsed, double limit) const;

    const World& world_;
    std::uint32_t number_;
    glm::ivec3 shift_;
    std::uint32_t part_;
    const geometry::Hint& hint_;
};

}  // namespace carom
