#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>

#include "render/rendering.hpp"

namespace carom::test {
namespace {

using Colors = Rendering;

constexpr std::array maps{ColorMap::dusk, ColorMap::viridis, ColorMap::inferno, ColorMap::gray};

/// Oklab's, from its published matrices.
double lightness(Rgba color) {
    const Vec3 cones =
        convertSRGBToLinear(Vec3(color) / 255.0) * Mat3{{0.4122214708, 0.5363325363, 0.0514459929},
                                                        {0.2119034982, 0.6806995451, 0.1073969566},
                                                        {0.0883024619, 0.2817188376, 0.6299787005}};
    return 100 * dot(pow(cones, Vec3{1.0 / 3}), Vec3{0.2104542553, 0.7936177850, -0.0040720468});
}

TEST(ColorMaps, GrowLighterEvenlyAllTheWay) {
    for (const ColorMap map : maps) {
        const Ramp& ramp = ramp_of(map);
        const double rise = lightness(ramp.back()) - lightness(ramp.front());
        EXPECT_GT(rise, 35);
        for (int step = 0; step < 255; step += 17) {
            EXPECT_NEAR(lightness(ramp[step + 17]) - lightness(ramp[step]), rise / 15,
                        rise / 15 * 0.25)
                << static_cast<int>(map) << " at " << step;
        }
    }
}

Snapshot three_spheres() {
    return {.spheres = {{.position = {2, 1, 5},
                         .velocity = {0, 3, 4},
                         .spin = {0, 0, 0},
                         .radius = 0.5,
                         .mass = 1000},
                        {.position = {5, 8, 5},
                         .velocity = {1, 0, 0},
                         .spin = {0, 0, 0},
                         .radius = 0.9,
                         .mass = 1},
                        {.position = {8, 4, 5},
                         .velocity = {0, 0, 1},
                         .spin = {0, 0, 0},
                         .radius = 0.6,
                         .mass = 10}},
            .columns =
                std::make_shared<std::vector<Column>>(std::vector<Column>{{"charge", {-2, 0, 6}}})};
}

TEST_F(Colors, EachQuantityGivesEachSphereTheColourThatTheScaleSays) {
    struct Case {
        const char* quantity;
        Vec2 range;
        Vec3 shares;
    };
    const std::array cases{Case{"speed", {0, 6}, Vec3{5, 1, 1} / 6.0},
                           Case{"radius", {0.5, 0.9}, {0, 1, 0.25}},
                           Case{"mass", {1, 1000}, {1, 0, 1 / 3.0}},
                           Case{"height", {0, 10}, {0.1, 0.8, 0.4}},
                           Case{"charge", {-2, 6}, {0, 0.25, 1}},
                           Case{"missing", {0, 6}, Vec3{5, 1, 1} / 6.0},
                           Case{"spin", {0, 2 * std::sqrt(3.0)}, {0, std::sqrt(0.75), 0}}};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const auto& [quantity, range, shares] = cases.at(i);
        Snapshot snapshot = three_spheres();
        if (quantity == std::string("spin")) snapshot.spheres[1].spin = {0, 3, 0};
        const ColorMap map = maps.at(i % maps.size());
        const Image image = picture(snapshot, level, {.color = quantity, .color_map = map});
        EXPECT_NEAR(renderer_.color_scale().low, range.x, 1e-12) << quantity;
        EXPECT_NEAR(renderer_.color_scale().high, range.y, 1e-12) << quantity;

        // The same picture, painted by hand.
        for (int k = 0; k < 3; ++k) {
            const Rgba color = ramp_of(map).at(static_cast<std::size_t>(255.99 * shares[k]));
            snapshot.materials.push_back(
                {.color = fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b)});
            snapshot.spheres[k].material = k + 1;
        }
        const Image painted = picture(snapshot, level, {.color = "material"});
        for (const Particle& sphere : snapshot.spheres)
            EXPECT_LE(change_at(image, painted, sphere.position), 3) << quantity;
        EXPECT_THAT(renderer_.color_scale().materials_in_use,
                    testing::ElementsAre(false, true, true, true));
    }
}

TEST_F(Colors, ASteadyScaleNeverNarrowsAndEmptyFramesAreDrawn) {
    Snapshot snapshot = three_spheres();
    picture(snapshot);
    const View everything{
        .color = "mass", .arrows = true, .trails = true, .center_of_mass = true, .selected = 4};
    EXPECT_EQ(picture({}, level, everything).pixels, picture({}).pixels);
    snapshot.spheres[0].velocity = {1, 0, 0};
    picture(snapshot, level, {}, {.steady_colors = true});
    EXPECT_DOUBLE_EQ(renderer_.color_scale().high, 6);
    picture(snapshot);
    EXPECT_DOUBLE_EQ(renderer_.color_scale().high, 2);
}

TEST_F(Colors, TheLightThemeHasDarkEdgesOnAPaleBackdrop) {
    const Image image = picture({}, level, {}, {.light = true});
    EXPECT_GT(image.at(0, 0).r, 240);
    EXPECT_GT(at(image, Vec3{5}).r, 220);
    EXPECT_LT(at(image, {0, 5, 5}).r, 150);
}

}  // namespace
}  // namespace carom::test
