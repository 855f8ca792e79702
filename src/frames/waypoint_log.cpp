#include "frames/waypoint_log.hpp"

#include "model/space.hpp"

namespace carom {
namespace {

constexpr std::size_t most_spheres_with_waypoints = 200;
constexpr std::size_t most_waypoints = 600;
/// Waypoints lie at least this share of the time since the last frame apart, which bounds their
/// number on any jump.
constexpr double least_share_of_jump = 1.0 / 64;

/// The time in which the fastest sphere goes, or one at rest falls, a small part of the box.
double time_to_change(const Snapshot& now) {
    const double side = largest_part(Space(now).extent());
    double speed = 0;
    for (const Particle& sphere : now.spheres) speed = std::max(speed, length(sphere.velocity));
    speed = std::max(speed, std::sqrt(side * length(now.physics.gravity)));
    return speed > 0 ? side / speed / 100 : HUGE_VAL;
}

}  // namespace

void WaypointLog::plan_after(const Snapshot& now) {
    is_too_large_ = now.spheres.size() > most_spheres_with_waypoints;
    if (is_too_large_) return recent_.clear();
    due_ = now.time + std::max(time_to_change(now), least_share_of_jump * (now.time - last_frame_));
}

void WaypointLog::note_frame(const Snapshot& now) {
    last_frame_ = now.time;
    plan_after(now);
}

void WaypointLog::cut_back(double time) {
    while (!recent_.empty() && recent_.back()->snapshot.time >= time) recent_.pop_back();
    due_.reset();
    last_frame_ = time;
}

double WaypointLog::next_stop(const Engine& engine, std::uint64_t edit, double goal) {
    if (!is_too_large_ && (!due_ || engine.goal() >= *due_)) {
        auto waypoint = std::make_shared<Waypoint>(Waypoint{engine.snapshot(), {}, edit});
        plan_after(waypoint->snapshot);
        if (is_too_large_) return goal;
        waypoint->measurements = engine.measure_quickly(waypoint->snapshot, Span::lap);
        if (recent_.size() >= most_waypoints) recent_.erase(recent_.begin());
        recent_.push_back(std::move(waypoint));
        // The stepped solver's clock moves by whole steps, and any clock has a last digit.
        due_ = std::max(
            {*due_, engine.goal() + engine.step(), std::nextafter(engine.goal(), HUGE_VAL)});
    }
    return is_too_large_ ? goal : std::min(goal, *due_);
}

}  // namespace carom
