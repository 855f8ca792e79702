#include "physics/exact/state.hpp"

#include <bit>
#include <utility>

#include "base/archive.hpp"
#include "physics/solver.hpp"

namespace carom::exact {
namespace {

/// An epoch ends after this many impacts a sphere.
constexpr std::size_t impacts_between_rebases = 64;
/// Impacts closer together than this, in times to cross a radius, are elastic.
constexpr double contact_time_in_crossings = 1e-4;

}  // namespace

State State::of(const World& world, std::span<const Particle> spheres, double time) {
    State state{.world = world, .bodies = Bodies::of(spheres), .epoch = time, .time = time};
    const auto spins_or_has_turned = [](const Particle& sphere) {
        return sphere.spin != Vec3{0} || sphere.orientation != Spinner{}.orientation;
    };
    if (world.laws.any_loss() || std::ranges::any_of(spheres, spins_or_has_turned)) {
        state.bodies.spinners.reserve(spheres.size());
        for (const Particle& sphere : spheres)
            state.bodies.spinners.push_back({sphere.spin, sphere.orientation});
    }
    state.begin_epoch();
    return state;
}

State State::in(std::string_view bytes, const World& world, std::size_t spheres) {
    State state{.world = world};
    from_bytes(bytes, state);
    const Bodies& read = state.bodies;
    const bool may_lack_spinners = read.spinners.empty() && !world.laws.any_loss();
    bool fits = read.size() == spheres && read.balls.size() == spheres &&
                (may_lack_spinners || read.spinners.size() == spheres);
    for (std::uint32_t slot = 0; fits && slot < spheres; ++slot)
        fits = read.flights[slot].index == slot;
    if (!fits || std::ranges::any_of(state.leaving, [&](auto row) { return row >= spheres; }))
        throw BadData("its solver has other spheres");
    return state;
}

void State::end_epoch() {
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        Flight& flight = bodies.flights[slot];
        flight.move_to(now, world.gravity);
        flight.time = 0;
        if (any(world.space.periodic))
            bodies.balls[slot].image += world.space.wrap(flight.position);
    }
    for (Spinner& spinner : bodies.spinners) {
        spinner.turned_until -= now;
        spinner.last_impact -= now;
    }
    epoch += now;
    world.move_walls(std::exchange(now, 0));
}

[[gnu::flatten]] void State::begin_epoch() {
    struct Mover {
        Vec3 velocity;
        double mass;
    };
    // Sums go in the order of the lasting indices, since slots depend on the windows.
    std::vector<Mover> movers;
    // An inlet would otherwise ask for a little more each time, and get fresh pages.
    movers.reserve(std::bit_ceil(bodies.size()));
    movers.resize(bodies.size());
    double smallest = HUGE_VAL;
    for (std::size_t slot = 0; slot < bodies.size(); ++slot) {
        const Flight& flight = bodies.flights[slot];
        movers[flight.index] = {flight.velocity, bodies.balls[slot].mass};
        smallest = std::min(smallest, bodies.balls[slot].radius);
    }
    double kinetic_energy = 0;
    Vec3 momentum{0};
    double mass = 0;
    for (const Mover& sphere : movers) {
        kinetic_energy += sphere.mass * squared(sphere.velocity) / 2;
        momentum += sphere.mass * sphere.velocity;
        mass += sphere.mass;
    }
    KineticStress stress(world.space, world.gravity, mass, momentum);
    for (const Mover& sphere : movers) stress.add_sphere(sphere.mass, sphere.velocity);
    kinetic = stress;
    impacts_until_rebase = impacts_between_rebases * movers.size();
    if (movers.empty()) return;
    const double squared_speed = 2 * kinetic_energy / mass + length(world.gravity) * smallest +
                                 world.squared_kick(mass / static_cast<double>(movers.size()));
    contact_time =
        squared_speed > 0 ? contact_time_in_crossings * smallest / std::sqrt(squared_speed) : 0;
}

std::vector<Particle> State::exchange(std::span<const Particle> entering) {
    const Removal removal(std::exchange(leaving, {}));
    std::vector<Particle> left(removal.size());
    if (!left.empty()) {
        std::vector<std::uint32_t> kept;
        kept.reserve(bodies.size());
        for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
            std::uint32_t& index = bodies.flights[slot].index;
            if (const auto row = removal.row_after(index)) {
                index = *row;
                kept.push_back(slot);
            } else {
                left[removal.count_before(index)] = particle(slot, 0);
            }
        }
        bodies.keep(kept);
    }
    bodies.append(entering, world.laws.any_loss() || !bodies.spinners.empty());
    guard = {};
    return left;
}

Particle State::particle(std::uint32_t slot, double when) const {
    const Flight& flight = bodies.flights[slot];
    const Ball& ball = bodies.balls[slot];
    Particle sphere{.position = flight.position_at(when, world.gravity),
                    .velocity = flight.velocity_at(when, world.gravity),
                    .radius = ball.radius,
                    .mass = ball.mass,
                    .id = flight.index,
                    .material = ball.material};
    sphere.image = ball.image + world.space.wrap(sphere.position);
    if (bodies.spinners.empty()) return sphere;
    const Spinner& spinner = bodies.spinners[slot];
    sphere.spin = spinner.spin;
    sphere.orientation = turned(spinner.orientation, spinner.spin, when - spinner.turned_until);
    return sphere;
}

[[gnu::flatten]] std::vector<geometry::Sphere> State::spheres_near(const Region& region) const {
    std::vector<geometry::Sphere> near;
    near.reserve(bodies.size() / 8);
    for (std::uint32_t slot = 0; slot < bodies.size(); ++slot) {
        const geometry::Sphere sphere{bodies.flights[slot].position_at(now, world.gravity),
                                      bodies.balls[slot].radius};
        if (!is_near(sphere, region, world.space)) continue;
        near.emplace_back().center = sphere.center;
        near.back().radius = sphere.radius;
    }
    return near;
}

double State::crossing_time() const {
    return contact_time / contact_time_in_crossings;
}

}  // namespace carom::exact
