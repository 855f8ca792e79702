#pragma once

#include <memory>
#include <span>

#include "physics/boundaries/drive.hpp"
#include "physics/boundaries/obstacles.hpp"

namespace carom {

/// The key, such as "obstacle.2.spin", of a motion that acts at the state's time or later.
[[nodiscard]] std::optional<std::string> find_motion(const Snapshot& state);

/// The drives of all obstacles that move, and of the shaken box.
class Drives {
public:
    /// The state from which they set out.
    struct Start {
        double time = 0;
        Box box;
        std::vector<Obstacle> obstacles;
    };

    Drives() = default;
    Drives(const Snapshot& state, const Obstacles& obstacles);

    [[nodiscard]] bool empty() const { return drives_.empty(); }
    [[nodiscard]] std::span<const Drive> all() const { return drives_; }
    /// Null for a boundary that has none.
    [[nodiscard]] const Drive* of(std::uint32_t boundary) const {
        return empty() || places_[boundary] == none ? nullptr : &drives_[places_[boundary]];
    }
    [[nodiscard]] Drive& at(std::uint32_t boundary) { return drives_[places_[boundary]]; }
    /// They must not be `empty`.
    [[nodiscard]] const Start& start() const { return *start_; }
    [[nodiscard]] double time() const { return time_; }

    // Over all drives, as in `Drive`.
    [[nodiscard]] double top_speed() const { return top_speed_; }
    [[nodiscard]] double sweep_speed() const;
    [[nodiscard]] double longest_substep() const;
    [[nodiscard]] double next_change() const;
    [[nodiscard]] bool any_moving() const;
    [[nodiscard]] bool any_spinning() const;

    /// Moves them, and with them the walls and the obstacles.
    void move_to(double time, Space& space, Obstacles& obstacles);
    /// Starts and stops those that are due. Returns whether there were any.
    bool update_rates();

    /// The corner about which the walls swing, or where they have stalled.
    [[nodiscard]] Vec3 origin() const;
    /// Gives a snapshot the present poses, and takes the motion out of what has stalled.
    void pose(Snapshot& now) const;

    /// Only what changes in a run. `move_to` must follow the loading.
    template <class Archive>
    void serialize(Archive& archive) {
        if (!empty()) archive(time_);
        for (Drive& drive : drives_) archive(drive);
    }

private:
    static constexpr std::uint32_t none = ~0U;

    [[nodiscard]] Vec3 low_corner(const Drive& shaker) const;

    std::vector<Drive> drives_;
    std::vector<std::uint32_t> places_;  // By boundary.
    std::shared_ptr<const Start> start_;
    double top_speed_ = 0;
    double time_ = 0;
};

}  // namespace carom
