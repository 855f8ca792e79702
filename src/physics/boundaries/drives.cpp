#include "physics/boundaries/drives.hpp"

#include <fmt/format.h>

#include "physics/boundaries/wall.hpp"

namespace carom {

std::optional<std::string> find_motion(const Snapshot& state) {
    if (!Motion::of(state.box).is_none()) return "box.shake";
    for (std::size_t index = 0; index < state.obstacles.size(); ++index) {
        const Obstacle& obstacle = state.obstacles[index];
        if (!will_move(obstacle, state.time)) continue;
        return fmt::format("obstacle.{}.{}", index,
                           obstacle.velocity != Vec3{0} ? "velocity"
                           : obstacle.spin != Vec3{0}   ? "spin"
                           : obstacle.belt != Vec3{0}   ? "belt"
                                                        : "shake");
    }
    return std::nullopt;
}

Drives::Drives(const Snapshot& state, const Obstacles& obstacles) : time_(state.time) {
    if (!find_motion(state)) return;
    start_ = std::make_shared<const Start>(Start{state.time, state.box, state.obstacles});
    places_.assign(Wall::count + obstacles.size(), none);
    if (const Motion shaking = Motion::of(state.box); !shaking.is_none()) {
        std::fill_n(places_.begin(), Wall::count, 0);
        drives_.emplace_back(0, shaking, state.time, Revolution{});
    }
    for (std::uint32_t number = 0; number < obstacles.size(); ++number) {
        const Obstacle& obstacle = state.obstacles[number];
        if (!will_move(obstacle, state.time)) continue;
        places_[Wall::count + number] = static_cast<std::uint32_t>(drives_.size());
        drives_.emplace_back(Wall::count + number, Motion::of(obstacle), state.time,
                             revolution_of(obstacles.at_start(number), obstacle.spin));
    }
    top_speed_ = std::ranges::max_element(drives_, {}, &Drive::top_speed)->top_speed();
}

double Drives::sweep_speed() const {
    double speed = 0;
    for (const Drive& drive : drives_) speed = std::max(speed, drive.sweep_speed());
    return speed;
}

double Drives::longest_substep() const {
    double longest = HUGE_VAL;
    for (const Drive& drive : drives_) longest = std::min(longest, drive.longest_substep());
    return longest;
}

double Drives::next_change() const {
    double time = HUGE_VAL;
    for (const Drive& drive : drives_) time = std::min(time, drive.next_change());
    return time;
}

bool Drives::any_moving() const {
    return std::ranges::any_of(
        drives_, [](const Drive& drive) { return drive.is_running() || drive.is_backing_off(); });
}

bool Drives::any_spinning() const {
    return std::ranges::any_of(drives_,
                               [](const Drive& drive) { return drive.now().spin != Vec3{0}; });
}

Vec3 Drives::low_corner(const Drive& shaker) const {
    const Box& box = start_->box;
    return box.origin + wall_displacement(box, start_->time) +
           shaker.now().displacement * Vec3(not_(box.periodic));
}

void Drives::move_to(double time, Space& space, Obstacles& obstacles) {
    time_ = time;
    for (Drive& drive : drives_) {
        drive.move_to(time);
        if (drive.boundary() < Wall::count) {
            space.low = low_corner(drive);
        } else {
            obstacles.move(drive.boundary() - Wall::count, drive.now().displacement,
                           drive.now().turn);
        }
    }
}

bool Drives::update_rates() {
    bool any = false;
    for (Drive& drive : drives_) any |= drive.update_rate();
    return any;
}

Vec3 Drives::origin() const {
    const Drive* shaker = of(0);
    return shaker && shaker->stalled_at() ? low_corner(*shaker) : start_->box.origin;
}

void Drives::pose(Snapshot& now) const {
    for (const Drive& drive : drives_) {
        if (drive.boundary() < Wall::count) {
            now.box.origin = origin();
            if (drive.stalled_at()) now.box.shake.reset();
            continue;
        }
        const std::uint32_t number = drive.boundary() - Wall::count;
        Obstacle& obstacle = now.obstacles[number];
        obstacle.center = start_->obstacles[number].center;
        obstacle.rotation = start_->obstacles[number].rotation;
        drive.pose(obstacle);
    }
}

}  // namespace carom
