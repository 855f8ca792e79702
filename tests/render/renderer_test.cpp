#include "render/pixels.hpp"
#include "render/rendering.hpp"
#include "support/process.hpp"

namespace carom::test {
namespace {

class SphereRendering : public Rendering {
protected:
    /// Where the spheres change the picture of the empty box.
    std::vector<bool> outline(Snapshot snapshot, const Lens& lens) {
        const Image full = picture(snapshot, lens, {.shadows = false});
        // Out of sight rather than gone, since their size has a say in how edges fade with depth.
        for (Particle& sphere : snapshot.spheres)
            sphere.position += transpose(lens.rotation)[0] * (100 * lens.distance);
        const Image empty = picture(snapshot, lens, {.shadows = false});
        std::vector<bool> differs(full.pixels.size());
        for (std::size_t i = 0; i < full.pixels.size(); ++i)
            differs[i] = full.pixels[i] != empty.pixels[i];
        return differs;
    }

    /// How far the ray through a pixel's centre passes from a sphere's surface, in pixels.
    static double miss_in_pixels(const Lens& lens, const Particle& sphere, int x, int y) {
        const Vec3 center = lens.to_view(sphere.position);
        const double pixel = lens.pixel_length(size);
        const Vec3 on_plane{(x + 0.5 - size.x / 2.0) * pixel, (size.y / 2.0 - y - 0.5) * pixel,
                            -lens.distance};
        if (lens.projection == Projection::orthographic)
            return (length(Vec2(center - on_plane)) - sphere.radius) / pixel;
        return (length(cross(center, normalize(on_plane))) - sphere.radius) /
               (pixel * -center.z / lens.distance);
    }
};

TEST_F(SphereRendering, DrawsASpheresTrueOutlineFromAnyCameraAtAnyScale) {
    Random random(1, Random::places);
    for (int trial = 0; trial < 24; ++trial) {
        const double unit = std::pow(10, random.uniform(-6, 7));
        const Vec3 origin = Vec3{1e6 * unit * (trial % 3)};
        const Particle sphere{.position = origin + unit * 50.0,
                              .velocity = Vec3{1},
                              .radius = unit * random.uniform(0.2, 2)};
        const Lens lens{mat3_cast(angleAxis(random.uniform(0, 6), random.direction(3))),
                        sphere.position + random.direction(3) * sphere.radius,
                        sphere.radius * random.uniform(3, 20),
                        trial % 2 == 0 ? Projection::perspective : Projection::orthographic};
        const std::vector<bool> drawn = outline(
            {.box = {.size = Vec3{100 * unit}, .origin = origin}, .spheres = {sphere}}, lens);
        int wrong = 0;
        for (int i = 0; i < size.x * size.y; ++i) {
            const double miss = miss_in_pixels(lens, sphere, i % size.x, i / size.x);
            wrong += std::abs(miss) > 0.6 && drawn[i] != (miss < 0) ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << "trial " << trial;
    }
}

TEST_F(SphereRendering, BlendsARimWithWhatLiesBehindByItsCoverage) {
    const Particle sphere{.position = Vec3{5}, .velocity = Vec3{1}, .radius = 2};
    const Lens lens{.target = Vec3{5}, .distance = 9, .projection = Projection::orthographic};
    const Image image = picture({.spheres = {sphere}}, lens);
    const int behind = image.at(5, 5).r;
    int rim_pixels = 0;
    // In the lit upper left quarter, the pixel down and to the right of a rim is inside it.
    for (int y = 50; y < 65; ++y) {
        for (int x = 80; x < 130; ++x) {
            const double coverage = 0.5 - miss_in_pixels(lens, sphere, x, y);
            if (coverage <= 0 || coverage >= 1) continue;
            EXPECT_NEAR(1.0 * (image.at(x, y).r - behind) / (image.at(x + 1, y + 1).r - behind),
                        coverage, 0.2);
            ++rim_pixels;
        }
    }
    EXPECT_GT(rim_pixels, 10);
}

TEST_F(SphereRendering, ShowsTheNearerSurfaceWhateverTheOrderAndColoursBySpeed) {
    // The small sphere's centre is nearer, but where they overlap the large one's surface is.
    const Particle slow{.position = {5, 5, 4}, .radius = 3};
    const Particle fast{.position = {7.2, 5, 4.5}, .velocity = {9, 0, 0}, .radius = 1};
    const Lens lens{.target = Vec3{5}, .distance = 15, .projection = Projection::orthographic};
    const Image image = picture({.spheres = {slow, fast}}, lens);
    EXPECT_EQ(image.pixels, picture({.spheres = {fast, slow}}, lens).pixels);
    const auto at = [&](double x) {
        const glm::ivec2 pixel{lens.project({x, 5, 5}, size)};
        return image.at(pixel.x, pixel.y);
    };
    EXPECT_GT(at(6.8).b, at(6.8).r + 40);
    EXPECT_GT(at(8.05).r, at(8.05).b + 20);
}

TEST_F(SphereRendering, MarksASpinningSphereWithQuartersThatTurnWithItInItsMaterialsColour) {
    Snapshot snapshot{
        .spheres = {{.position = Vec3{5}, .spin = {0, 0, 1}, .radius = 2, .material = 1}},
        .materials = {{.name = "grass", .color = "#20e020"}}};
    const auto upper_right_over_upper_left = [&] {
        renderer_.set_snapshot(snapshot, {.color = "material"});
        renderer_.draw({.target = Vec3{5}, .distance = 9}, size);
        const Image image = renderer_.image();
        EXPECT_GT(image.at(165, 110).g, 3 * image.at(165, 110).r);
        return 1.0 * image.at(165, 110).g / image.at(155, 110).g;
    };
    EXPECT_LT(upper_right_over_upper_left(), 0.8);
    snapshot.spheres[0].orientation = angleAxis(glm::radians(90.0F), glm::vec3{0, 0, 1});
    EXPECT_GT(upper_right_over_upper_left(), 1.25);
}

TEST_F(SphereRendering, LightsSpheresFromTheUpperLeft) {
    const Image image =
        picture({.spheres = {{.position = Vec3{5}, .velocity = Vec3{1}, .radius = 2}}},
                {.target = Vec3{5}, .distance = 9});
    EXPECT_GT(image.at(125, 85).r, 1.5 * image.at(205, 175).r);
}

TEST_F(SphereRendering, DrawsTheBoxsEdgesAndHidesThoseBehindASphere) {
    const Lens lens = OrbitCamera({}, Space(Scene{}), size).lens();
    const auto brightest_near = [&](const Image& image, Vec3 point) {
        const glm::ivec2 pixel{lens.project(point, size)};
        return std::max({image.at(pixel.x - 1, pixel.y).r, image.at(pixel.x, pixel.y).r,
                         image.at(pixel.x + 1, pixel.y).r});
    };
    const Image empty = picture({}, lens);
    for (const Vec3 middle : {Vec3{0, 5, 0}, Vec3{10, 5, 0}, Vec3{0, 5, 10}, Vec3{10, 5, 10}})
        EXPECT_GT(brightest_near(empty, middle), 55);
    EXPECT_LT(brightest_near(empty, {5, 5, 0}), 40);
    const Image hidden = picture({.spheres = {{.position = {1, 5, 1}, .radius = 1}}}, lens);
    EXPECT_LT(brightest_near(hidden, {0, 4.5, 0}), 25);
}

TEST_F(SphereRendering, ShowsSpheresTooSmallForAPixelAndLooksOutOfOneThatHoldsTheEye) {
    const Lens lens{.target = Vec3{5}, .distance = 2};
    EXPECT_THAT(std::ranges::count(
                    outline({.spheres = {{.position = Vec3{5}, .radius = 1e-7}}}, lens), true),
                testing::AllOf(testing::Ge(1), testing::Le(9)));
    for (const Vec3 place : {Vec3{5, 5, 7}, Vec3{5, 5, 9}}) {
        EXPECT_EQ(std::ranges::count(outline({.spheres = {{.position = place}}}, lens), true), 0);
    }
}

TEST_F(SphereRendering, ShowsSpheresFarOutsideTheBoxInTheirTrueOrder) {
    for (const double z : {-300, 300}) {
        const Particle slow{.position = {5, 5, z + 1}, .radius = 1};
        const Particle fast{.position = {5.5, 5, z - 1}, .velocity = {9, 0, 0}, .radius = 2};
        const Particle lost{.position = Vec3{1e45}};
        for (const auto& spheres : {std::vector{slow, fast, lost}, std::vector{lost, fast, slow}}) {
            const Image image = picture({.spheres = spheres});
            EXPECT_GT(at(image, {5, 5, 0}).b, at(image, {5, 5, 0}).r + 20);
            EXPECT_GT(at(image, {6.5, 5.5, 0}).r, at(image, {6.5, 5.5, 0}).b + 20);
        }
    }
}

TEST_F(SphereRendering, DrawsATiltedBoxAlongItsOwnEdges) {
    const Snapshot tilted{.tilted_box = Mat3{{6, 0, 0}, {4, 8, 0}, {0, 0, 5}}};
    const Image image = picture(tilted);
    const Image backdrop{size, std::vector(image.pixels.size(), image.at(0, 0))};
    for (const Vec3 on_edge : {Vec3{2, 4, 0}, Vec3{8, 4, 0}, Vec3{7, 8, 0}})
        EXPECT_GT(change_at(image, backdrop, on_edge), 60);
    EXPECT_THAT(change_at(image, backdrop, {5, 4, 0}),
                testing::AllOf(testing::Gt(5), testing::Lt(25)));
    for (const Vec3 outside : {Vec3{0, 6, 0}, Vec3{9, 1, 0}})
        EXPECT_EQ(change_at(image, backdrop, outside), 0);
    EXPECT_EQ(outer_box(tilted).size, (Vec3{10, 8, 5}));
}

TEST(DriverDeathTest, ItsComplaintsEndTheTests) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto misuse = [] {
        setenv("CAROM_GL_DEBUG", "1", 1);
        const HeadlessContext context;
        const Renderer renderer;
        glLineWidth(-1);
    };
    EXPECT_DEATH(misuse(), "OpenGL complains: GL_INVALID_VALUE");
}

TEST(RenderCommand, WritesAPngOfTheGivenSizeAndTimeWithoutADisplay) {
    const Folder folder;
    const Words no_display{"env", "-u", "DISPLAY"};
    ASSERT_EQ(run_carom("render gas --out a.png --size 301x200", folder, no_display).status, 0);
    ASSERT_EQ(
        run_carom("render gas --out b.png --size 301x200 --time 1", folder, no_display).status, 0);
    const Image image = read_png(folder / "a.png");
    EXPECT_EQ(image.size, (glm::ivec2{301, 200}));
    EXPECT_GT(colorful_share(image), 0.1);
    EXPECT_NE(image.pixels, read_png(folder / "b.png").pixels);
    EXPECT_THAT(run_carom("render gas --out c.jpg", folder).err, mentions(".png"));
    EXPECT_THAT(
        run_carom("render gas --out c.png", folder, {"env", "__EGL_VENDOR_LIBRARY_FILENAMES=none"})
            .err,
        mentions("OpenGL 3.3", "install"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.png", "b.png"));
}

}  // namespace
}  // namespace carom::test
