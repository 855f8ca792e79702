#include "physics/stepped/contact_model.hpp"

#include "model/schema.hpp"
#include "model/totals.hpp"

namespace carom::stepped {
namespace {

/// The strongest force in a pile, over the weight of the spheres in a column above it.
constexpr double force_chain_factor = 6;
constexpr double fewest_layers = 10;
/// Stiffer contacts are truer, and a few spheres can afford them: this many layers over the count.
constexpr double layers_for_few = 400;
constexpr double pile_packing = 0.6;
/// A light sphere's springs are made for at most this many times its mass. Stiffer ones would
/// shorten every substep, and the hardening is there for the few that come under a heavy one.
constexpr double greatest_mass_factor = 8;
/// A bond does not harden against bending.
constexpr double greatest_sticky_mass_factor = 32;
/// The hardening, over the greatest load that is expected.
constexpr double hardening_factor = 5;
/// And at least this, over the force at the end of the linear spring.
constexpr double least_hardening = 1.2;
/// In diameters. A spring does not reach over a wider gap.
constexpr double least_rest_overlap = -0.003;

/// How many spheres deep they would lie on the floor.
double layers_of(const Snapshot& state, const Space& space, Vec3 gravity) {
    if (gravity == Vec3{0}) return fewest_layers;
    double diameters = 0;
    for (const Particle& sphere : state.spheres) {
        const double own = ball_volume(sphere.radius, space.dimensions);
        diameters += own / (2 * sphere.radius);
    }
    const double height = dot(magnitudes(normalize(gravity)), space.extent());
    const double layers = height * diameters / (pile_packing * space.volume());
    return std::max(fewest_layers, std::min(layers, static_cast<double>(state.spheres.size())));
}

}  // namespace

ContactGeometry::ContactGeometry(const Assembly& assembly, const NeighborPair& pair,
                                 const Space& space, Vec3 fall) {
    const Body& a = assembly.bodies[pair.a];
    const Body& b = assembly.bodies[pair.b];
    const Spin& spin_a = assembly.spins[pair.a];
    const Spin& spin_b = assembly.spins[pair.b];
    const Vec3 offset = assembly.offset_of(pair, space);
    const Vec3 velocity = b.velocity - a.velocity + (assembly.is_boundary(pair) ? fall : Vec3{0});
    const double reach = a.radius + b.radius;
    distance = length(offset);
    normal = offset / distance;
    overlap = (reach - distance + overlap_rounding * reach) - overlap_rounding * reach;
    closing = -dot(velocity, normal);
    arm = distance / reach;
    slip = velocity + normal * closing - cross(spin_a.rim + spin_b.rim, normal) * arm;
    rolling_radius = 1 / (spin_a.inverse_radius + spin_b.inverse_radius);
    rolling = spin_b.rim * spin_b.inverse_radius - spin_a.rim * spin_a.inverse_radius;
    if (assembly.is_boundary(pair) && assembly.ghost_of(pair).spin != Vec3{0})
        rolling += assembly.ghost_of(pair).spin;
}

double Spring::rest_overlap_for(double overlap, double held) const {
    if (held <= 0) return std::max(overlap, 0.0);
    double low = overlap - held / stiffness;
    double high = overlap;
    for (int round = 0; round < 60 && excess(overlap, low) > 0; ++round) {
        const double middle = (low + high) / 2;
        (force(overlap, middle) > held ? low : high) = middle;
    }
    return std::max(low, least_rest_overlap / inverse_diameter);
}

ContactModel::ContactModel(const World& world, const Snapshot& state)
    : gravity_(length(world.gravity)),
      given_stiffness_(state.physics.stiffness.value_or(0)),
      sticky_(world.laws.any_stick()) {
    if (state.spheres.empty()) return;
    const auto count = static_cast<double>(state.spheres.size());
    const auto [lightest, heaviest] = std::ranges::minmax(state.spheres, {}, &Particle::mass);
    const double mass = total_mass(state.spheres);
    least_mass_ = lightest.mass;
    // A joint may have to swing the heaviest sphere round.
    ordinary_mass_ = sticky_ ? heaviest.mass : mass / count;
    least_diameter_ = 2 * std::ranges::min(state.spheres, {}, &Particle::radius).radius;
    layers_ = layers_of(state, world.space, world.gravity);

    double mean_square = 0;
    double top_square = 0;
    double mean_diameter = 0;
    for (const Particle& sphere : state.spheres) {
        const double square =
            std::max(squared(sphere.velocity) + squared(sphere.spin * sphere.radius),
                     world.squared_kick(sphere.mass));
        const double fall = dot(magnitudes(world.gravity), world.space.extent()) / 2 +
                            dot(world.gravity, world.space.center() - sphere.position);
        mean_square += square / count;
        top_square = std::max(top_square, square + 2 * fall);
        mean_diameter += 2 * sphere.radius / count;
    }
    // Impacts take the fast approaches, except between spheres that are joined.
    // A piston drives a shock through spheres that touch, which must not look like a jam.
    const double stopped_square = std::max(
        sticky_ ? top_square / 2 : mean_square / 16,
        9 * squared(state.box.pressure ? Vec3{state.box.wall_speed, 0, 0} : world.wall_velocity));
    load_per_mass_ = std::max(
        force_chain_factor * std::max(layers_, std::min(layers_for_few / count, 100.0)) * gravity_,
        stopped_square / (linear_overlap * mean_diameter));
    if (state.box.pressure) {
        const double share_of_wall =
            world.space.dimensions == 3 ? mean_diameter * mean_diameter : mean_diameter;
        load_per_mass_ = std::max(load_per_mass_, force_chain_factor * *state.box.pressure *
                                                      share_of_wall * count / mass);
    }
    // A saved pile may be pressed by more than is left to see, such as a piston that has stopped.
    if (const double saved = load_per_mass_in(state); saved > 1.5 * load_per_mass_)
        load_per_mass_ = saved;
    if (given_stiffness_ > 0)
        load_per_mass_ = given_stiffness_ * linear_overlap * least_diameter_ / least_mass_;
    if (load_per_mass_ == 0) load_per_mass_ = least_magnitude * least_diameter_;  // Nothing moves.

    // Obstacles can stack the spheres as high as the box.
    const double tallest =
        dot(magnitudes(world.gravity), world.space.extent()) / mean_diameter * (mass / count);
    greatest_load_ = std::max(heaviest.mass * gravity_ + std::min(mass * gravity_, tallest / 2),
                              heaviest.mass * load_per_mass_ / (force_chain_factor * layers_));
}

double ContactModel::load_per_mass_in(const Snapshot& state) const {
    std::vector<double> estimates;
    for (const Contact& contact :
         state.contacts ? std::span(*state.contacts) : std::span<const Contact>()) {
        if (contact.overlap <= 0) continue;
        const Particle& sphere = state.spheres[contact.id];
        const Particle& other =
            contact.other.kind == Partner::Kind::sphere ? state.spheres[contact.other.id] : sphere;
        const double linear = linear_overlap * 2 * std::min(sphere.radius, other.radius);
        if (contact.overlap < 1e-4 * linear) continue;
        estimates.push_back(-dot(contact.force, contact.normal) * linear / contact.overlap /
                            mass_for(std::min(sphere.mass, other.mass)));
    }
    if (estimates.empty()) return 0;
    const auto median = estimates.begin() + std::ssize(estimates) / 2;
    std::ranges::nth_element(estimates, median);
    return *median;
}

double ContactModel::mass_for(double lighter_mass) const {
    const double factor = sticky_ ? greatest_sticky_mass_factor : greatest_mass_factor;
    return std::clamp(ordinary_mass_, lighter_mass, factor * lighter_mass);
}

Spring ContactModel::spring(const Assembly& assembly, const NeighborPair& pair,
                            const ContactLaw& law) const {
    const Body& a = assembly.bodies[pair.a];
    const Body& b = assembly.bodies[pair.b];
    const double diameter =
        2 * (assembly.is_boundary(pair) ? a.radius : std::min(a.radius, b.radius));
    const double linear = linear_overlap * diameter;
    const double stiffness =
        given_stiffness_ > 0
            ? given_stiffness_
            : load_per_mass_ * mass_for(1 / std::max(a.inverse_mass, b.inverse_mass)) / linear;
    // Within a few percent, this ratio makes a spring rebound with that restitution.
    const double restitution = law.stick ? 0 : law.restitution_at(top_contact_speed());
    const double ratio = 2 / std::numbers::pi * (1 - restitution) / (1 + restitution);
    return {stiffness,
            1 / diameter,
            std::max(least_hardening * stiffness * linear, hardening_factor * greatest_load_),
            2 * std::sqrt(stiffness / (a.inverse_mass + b.inverse_mass)),
            std::min(ratio, greatest_damping_ratio),
            law.friction};
}

void ContactModel::follow(const ContactModel& earlier, bool was_driven) {
    if (given_stiffness_ > 0 || earlier.given_stiffness_ > 0) return;
    // One quick stir must not leave the substeps short for good.
    if (was_driven && load_per_mass_ < earlier.load_per_mass_ / 4) return;
    if (load_per_mass_ < 1.5 * earlier.load_per_mass_) load_per_mass_ = earlier.load_per_mass_;
}

ContactUnits ContactModel::units() const {
    const auto rounded = [](double value) { return std::ldexp(1.0, std::ilogb(value)); };
    const double length = rounded(least_diameter_);
    const double time = rounded(1 / frequency());
    const double damping = rounded(std::sqrt(least_mass_ * ordinary_mass_)) / time;
    const double force = damping * length / time;
    return {length, time, length / time, damping, damping / time, force, force * length};
}

double ContactModel::frequency() const {
    return std::sqrt(load_per_mass_ / (linear_overlap * least_diameter_));
}

double ContactModel::top_frequency() const {
    return frequency() *
           (given_stiffness_ > 0 ? 1 : std::sqrt(mass_for(least_mass_) / least_mass_));
}

double ContactModel::relaxation_time() const {
    // About the inverse of the pile's lowest frequency.
    return layers_ / frequency();
}

double ContactModel::top_contact_speed() const {
    return std::sqrt(load_per_mass_ * linear_overlap * least_diameter_);
}

double ContactModel::gentle_speed() const {
    return std::max(2 * std::sqrt(gravity_ * least_hop * least_diameter_),
                    1e-4 * top_contact_speed());
}

}  // namespace carom::stepped
