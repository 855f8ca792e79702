#include "render/paints.hpp"
#include "render/pick.hpp"
#include "render/rendering.hpp"

namespace carom::test {
namespace {

using Obstacles = Rendering;
using Picking = Rendering;

Obstacle ball(Vec3 center, double radius, const char* paint) {
    return {.shape = ObstacleShape::sphere, .center = center, .radius = radius, .material = paint};
}

TEST_F(Obstacles, ABallIsLitExactlyLikeASphere) {
    const View view{.color = "material", .occlusion = false};
    // The sphere's size has a say in the haze, so both pictures hold one.
    const Particle aside{.position = {50, 5, 5}, .radius = 2};
    const Image sphere =
        picture({.spheres = {aside, {.position = Vec3{5}, .radius = 2, .material = 3}},
                 .materials = paints},
                level, view);
    const Image obstacle =
        picture({.spheres = {aside}, .materials = paints, .obstacles = {ball(Vec3{5}, 2, "3")}},
                level, view);
    EXPECT_EQ(paint_of(at(obstacle, Vec3{5})), 3);
    for (int i = 0; i < 400; ++i)
        EXPECT_LE(change_at(sphere, obstacle, Vec3{2.6} + 0.25 * Vec3{i % 20, i / 20 % 20, 0}), 1);
}

TEST_F(Obstacles, ATurnedBoxHasItsOutlineSmoothEdgesAndALitTop) {
    Snapshot snapshot{.materials = paints,
                      .obstacles = {{.center = Vec3{5},
                                     .size = Vec3{6, 2, 2},
                                     .rotation = {.degrees = 10},
                                     .material = "1"}}};
    const Mat3 turn = mat3_cast(angleAxis(glm::radians(10.0), Vec3{0, 0, 1}));
    for (const int dimensions : {2, 3}) {
        snapshot.physics.dimensions = dimensions;
        const Image image = picture(snapshot);
        EXPECT_EQ(paint_of(at(image, Vec3{5} + turn * Vec3{2.85, 0.85, 0})), 1);
        EXPECT_EQ(paint_of(at(image, Vec3{5} + turn * Vec3{2.85, -1.15, 0})), 0);
        // Each column that crosses the sloping top holds red in proportion to its height.
        const auto red_in = [&](int x) {
            double sum = 0;
            for (int y = 80; y < 115; ++y) sum += image.at(x, y).r - image.at(x, y).g;
            return sum / (image.at(x, 115).r - image.at(x, 115).g);
        };
        for (int x = 150; x < 170; ++x)
            EXPECT_NEAR(red_in(x + 1) - red_in(x), std::tan(glm::radians(10.0)), 0.25);
    }
    const Lens tipped{mat3_cast(angleAxis(0.6, Vec3{1, 0, 0})), Vec3{5}, 20};
    const Image image = picture(snapshot, tipped);
    EXPECT_GT(at(image, {5, 6, 5}, tipped).r, 1.3 * at(image, {5, 5, 6}, tipped).r);
}

TEST_F(Obstacles, AreSeenThroughByTheirOpacityAndThenYieldToTheSphereBehind) {
    const Snapshot snapshot{
        .spheres = {{.position = {5, 5, 2}, .radius = 1, .id = 7, .material = 2}},
        .materials = paints,
        .obstacles = {{.center = {{5, 5, 8}}, .size = Vec3{6, 6, 1}, .material = "1"},
                      ball({7, 5, 5}, 0.8, "4")}};
    const auto with = [](double opacity) {
        return View{.color = "material", .occlusion = false, .obstacle_opacity = opacity};
    };
    const auto color = [&](double opacity, double x) {
        return Vec3(at(picture(snapshot, level, with(opacity)), {x, 5, 5}));
    };
    EXPECT_EQ(paint_of(color(0, 5)), 2);
    EXPECT_EQ(paint_of(color(1, 5)), 1);
    EXPECT_TRUE(near(color(0.3, 5), mix(color(0, 5), color(1, 5), 0.3), 2));
    // The far obstacle shows through the near one, and not over it.
    EXPECT_THAT(color(0.8, 7).b, testing::AllOf(testing::Gt(25), testing::Lt(60)));

    const auto picked = [&](double opacity, double x) {
        return pick(snapshot, with(opacity), level, size, level.project({x, 5, 5}, size));
    };
    EXPECT_EQ(picked(1, 5).value().kind, Pick::Kind::obstacle);
    EXPECT_EQ(picked(0.5, 5).value().id, 7);
    EXPECT_TRUE(near(picked(0.5, 5).value().point, {5, 5, 3}, 1e-12));
    EXPECT_TRUE(near(picked(0.5, 7).value().point, {7, 5, 8.5}, 1e-12));
    EXPECT_FALSE(picked(0, 7));
}

TEST_F(Obstacles, AreTrimmedToTheBoxReappearAcrossPeriodicSidesAndShowWhenSelected) {
    const Snapshot snapshot{
        .box = {.periodic = {true, false, false}},
        .materials = paints,
        .obstacles = {{.center = {{10, 2, 5}}, .size = Vec3{2}, .material = "1"},
                      ball({5, 7, 5}, 1, "2")}};
    const Image plain = picture(snapshot);
    EXPECT_EQ(paint_of(at(plain, {9.5, 2, 5})), 1);
    EXPECT_EQ(paint_of(at(plain, {0.5, 2, 5})), 1);
    EXPECT_EQ(paint_of(at(plain, {10.5, 2, 5})), 0);
    const Image first = picture(snapshot, level, {}, {.selected_obstacle = 0});
    const Image second = picture(snapshot, level, {}, {.selected_obstacle = 1});
    EXPECT_GT(change_at(plain, first, {9.5, 2, 5}), 50);
    EXPECT_EQ(change_at(plain, first, {5, 7, 5}), 0);
    EXPECT_GT(change_at(plain, second, {6.15, 7, 5}), 150);
    EXPECT_EQ(picture(snapshot, level, {}, {.selected_obstacle = 2}).pixels, plain.pixels);
}

Snapshot jumble(Random& random) {
    const auto place = [&] { return Vec3{5} + random.uniform(0, 3) * random.direction(3); };
    Snapshot snapshot{.materials = paints};
    for (int i = 0; i < 30; ++i)
        snapshot.spheres.push_back(
            {.position = place(), .radius = random.uniform(0.2, 0.9), .material = 1 + i % 3});
    snapshot.obstacles = {ball(place(), 2, "4"),
                          {.center = place(),
                           .size = Vec3{5, 1, 3},
                           .rotation = {random.direction(3), 50},
                           .material = "5"},
                          {.shape = ObstacleShape::convex,
                           .points = {place(), place(), place(), place(), place()},
                           .material = "6"}};
    return snapshot;
}

TEST_F(Picking, FindsWhatIsDrawnAtEachPixelFromAnyCameraCutOrNot) {
    int agreed = 0;
    for (int trial = 0; trial < 8; ++trial) {
        Random random(trial, Random::places);
        const Snapshot snapshot = jumble(random);
        View view{.color = "material", .occlusion = false, .cut_reversed = trial > 4};
        if (trial % 3 > 0) view.cut = static_cast<Axis>(trial / 3);
        const Lens lens = random_lens(random, Vec3{5}, random.uniform(7, 14), trial % 2 == 0);
        const Image image = picture(snapshot, lens, view);
        const Image bare = picture({}, lens, view);
        const auto picked = [&](Vec2 pixel) {
            const auto found = pick(snapshot, view, lens, size, pixel);
            if (!found) return 0;
            EXPECT_LT(distance(lens.project(found->point, size), pixel), 1e-6);
            return found->kind == Pick::Kind::sphere ? snapshot.spheres[found->index].material
                                                     : 4 + static_cast<int>(found->index);
        };
        for (int i = 0; i < 150; ++i) {
            const glm::ivec2 p{random.uniform(60, 260), random.uniform(20, 220)};
            const int drawn = paint_of(image.at(p.x, p.y));
            // The box's lines are no part of it, and a pixel on an outline shows two things.
            bool plain = bare.at(p.x, p.y).b < 50;
            for (const int k : {0, 1, 2, 3})
                plain =
                    plain && paint_of(image.at(p.x + k % 2 * 2 - 1, p.y + k / 2 * 2 - 1)) == drawn;
            if (!plain) continue;
            EXPECT_EQ(picked(Vec2(p) + 0.5), drawn)
                << "trial " << trial << " at " << p.x << ' ' << p.y;
            agreed += drawn > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(agreed, 300);
}

TEST_F(Picking, HitsTheDotOfATinySphereAndLooksOutOfOneThatHoldsTheEye) {
    const Lens lens{.target = Vec3{5}, .distance = 2};
    const Snapshot snapshot{.spheres = {{.position = {5, 5, 7}, .id = 1},
                                        {.position = Vec3{5}, .radius = 1e-9, .id = 2}}};
    EXPECT_EQ(pick(snapshot, {}, lens, size, {160.5, 120.4}).value().id, 2);
    EXPECT_FALSE(pick(snapshot, {}, lens, size, {161, 120}));
}

}  // namespace
}  // namespace carom::test
