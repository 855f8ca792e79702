#pragma once

#include <optional>
#include <vector>

#include "model/space.hpp"

namespace carom {

/// A scene's outlets. Like sensors they read paths, so a sphere cannot skip a thin one.
class Outlets {
public:
    /// A centre in free flight.
    struct Path {
        Vec3 position;
        Vec3 velocity;
        Vec3 gravity;
        int material;
    };

    /// How long a path stays out of all outlets.
    struct Clear {
        double wait;
        bool enters;  ///< Otherwise the search has only given up there.
    };

    Outlets() = default;
    explicit Outlets(const Snapshot& state);

    [[nodiscard]] bool empty() const { return zones_.empty(); }
    /// Whether a centre that stays within `reach` of this point could enter one.
    [[nodiscard]] bool is_near(Vec3 point, double reach, int material) const;
    /// Searches on from the time `from`. A path that never enters has an endless wait.
    [[nodiscard]] Clear clear_for(const Path& path, double from) const;
    [[nodiscard]] bool is_entered_within(const Path& path, double duration) const;

private:
    struct Zone {
        Vec3 center;
        Vec3 half;
        std::optional<int> material;
    };

    [[nodiscard]] double least_wait(const Zone& zone, const Path& path, double from) const;

    Space space_;
    double rounding_ = 0;
    std::vector<Zone> zones_;
};

}  // namespace carom
