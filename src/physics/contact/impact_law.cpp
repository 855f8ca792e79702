#include "physics/contact/impact_law.hpp"

namespace carom {
namespace {

/// Adds Coulomb friction to an exchange that so far holds the normal impulse. Where it can, it
/// stops the slip of the touching surfaces, and gives some of it back reversed.
void grip(Impactor& a, Impactor& b, Vec3 normal, const ContactLaw& law, Exchange& exchange) {
    if (law.friction == 0) return;
    const Vec3 relative = b.velocity - a.velocity;
    const Vec3 slip = relative - normal * dot(relative, normal) - cross(a.rim + b.rim, normal);
    const double speed = length(slip);
    if (speed == 0) return;
    const double mobility = 3.5 * (1 / a.mass + 1 / b.mass);
    const double strength = std::min(law.friction * length(exchange.impulse),
                                     (1 + law.tangential_restitution) * speed / mobility);
    const Vec3 impulse = slip * (-strength / speed);

    a.velocity -= impulse / a.mass;
    b.velocity += impulse / b.mass;
    a.rim -= cross(normal, impulse) * (2.5 / a.mass);
    b.rim -= cross(normal, impulse) * (2.5 / b.mass);
    exchange.impulse += impulse;
    exchange.dissipated += strength * (speed - strength * mobility / 2);
}

/// Replaces a velocity's part along the normal. That is exact for a wall; and dividing by the
/// normal's true length keeps a slanted face from biasing every impact the same way.
Vec3 with_normal_speed(Vec3 velocity, Vec3 normal, double speed) {
    const double square = squared(normal);
    return velocity - normal * (dot(velocity, normal) / square) + normal * (speed / square);
}

}  // namespace

Exchange collide(Impactor& a, Impactor& b, Vec3 offset, const ContactLaw& law) {
    const Vec3 before_a = a.velocity;
    const Vec3 before_b = b.velocity;
    const Vec3 normal = normalize(offset);
    const double closing = std::max(0.0, dot(before_a - before_b, normal));
    const double restitution = law.restitution_at(closing);

    Exchange exchange{normal_impulse(offset, before_b - before_a, a.mass, b.mass, restitution)};
    a.velocity -= exchange.impulse / a.mass;
    b.velocity += exchange.impulse / b.mass;
    exchange.dissipated =
        (1 - restitution * restitution) * closing * closing / (2 / a.mass + 2 / b.mass);
    grip(a, b, normal, law, exchange);
    exchange.velocity_sum = (before_b - before_a) + (b.velocity - a.velocity);
    return exchange;
}

Exchange bounce(Impactor& sphere, const Surface& surface, const ContactLaw& law,
                double least_speed) {
    const Vec3 before = sphere.velocity;
    const double receding = dot(surface.velocity, surface.normal);
    const double closing = dot(before, surface.normal) - receding;
    // A sphere that rounding has already turned round goes on as it is.
    const double leaving =
        std::max(least_speed, closing > 0 ? law.restitution_at(closing) * closing : -closing);
    sphere.velocity = with_normal_speed(before, surface.normal, receding - leaving);

    Exchange exchange{surface.normal * (sphere.mass * (closing + leaving))};
    exchange.dissipated = sphere.mass * (closing * closing - leaving * leaving) / 2;
    Impactor immovable{surface.velocity, Vec3{0}, HUGE_VAL};
    grip(sphere, immovable, surface.normal, law, exchange);
    exchange.added = -dot(exchange.impulse, surface.velocity);
    exchange.velocity_sum = -(before + sphere.velocity);
    return exchange;
}

Exchange thermalize(Impactor& sphere, const Surface& surface, double temperature, int dimensions,
                    Random random) {
    const Vec3 before = sphere.velocity;
    const double thermal_speed = std::sqrt(temperature / sphere.mass);
    const Vec3 drawn = random.normal_vector(dimensions) * thermal_speed + surface.velocity;
    // Fast spheres cross a plane more often, so the normal speed follows Rayleigh's distribution.
    const double leaving = thermal_speed * std::sqrt(-2 * portable::log(1 - random.uniform()));
    sphere.velocity =
        with_normal_speed(drawn, surface.normal, dot(surface.velocity, surface.normal) - leaving);
    const Vec3 impulse = sphere.mass * (before - sphere.velocity);
    const Vec3 velocity_sum = -(before + sphere.velocity);
    return {
        .impulse = impulse, .added = dot(impulse, velocity_sum) / 2, .velocity_sum = velocity_sum};
}

glm::quat turned(glm::quat orientation, Vec3 spin, double duration) {
    if (spin == Vec3{0}) return orientation;
    const Vec3 half_turn = spin * (duration / 2);
    const double x = squared(half_turn);
    // For a small turn, the tangent's series is as good as a float can show.
    Quat turn{1, half_turn * (1 + x * (1.0 / 3 + x * (2.0 / 15 + x * (17.0 / 315))))};
    if (x >= 0.25 * 0.25) {
        const double half_angle = length(half_turn);
        const Vec2 half = portable::cos_sin(half_angle / (2 * std::numbers::pi));
        turn = {half.x, half_turn * (half.y / half_angle)};
    }
    return normalize(glm::quat(turn) * orientation);
}

}  // namespace carom
