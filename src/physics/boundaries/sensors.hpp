#pragma once

#include <span>

#include "carom/simulation.hpp"
#include "model/space.hpp"

namespace carom {

/// A stretch of a sphere's free flight. Its ends are given as the solver has them, so that one leg
/// starts just where the last one ended and no entry is counted twice.
struct Leg {
    Vec3 start;
    Vec3 end;
    Vec3 fall;  ///< Gravity × duration² / 2.
    double radius;
    int material;

    [[nodiscard]] Vec3 at(double share) const {
        return start + share * (end - start + fall * (share - 1));
    }
};

/// A scene's sensors. They read paths, not moments, so no visit is too brief for them.
class Sensors {
public:
    Sensors() = default;
    explicit Sensors(const Snapshot& state);

    [[nodiscard]] bool empty() const { return zones_.empty(); }
    [[nodiscard]] std::size_t size() const { return zones_.size(); }

    /// Adds the leg's entries to each sensor's count.
    void count_entries(const Leg& leg, std::span<std::int64_t> entered) const;
    [[nodiscard]] std::int64_t count_inside(std::size_t sensor,
                                            std::span<const Particle> spheres) const;

private:
    struct Zone {
        Vec3 center;
        Vec3 half;
        double rounding;
        bool by_overlap;
        std::optional<int> material;

        [[nodiscard]] bool counts(int of) const { return material.value_or(of) == of; }
        /// How near the region a centre must come. It allows for rounding, so that touching counts.
        [[nodiscard]] double reach(double radius) const {
            return (by_overlap ? radius : 0) + rounding;
        }
    };

    [[nodiscard]] bool holds(const Zone& zone, Vec3 center, double radius) const;
    [[nodiscard]] int entries(const Zone& zone, const Leg& leg, const Region& bounds) const;

    Space space_;
    std::vector<Zone> zones_;
};

}  // namespace carom
