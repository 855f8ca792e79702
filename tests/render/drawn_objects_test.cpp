#include "render/pick.hpp"
#include "render/rendering.hpp"

namespace carom::test {
namespace {

class DrawnObjects : public Rendering {
protected:
    static std::optional<Pick> picked(const Snapshot& snapshot, Vec2 point, const View& view = {}) {
        return pick(snapshot, view, level, size, level.project({point, 5}, size));
    }
};

TEST_F(DrawnObjects, InletsAndOutletsAreTintedWhileOpenAndArePickedAsAreSensorsEdges) {
    Snapshot snapshot{.spheres = {{.position = {3.2, 8, 5}, .radius = 0.3}},
                      .sensors = {{.region = {{6, 5, 1}, {9, 8, 9}}}},
                      .inlets = {{.region = {{1, 7, 4}, {4, 9, 6}}, .until = 3}},
                      .outlets = {{.region = {{1, 1, 4}, {9, 3, 6}}}}};
    const Image open = picture(snapshot);
    EXPECT_GT(at(open, {1.5, 8, 5}).g, at(open, {1.5, 8, 5}).b + 10);
    EXPECT_GT(at(open, {5, 2, 5}).r, at(open, {5, 2, 5}).b + 10);
    snapshot.time = 3;
    EXPECT_EQ(change_at(picture(snapshot), picture({}), {1.5, 8, 5}), 0);

    EXPECT_EQ(picked(snapshot, {1.5, 8}).value().section, "inlet");
    EXPECT_EQ(picked(snapshot, {3.2, 8}).value().kind, Pick::Kind::sphere);
    EXPECT_EQ(picked(snapshot, {5, 2}).value().section, "outlet");
    EXPECT_EQ(picked(snapshot, {6.1, 6}).value().section, "sensor");
    EXPECT_FALSE(picked(snapshot, {7.5, 6.5}));
}

TEST_F(DrawnObjects, TheShakenBoxIsDrawnWhereItsSwingHasCarriedIt) {
    Snapshot snapshot{.box = {.shake = Vec3{1, 0, 0}, .shake_frequency = 2}};
    for (const auto& [time, wall] : {std::pair{0.0, 10.0}, {0.125, 11.0}, {0.375, 9.0}}) {
        snapshot.time = time;
        const Image image = picture(snapshot);
        EXPECT_GT(at(image, {wall, 5, 5}).b, 100) << time;
        EXPECT_GT(at(image, {wall - 0.3, 5, 5}).b, at(image, {wall + 0.3, 5, 5}).b + 8) << time;
    }
}

TEST_F(DrawnObjects, ThePistonIsSolidHasAHandleAndNeverHidesTheGas) {
    Snapshot snapshot{.spheres = {{.position = Vec3{5}, .velocity = Vec3{1}, .radius = 1}}};
    const Image bare = picture(snapshot);
    const View asked{.piston = true};
    const Image image = picture(snapshot, level, asked);
    EXPECT_GT(change_at(image, bare, {10.2, 9, 5}), 80);
    EXPECT_GT(at(image, {12, 6, 5}).r, at(image, {12, 6, 5}).b + 80);
    EXPECT_EQ(picked(snapshot, {12, 6}, asked).value().kind, Pick::Kind::piston);
    EXPECT_FALSE(picked(snapshot, {12, 6}));
    const Lens from_its_side{mat3_cast(angleAxis(-1.4, Vec3{0, 1, 0})), Vec3{5}, 30};
    EXPECT_LT(change_at(picture(snapshot, from_its_side, asked), picture(snapshot, from_its_side),
                        {5, 5, 5.5}, from_its_side),
              50);
    snapshot.box.pressure = 1;
    EXPECT_EQ(picture(snapshot).pixels, image.pixels);
    snapshot.box = {.target_size = Vec3{8, 10, 10}};
    EXPECT_GT(change_at(picture(snapshot), image, {8, 2, 5}), 80) << "where it will stop";
}

TEST_F(DrawnObjects, AShadowLiesStraightBeneathASphereFadesWithHeightAndStaysOnTheFloor) {
    const Lens above{mat3_cast(angleAxis(0.7, Vec3{1, 0, 0})), Vec3{5}, 30};
    Snapshot snapshot{.spheres = {{.position = {2, 2, 6}, .radius = 0.6},
                                  {.position = {8, 8, 6}, .radius = 0.6},
                                  {.position = {5, 3, 9.9}, .radius = 0.6}}};
    const auto shade_at = [&](Vec3 point) {
        return change_at(picture(snapshot, above, {}, {.light = true}),
                         picture(snapshot, above, {.shadows = false}, {.light = true}), point,
                         above);
    };
    EXPECT_GT(shade_at({8, 0, 6}), 30);
    EXPECT_GT(shade_at({2, 0, 6}), shade_at({8, 0, 6}) + 15);
    EXPECT_EQ(shade_at({5, 0, 5}), 0);
    EXPECT_GT(shade_at({5, 0, 9.7}), 30);
    EXPECT_EQ(shade_at({5, 0, 10.35}), 0);
    snapshot.box.periodic.y = true;
    EXPECT_EQ(shade_at({2, 0, 6}), 0);
}

TEST_F(DrawnObjects, HeatingLooksHotterUntilTheScaleIsRefittedOrGiven) {
    Snapshot gas{.spheres = {{.position = Vec3{5}, .velocity = {1, 0, 0}, .radius = 2}}};
    const auto shown = [&](double speed, const View& view = {}) {
        gas.spheres[0].velocity.x = speed;
        return at(picture(gas, level, view, {.steady_colors = true}), Vec3{5});
    };
    const glm::ivec3 first = shown(1);
    EXPECT_TRUE(renderer_.colors_fit());
    EXPECT_GT(shown(1.6).g, first.g + 30);
    EXPECT_EQ(renderer_.color_scale().high, 2);
    EXPECT_FALSE(renderer_.colors_fit());
    EXPECT_LT(shown(0.3).r, first.r - 30);
    renderer_.refit_colors();
    EXPECT_EQ(shown(0.3), first);
    EXPECT_EQ(shown(11, {.color_range = {{10, 12}}}), first);
    gas.spheres.clear();
    renderer_.forget_run();
    picture(gas, level, {}, {.steady_colors = true});
    gas.spheres = {{.position = Vec3{5}, .radius = 2}};
    EXPECT_EQ(shown(50), first) << "an empty box settles no scale";
}

TEST_F(DrawnObjects, AnArrowChangesWithItsOwnVelocityAndWithNothingElse) {
    const Snapshot start{
        .spheres = {{.position = {2, 8, 5}, .velocity = {1, 0, 0}}, {.position = {5, 3, 5}}}};
    const auto reach_in = [&](const Snapshot& snapshot) {
        const Image with = picture(snapshot, level, {.arrows = true});
        const Image without = picture(snapshot);
        double length = 0.6;
        while (change_at(with, without, {2 + length, 8, 5}) > 25) length += 0.01;
        return length - 0.55;
    };
    const double first = reach_in(start);
    ASSERT_GT(first, 1);
    std::vector<Snapshot> edits(5, start);
    edits[0].spheres[0].mass = 50;
    edits[1].spheres[1].radius = 1.5;
    edits[2].spheres[1].velocity = {0, -2, 0};
    edits[3].spheres.push_back({.position = {8, 2, 5}});
    edits[4].box.size = Vec3{14};
    for (const Snapshot& edit : edits) EXPECT_NEAR(reach_in(edit), first, 0.06);
    Snapshot faster = start;
    faster.spheres[0].velocity.x = 2;
    EXPECT_NEAR(reach_in(faster) / first, 2, 0.1);
    renderer_.forget_run();
    EXPECT_NEAR(reach_in(edits[0]), first, 0.06);
}

TEST_F(DrawnObjects, TrailsStayWithTheirSpheresWhileOthersComeAndGo) {
    // In each frame, the first of 900 spheres leaves and a new one comes. All fly to the right.
    const auto stream = [](int frame) {
        Snapshot snapshot{.time = 0.1 * frame};
        for (int id = frame; id < frame + 900; ++id) {
            snapshot.spheres.push_back({.position = {1 + 0.8 * frame, 0.5 + id / 100.0, 5},
                                        .velocity = {8, 0, 0},
                                        .radius = 0.01,
                                        .id = id});
        }
        return snapshot;
    };
    for (int frame = 0; frame < 10; ++frame)
        renderer_.set_snapshot(stream(frame), {.trails = true});
    const Image with = picture(stream(10), level, {.trails = true});
    const Image without = picture(stream(10));
    for (int y = 2; y < 9; ++y) EXPECT_GT(change_at(with, without, {2, y, 5}), 25) << y;
}

}  // namespace
}  // namespace carom::test
