#include "support/all_pairs_solver.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace carom::test {
namespace {

struct Next {
    double wait;
    std::function<void()> happen;
};

std::vector<Vec3> image_shifts(const Snapshot& state) {
    std::vector<Vec3> shifts{Vec3{0}};
    for (int axis = 0; axis < state.physics.dimensions; ++axis) {
        if (!state.box.periodic[axis]) continue;
        for (const Vec3 shift : std::vector(shifts)) {
            for (const double side : {-1.0, 1.0}) {
                shifts.push_back(shift);
                shifts.back()[axis] = side * state.box.size[axis];
            }
        }
    }
    return shifts;
}

void try_pair(Particle& a, Particle& b, Vec3 shift, std::int64_t& count, Next& next) {
    const Vec3 r = b.position + shift - a.position;
    const Vec3 v = b.velocity - a.velocity;
    const double reach = a.radius + b.radius;
    const double discriminant = dot(r, v) * dot(r, v) - dot(v, v) * (dot(r, r) - reach * reach);
    if (dot(r, v) >= 0 || discriminant <= 0) return;
    const double wait = (-dot(r, v) - std::sqrt(discriminant)) / dot(v, v);
    if (wait >= next.wait) return;
    next = {wait, [&a, &b, shift, &count] {
                const Vec3 normal = normalize(b.position + shift - a.position);
                const Vec3 kick =
                    normal * (2 * dot(a.velocity - b.velocity, normal) / (a.mass + b.mass));
                a.velocity -= b.mass * kick;
                b.velocity += a.mass * kick;
                ++count;
            }};
}

void try_walls(Particle& sphere, const Snapshot& state, int axis, std::int64_t& count, Next& next) {
    for (const double outward : {-1.0, 1.0}) {
        const double wall = state.box.origin[axis] + (outward > 0 ? state.box.size[axis] : 0);
        const double gap = outward * (wall - sphere.position[axis]) - sphere.radius;
        const double u = outward * sphere.velocity[axis];
        const double g = outward * state.physics.gravity[axis];
        // The root at which the sphere moves outward; NaN where it never arrives.
        const double wait = g == 0 ? gap / u : (std::sqrt(u * u + 2 * g * gap) - u) / g;
        if (!(wait >= 0 && wait < next.wait && u + g * wait > 0)) continue;
        next = {wait, [&sphere, axis, &count] {
                    sphere.velocity[axis] *= -1;
                    ++count;
                }};
    }
}

/// A wait short enough that nothing passes beyond the neighbouring images.
double safe_wait(const Snapshot& state) {
    const Vec3 size = state.box.size;
    const double step =
        std::min({size.x, size.y, state.physics.dimensions == 3 ? size.z : size.x}) / 10;
    double wait = std::sqrt(step / length(state.physics.gravity));
    for (const Particle& sphere : state.spheres)
        wait = std::min(wait, step / length(sphere.velocity));
    return wait;
}

void wrap(Particle& sphere, const Snapshot& state) {
    for (int axis = 0; axis < state.physics.dimensions; ++axis) {
        if (!state.box.periodic[axis]) continue;
        const double turns =
            std::floor((sphere.position[axis] - state.box.origin[axis]) / state.box.size[axis]);
        sphere.position[axis] -= turns * state.box.size[axis];
        sphere.image[axis] += static_cast<int>(turns);
    }
}

}  // namespace

void AllPairsSolver::advance(double time, int impacts) {
    const std::vector<Vec3> shifts = image_shifts(state);
    const std::int64_t last_impact = collisions + wall_collisions + impacts;
    while (state.time < time && collisions + wall_collisions < last_impact) {
        Next next{std::min(time - state.time, safe_wait(state)), [] {}};
        for (Particle& a : state.spheres) {
            for (int axis = 0; axis < state.physics.dimensions; ++axis) {
                if (!state.box.periodic[axis]) try_walls(a, state, axis, wall_collisions, next);
            }
            for (Particle* b = state.spheres.data(); b != &a; ++b) {
                for (const Vec3 shift : shifts) try_pair(a, *b, shift, collisions, next);
            }
        }
        for (Particle& sphere : state.spheres) {
            sphere.position +=
                sphere.velocity * next.wait + state.physics.gravity * (next.wait * next.wait / 2);
            sphere.velocity += state.physics.gravity * next.wait;
        }
        state.time = next.wait == time - state.time ? time : state.time + next.wait;
        next.happen();
        for (Particle& sphere : state.spheres) wrap(sphere, state);
    }
}

}  // namespace carom::test
