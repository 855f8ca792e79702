#include "physics/stepped/contact_listener.hpp"

#include <utility>

namespace carom::stepped {

ContactListener::ContactListener(const Assembly& assembly, const World& world,
                                 const Substep& substep, Ledger& ledger, OutletWatch& outlets)
    : assembly_(assembly), world_(world), substep_(substep), ledger_(ledger), outlets_(outlets) {
    if (world.sensors.empty()) return;
    waypoints_.reserve(assembly.size());
    for (const Body& body : std::span(assembly.bodies).first(assembly.size()))
        waypoints_.push_back({body.position, 0});
}

void ContactListener::end_leg(std::uint32_t slot, const Waypoint& end, Vec3 gravity) {
    const Waypoint start = std::exchange(waypoints_[slot], end);
    const double duration = end.time - start.time;
    world_.sensors.count_entries({start.position, end.position, gravity * (duration * duration / 2),
                                  assembly_.bodies[slot].radius, assembly_.details[slot].material},
                                 ledger_.entered);
}

std::vector<Particle> ContactListener::partners(const NeighborPair& pair, double now) const {
    std::vector<Particle> spheres;
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        if (slot >= assembly_.size()) continue;
        spheres.push_back(assembly_.particle(
            slot, assembly_.position_after(slot, now, world_.gravity), world_.space));
        spheres.back().velocity +=
            world_.gravity * now + assembly_.loads[slot].force * (now - substep_.planned / 2);
    }
    return spheres;
}

void ContactListener::before_impact(const NeighborPair& pair, double now) {
    for (const std::uint32_t slot : {pair.a, pair.b}) {
        outlets_.before_impact(assembly_, world_, slot, now);
        if (slot < waypoints_.size())
            end_leg(slot, {assembly_.position_after(slot, now, world_.gravity), now},
                    world_.gravity);
    }
    if (!ledger_.watch) return;
    const std::uint32_t other = assembly_.is_boundary(pair) ? pair.a : pair.b;
    if (ledger_.watch->wants(assembly_.details[pair.a].row, assembly_.details[other].row))
        watched_ = partners(pair, now);
}

void ContactListener::after_impact(const NeighborPair& pair, double now, Vec3 offset,
                                   Vec3 impulse) {
    if (!ledger_.events && watched_.empty()) return;
    const Partner other = assembly_.partner_in(pair, world_);
    const Vec3 normal = normalize(offset);
    if (ledger_.events) {
        const Particle sphere = assembly_.particle(
            pair.a, assembly_.position_after(pair.a, now, world_.gravity), world_.space);
        ledger_.events->push_back({substep_.time + now, sphere.id, other,
                                   sphere.position + normal * sphere.radius, normal, -impulse});
    }
    if (watched_.empty()) return;
    ledger_.watch->caught = {substep_.time + now, other.kind, normal, std::exchange(watched_, {}),
                             partners(pair, now)};
}

void ContactListener::after_substep() {
    for (std::uint32_t slot = 0; slot < waypoints_.size(); ++slot) {
        if (assembly_.is_asleep(slot)) continue;
        // A sphere that is held moves in a straight line.
        end_leg(slot, {assembly_.bodies[slot].position, substep_.duration},
                assembly_.loads[slot].stiffness == 0 ? world_.gravity : Vec3{0});
    }
}

}  // namespace carom::stepped
