#include "geometry/proximity.hpp"

#include "support/scenes.hpp"

namespace carom::test {
namespace {

/// Spheres anywhere in a random box, overlapping freely.
Snapshot jumble(int seed) {
    Snapshot snapshot = state_after(random_scene(seed, 200), 0);
    const Space space(snapshot);
    Random random(seed, Random::separation);
    for (Particle& sphere : snapshot.spheres) {
        for (int axis = 0; axis < space.dimensions; ++axis) {
            const double inset = space.periodic[axis] ? 0 : 0.9 * sphere.radius;
            sphere.position[axis] =
                random.uniform(space.low[axis] + inset, space.high()[axis] - inset);
        }
    }
    return snapshot;
}

TEST(Proximity, AgreesWithTryingEveryPair) {
    for (int seed = 1; seed <= 80; ++seed) {
        SCOPED_TRACE(seed);
        const Snapshot snapshot = jumble(seed);
        const Space space(snapshot);
        double least = HUGE_VAL;
        int overlapping = 0;
        for (const Particle& a : snapshot.spheres) {
            for (const Particle* b = snapshot.spheres.data(); b != &a; ++b) {
                const double distance = length(space.nearest_image(a.position - b->position));
                least = std::min(least, distance);
                overlapping += distance < a.radius + b->radius ? 1 : 0;
            }
        }
        visit_close_pairs(snapshot.spheres, space, 1, [&](auto, auto, Vec3) {
            --overlapping;
            return true;
        });
        EXPECT_EQ(overlapping, 0);
        EXPECT_EQ(least_distance(snapshot.spheres, space), least);
        EXPECT_NEAR(deepest_overlap(snapshot.spheres, space), overlap_by_all_pairs(snapshot), 1e-9);
    }
}

TEST(Proximity, LeavesCoincidentCentresOutOfTheLeastDistance) {
    std::vector<Particle> spheres(100'000, {.position = Vec3{1}});
    EXPECT_EQ(least_distance(spheres, Space{}), std::nullopt);
    spheres.push_back({.position = {1, 4, 5}});
    EXPECT_EQ(least_distance(spheres, Space{}), 5);
}

}  // namespace
}  // namespace carom::test
