#include "render/rendering.hpp"

namespace carom::test {
namespace {

class Figures : public Rendering {
protected:
    /// Shows a flight from time 0, `steps` tenths long, and returns the last snapshot.
    template <class Flight>
    Snapshot fly(Snapshot snapshot, int steps, Flight flight, const View& view = {.trails = true}) {
        for (int step = 0; step <= steps; ++step) {
            snapshot.time = step / 10.0;
            snapshot.spheres = flight(snapshot.time);
            renderer_.set_snapshot(snapshot, view);
        }
        return snapshot;
    }

    /// The points at which `view` changes the plain picture. It ends any trails.
    std::vector<bool> marked(const Snapshot& snapshot, const View& view,
                             std::initializer_list<Vec2> points, const DrawOptions& options = {}) {
        const Image with = picture(snapshot, level, view, options);
        const Image without = picture(snapshot);
        std::vector<bool> found;
        for (const Vec2 point : points) found.push_back(change_at(with, without, {point, 5}) > 25);
        return found;
    }
};

using testing::ElementsAre;

TEST_F(Figures, ArrowsLeaveTheSurfaceAlongTheVelocityInProportionToTheSpeed) {
    const Snapshot snapshot{.spheres = {{.position = {2, 7, 5}, .velocity = {3, 0, 0}},
                                        {.position = {8, 5, 5}, .velocity = {0, -1.5, 0}},
                                        {.position = {3, 2, 5}}}};
    const Image with = picture(snapshot, level, {.arrows = true});
    const Image without = picture(snapshot);
    const auto reach = [&](Vec3 center, Vec3 way) {
        double length = 0.6;
        while (change_at(with, without, center + length * way) > 25) length += 0.01;
        return length - 0.55;
    };
    const double fast = reach({2, 7, 5}, {1, 0, 0});
    EXPECT_GT(fast, 1);
    EXPECT_NEAR(fast / reach({8, 5, 5}, {0, -1, 0}), 2, 0.15);
    EXPECT_THAT(marked(snapshot, {.arrows = true}, {{1.3, 7}, {8, 5.7}, {3.6, 2}}),
                testing::Each(false));
}

TEST_F(Figures, ArrowsKeepTheirScaleAcrossAnElasticImpactOfUnequalMasses) {
    const auto length_of_first = [&](double light, double heavy) {
        const Snapshot snapshot{
            .spheres = {{.position = {5, 7, 5}, .velocity = {0, -light, 0}},
                        {.position = {2, 3, 5}, .velocity = {heavy, 0, 0}, .mass = 3}}};
        const Image with = picture(snapshot, level, {.arrows = true});
        const Image without = picture(snapshot);
        double length = 0.6;
        while (change_at(with, without, {5, 7 - length, 5}) > 25) length += 0.01;
        return length - 0.55;
    };
    EXPECT_NEAR(length_of_first(2, 0) / length_of_first(1, 1), 2, 0.15);
}

TEST_F(Figures, ATrailKeepsABouncesCornerIsCutBackInTimeAndEndsWithTheRun) {
    const auto bounce = [](double t) {
        return std::vector<Particle>{{.position = {1 + 8 * t, 9 - 12 * std::abs(t - 0.55), 5},
                                      .velocity = {8, t < 0.55 ? 12 : -12, 0},
                                      .radius = 0.1}};
    };
    const View trails{.trails = true};
    const std::initializer_list<Vec2> places{{3.4, 6}, {5.4, 9}, {5.4, 8.4}, {7.4, 6}};
    EXPECT_THAT(marked(fly({}, 10, bounce), trails, places), ElementsAre(true, true, false, true));
    fly({}, 10, bounce);
    EXPECT_THAT(marked({.time = 0.4, .spheres = bounce(0.4)}, trails, places),
                ElementsAre(true, false, false, false));
    const Snapshot last = fly({}, 10, bounce);
    renderer_.forget_run();
    EXPECT_THAT(marked(last, trails, places), testing::Each(false));
}

TEST_F(Figures, ATrailLeavesByOnePeriodicSideAndComesInByTheOther) {
    const auto lap = [](double t) {
        return std::vector<Particle>{
            {.position = {std::fmod(6 + 9 * t, 10), 5, 5}, .velocity = {9, 0, 0}, .radius = 0.1},
            {.position = {5, 1 + t, 5}, .velocity = {0, 1, 0}, .radius = 0.1, .id = 1}};
    };
    const Snapshot ring{.box = {.periodic = {true, false, false}}};
    const std::initializer_list<Vec2> places{{9.8, 5},  {0.2, 5},  {4.5, 5},
                                             {10.3, 5}, {-0.3, 5}, {5, 1.4}};
    EXPECT_THAT(marked(fly(ring, 7, lap), {.trails = true}, places),
                ElementsAre(true, true, false, false, false, true));
    EXPECT_THAT(marked(fly(ring, 7, lap), {.trails = true, .selected = 1}, places),
                ElementsAre(false, false, false, false, false, true));
}

TEST_F(Figures, TheCentreOfMassIsWeightedAndUnwrapped) {
    Snapshot snapshot{.spheres = {{.position = {1, 2, 5}, .mass = 3}, {.position = {9, 6, 5}}}};
    const View view{.center_of_mass = true};
    EXPECT_THAT(marked(snapshot, view, {{3, 3}, {5, 4}, {0.5, 3}}),
                ElementsAre(true, false, false));
    snapshot.box.periodic.x = true;
    snapshot.spheres[1].image.x = -1;
    EXPECT_THAT(marked(snapshot, view, {{3, 3}, {0.5, 3}}), ElementsAre(false, true));
}

TEST_F(Figures, TheSelectedSphereHasARingEvenWhenHiddenAndItsCellsAreOutlined) {
    const Snapshot snapshot{.spheres = {{.position = {5, 5, 8}, .radius = 2, .id = 3},
                                        {.position = {5, 5, 2}, .radius = 1, .id = 9}}};
    const std::initializer_list<Vec2> places{{6.15, 5}, {5, 7.15}, {5, 5}, {1, 5}};
    EXPECT_THAT(marked(snapshot, {.selected = 9}, places), ElementsAre(true, false, false, false));
    EXPECT_THAT(marked(snapshot, {.selected = 3}, places, {.cells = {{Vec3{1}, Vec3{9}}}}),
                ElementsAre(false, true, false, true));
}

TEST_F(Figures, ASensorIsOutlinedWithinTheBox) {
    const Image with = picture({.sensors = {{.region = {{3, -100, 0}, {6, 4, 10}}}}});
    const Image without = picture({});
    EXPECT_GT(at(with, {3, 2, 5}).g, at(with, {3, 2, 5}).r + 50);
    EXPECT_GT(change_at(with, without, {4.5, 4, 5}), 50);
    for (const Vec3 clear : {Vec3{4.5, 2, 5}, Vec3{3, -0.5, 5}})
        EXPECT_EQ(change_at(with, without, clear), 0);
}

TEST_F(Figures, TheCutHidesSpheresByTheirCentresAndOutlinesItsPlane) {
    const Snapshot snapshot{.spheres = {{.position = {2.9, 2, 5}}, {.position = {3.1, 7, 5}}}};
    const std::initializer_list<Vec2> places{{3.25, 2}, {2.75, 7}, {3, 5}};
    EXPECT_THAT(marked(snapshot, {.cut = Axis::x, .cut_at = 0.3}, places),
                ElementsAre(false, true, true));
    EXPECT_THAT(marked(snapshot, {.cut = Axis::x, .cut_at = 0.3, .cut_reversed = true}, places),
                ElementsAre(true, false, true));
}

TEST_F(Figures, OcclusionDarkensASphereInAPitAndNotOneInTheOpen) {
    Snapshot snapshot{.spheres = {{.position = {3, 5, 5}}, {.position = {8, 5, 5}}}};
    for (int i = 0; i < 6; ++i)
        snapshot.spheres.push_back(
            {.position = {3 + 0.9 * std::cos(i * 1.047), 5 + 0.9 * std::sin(i * 1.047), 6.5}});
    const Image flat = picture(snapshot, level, {.occlusion = false});
    for (const AmbientOcclusion occlusion : {AmbientOcclusion::fine, AmbientOcclusion::coarse}) {
        renderer_.set_occlusion(occlusion);
        const Image shaded = picture(snapshot);
        EXPECT_LT(at(shaded, {3, 5, 5}).b, 0.8 * at(flat, {3, 5, 5}).b);
        EXPECT_EQ(change_at(shaded, flat, {8, 5, 5}), 0);
    }
    renderer_.set_occlusion(AmbientOcclusion::none);
    EXPECT_FALSE(renderer_.draw(level, size)) << "the spheres need not be drawn again";
    EXPECT_EQ(renderer_.image().pixels, flat.pixels);
}

TEST(AdaptiveAmbientOcclusion, StepsDownOnlyWhileOcclusionIsWhatIsSlowAndComesBack) {
    AdaptiveAmbientOcclusion adaptive;
    const auto after = [&](int frames, Timing timing) {
        for (int i = 0; i < frames; ++i) adaptive.record(timing);
        return adaptive.level();
    };
    EXPECT_EQ(after(100, {0.5, 0.02}), AmbientOcclusion::fine);
    EXPECT_EQ(after(2, {0.01, 0.2}), AmbientOcclusion::fine);
    EXPECT_EQ(after(100, {0.005, 0.01}), AmbientOcclusion::fine);
    EXPECT_EQ(after(5, {0.01, 0.03}), AmbientOcclusion::coarse);
    EXPECT_EQ(after(50, {0.01, 0.02}), AmbientOcclusion::none);
    EXPECT_EQ(after(1000, {0.01, 0.005}), AmbientOcclusion::none);
    EXPECT_EQ(after(1000, {0.001, 0.001}), AmbientOcclusion::fine);
}

TEST(AdaptiveAmbientOcclusion, TimesFewPicturesUntilOneIsSlow) {
    AdaptiveAmbientOcclusion adaptive;
    const auto timed_of = [&](int frames, Timing timing) {
        int timed = 0;
        for (int i = 0; i < frames; ++i) {
            if (!adaptive.wants_timing()) continue;
            adaptive.record(timing);
            ++timed;
        }
        return timed;
    };
    EXPECT_EQ(timed_of(80, {0.005, 0.005}), 10);
    EXPECT_EQ(timed_of(5, {0.01, 0.03}), 5);
    EXPECT_EQ(adaptive.level(), AmbientOcclusion::coarse);
    EXPECT_EQ(timed_of(60, {0.001, 0.001}), 60);
    EXPECT_EQ(adaptive.level(), AmbientOcclusion::fine);
}

TEST_F(Figures, ASplitPictureIsItsTwoPanesSideBySide) {
    const Scene scene{.fills = {{.count = 40}}, .view = {.occlusion = false, .split = true}};
    OrbitCamera camera(scene, Space(scene), size);
    camera.press({80, 120});
    camera.drag_to({110, 100});
    renderer_.set_snapshot(Simulation(scene).snapshot(), scene.view);
    renderer_.draw(camera, size);
    const Image both = renderer_.image();
    for (const int pane : {0, 1}) {
        renderer_.draw(camera.pane(pane).lens, {160, 240});
        const Image one = renderer_.image();
        std::array<int, 2> differences{};
        for (int i = 0; i < 2 * 160 * 240; ++i) {
            const glm::ivec2 p{i % 320, i / 320};
            differences.at(p.x / 160) +=
                std::abs(both.at(p.x, p.y).r - one.at(p.x % 160, p.y).r) > 12 ? 1 : 0;
        }
        EXPECT_LT(differences.at(pane), 5);
        EXPECT_GT(differences.at(1 - pane), 1000);
    }
}

}  // namespace
}  // namespace carom::test
