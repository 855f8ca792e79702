#include "physics/placement/crowd.hpp"

#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Crowd, FindsTheOverlapsThatTryingEverySphereDoes) {
    Random random(1, Random::places);
    for (int trial = 0; trial < 12; ++trial) {
        const Space space(
            Box{.size = Vec3{20}, .periodic = {trial % 2 == 0, trial % 3 == 0, false}},
            trial % 4 == 0 ? 2 : 3);
        const auto place = [&] {
            return Vec3{random.uniform(), random.uniform(), random.uniform()} * space.extent();
        };
        std::vector<geometry::Sphere> spheres(space.dimensions == 2 ? 40 : 500);
        for (geometry::Sphere& sphere : spheres)
            sphere = {place(), 0.1 * std::pow(15, random.uniform())};
        const Crowd crowd(space, {Vec3{0}, Vec3{15}}, spheres, 0.5);
        for (int look = 0; look < 300; ++look) {
            const Vec3 center = place();
            const double radius = random.uniform(0.1, 0.5);
            ASSERT_EQ(crowd.overlaps(center, radius),
                      std::ranges::any_of(spheres, [&](const auto& sphere) {
                          return length(space.nearest_image(sphere.center - center)) <
                                 radius + sphere.radius;
                      }));
        }
    }
}

}  // namespace
}  // namespace carom::test
