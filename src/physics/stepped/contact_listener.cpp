#include "physics/stepped/contact_listener.hpp"

#include <utility>

namespace carom::stepped {

ContactListener::ContactListener(const Grains& grains, const World& world, double start,
                                 Ledger& ledger)
    : grains_(grains), world_(world), start_(start), ledger_(ledger) {
    if (world.sensors.empty()) return;
    waypoints_.reserve(grains.size());
    for (const Place& place : grains.places) waypoints_.push_back({place.position, 0});
}

void ContactListener::end_leg(std::uint32_t slot, const Waypoint& end, Vec3 gravity) {
    const Waypoint start = std::exchange(waypoints_[slot], end);
    const double duration = end.time - start.time;
    world_.sensors.count_entries({start.position, end.position, gravity * (duration * duration / 2),
                                  grains_.places[slot].radius, grains_.details[slot].material},
                                 ledger_.entered);
}

std::vector<Particle> ContactListener::partners(const NeighborPair& pair, double now) const {
    std::vector<Particle> spheres;
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        if (slot >= grains_.size()) continue;
        spheres.push_back(grains_.particle(slot, grains_.position_after(slot, now, world_.gravity),
                                           world_.space));
        spheres.back().velocity += world_.gravity * now;
    }
    return spheres;
}

void ContactListener::before_impact(const NeighborPair& pair, double now) {
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        if (slot < waypoints_.size())
            end_leg(slot, {grains_.position_after(slot, now, world_.gravity), now}, world_.gravity);
    }
    if (!ledger_.watch) return;
    const std::uint32_t other = grains_.is_boundary(pair) ? pair.a : pair.b;
    if (ledger_.watch->wants(grains_.details[pair.a].index, grains_.details[other].index))
        watched_ = partners(pair, now);
}

void ContactListener::after_impact(const NeighborPair& pair, double now, Vec3 offset,
                                   Vec3 impulse) {
    if (!ledger_.events && watched_.empty()) return;
    const Partner other = grains_.partner_in(pair, world_);
    const Vec3 normal = normalize(offset);
    if (ledger_.events) {
        const Particle sphere = grains_.particle(
            pair.a, grains_.position_after(pair.a, now, world_.gravity), world_.space);
        ledger_.events->push_back({start_ + now, sphere.id, other,
                                   sphere.position + normal * sphere.radius, normal, -impulse});
    }
    if (watched_.empty()) return;
    ledger_.watch->caught = {start_ + now, other.kind, normal, std::exchange(watched_, {}),
                             partners(pair, now)};
}

void ContactListener::after_substep(double duration) {
    for (std::uint32_t slot = 0; slot < waypoints_.size(); ++slot) {
        if (grains_.is_asleep(slot)) continue;
        // A sphere that is held moves in a straight line.
        end_leg(slot, {grains_.places[slot].position, duration},
                grains_.status[slot] == 0 ? world_.gravity : Vec3{0});
    }
}

}  // namespace carom::stepped
