#pragma once

#include <map>

#include "physics/exact/collider.hpp"

namespace carom::exact {

/// Notices runs that have impact after impact and get nowhere.
class ProgressGuard {
public:
    /// To be called at each milestone of the sphere in `slot`. Returns whether it has had no room
    /// to move since the last one.
    [[nodiscard]] bool is_jammed(const Bodies& bodies, std::uint32_t slot, const Event& event,
                                 const Impact& impact, double time, const Collider& collider);
    /// Throws `Error` once spheres have hopped on the floor for too long.
    void count_hop(double time);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(last_milestones_, hops_);
    }

private:
    std::map<std::uint32_t, double> last_milestones_;  // Scene times, by row.
    std::int64_t hops_ = 0;
};

[[noreturn]] void throw_jammed(Vec3 position, double time);

/// In radii. A piston leaves a sphere that it would crush this much room.
inline constexpr double least_room = 0.02;

/// For a sphere that has just hit a wall that closes in: by how much the gap between it and
/// something fixed, squarely behind it, falls short of `least_room`.
[[nodiscard]] double lack_of_room(const World& world, const Event& event, Vec3 center,
                                  double radius);

}  // namespace carom::exact
