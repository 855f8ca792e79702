#include <fmt/format.h>

#include <fstream>
#include <glm/gtc/quaternion.hpp>

#include "render/pixels.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

class WindowSeeing : public Desktop {
protected:
    template <class Test>
    static std::ptrdiff_t count_in(const Image& image, glm::ivec4 bounds, Test test) {
        return std::ranges::count_if(part_of(image, bounds).pixels, test);
    }
};

TEST_F(WindowSeeing, ThePanelSetsTheViewWhichIsSavedAndThePreferencesWhichAreRemembered) {
    const std::string scene =
        "gas --paused --set fill.count=60 --set view.plot=none --size 1100x1100";
    open(scene);
    const glm::ivec4 viewport = bounds_of("viewport");
    const glm::ivec4 legend{viewport[2] - 210, viewport[3] - 80, viewport[2], viewport[3]};
    const auto is_green = [](Rgba p) { return p.g > p.r + 60 && p.g > p.b + 30; };
    EXPECT_EQ(count_in(screenshot(), legend, is_green), 0);
    for (const char* widget :
         {"fold.seeing", "view.color", "view.color.5", "view.color_map", "view.color_map.1",
          "view.arrows", "view.trails", "view.center_of_mass", "view.occlusion", "theme.light",
          "view.cut.y"}) {
        click(widget);
    }
    type_into("view.cut_at", "0.75");
    const Image light = screenshot();
    EXPECT_GT(count_in(light, legend, is_green), 200);
    EXPECT_GT(light.at(viewport[0] + 3, viewport[3] - 3).r, 240);
    EXPECT_GT(light.at(3, 300).r, 220);
    click("text_scale.1.5");

    const View saved = quit().view;
    EXPECT_EQ(saved.color, "height");
    EXPECT_EQ(saved.color_map, ColorMap::viridis);
    EXPECT_TRUE(saved.arrows && saved.trails && saved.center_of_mass && !saved.occlusion);
    EXPECT_EQ(saved.cut, Axis::y);
    EXPECT_EQ(saved.cut_at, 0.75);
    EXPECT_THAT(folder_.read("config/carom/preferences.toml"), mentions("light", "1.5"));

    open(scene);
    EXPECT_GT(screenshot().at(3, 300).r, 220);
    EXPECT_NEAR(bounds_of("viewport")[0], 1.5 * viewport[0], 2);
}

TEST_F(WindowSeeing, TheSplitViewsPanesPartUnderADragAndEqualizeBringsThemTogether) {
    open(
        "gas --paused --set fill.count=30 --set view.plot=none --set view.orientation=[1,0,0,0] "
        "--size 1120x800");
    click("view.split");
    const glm::ivec4 viewport = bounds_of("viewport");
    const glm::ivec2 middle{viewport[0] + 200, (viewport[1] + viewport[3]) / 2};
    const auto share_apart = [&] {
        const Image image = screenshot();
        const glm::ivec4 left{middle - 120, middle + 120};
        const Image a = part_of(image, left);
        const Image b = part_of(image, left + glm::ivec4{400, 0, 400, 0});
        double apart = 0;
        for (std::size_t i = 0; i < a.pixels.size(); ++i)
            apart += std::abs(a.pixels[i].r - b.pixels[i].r) > 30 ? 1 : 0;
        return apart / (colorful_share(a) * static_cast<double>(a.pixels.size()));
    };
    EXPECT_LT(share_apart(), 0.02);
    // Each ball's radius is 180, so this is an arc of 30 degrees.
    drag(middle, middle + glm::ivec2{90, 0});
    EXPECT_GT(share_apart(), 0.5);
    click("equalize");
    EXPECT_TRUE(eventually([&] { return share_apart() < 0.02; }));
    drag(middle + glm::ivec2{400, 0}, middle + glm::ivec2{490, 0});
    EXPECT_LT(share_apart(), 0.02);

    const View saved = quit().view;
    EXPECT_TRUE(saved.split);
    EXPECT_EQ(saved.rotation, RotationMode::matrix);
    EXPECT_NEAR(glm::degrees(angle(saved.orientation.value())), 120, 0.1);
}

TEST_F(WindowSeeing, AScreenshotDoesNotShowTheNoticeOfTheOneBefore) {
    open("gas --paused --set fill.count=30 --set view.panels=false --size 500x400");
    (void)screenshot();
    const glm::ivec4 notice = bounds_of("notice");
    // Without a sphere or an edge of the box, whatever is bright there is text.
    xdotool("mousemove 5 5 click --repeat 30 --delay 0 5");
    EXPECT_EQ(count_in(screenshot(), notice, [](Rgba p) { return p.r > 110; }), 0);
}

TEST_F(WindowSeeing, EachOfTwentyNarrowBinsHasItsCountAndNameBeneathIt) {
    std::ofstream scene(folder_ / "bins.toml");
    scene << "box.size = [20, 10, 1]\nphysics.dimensions = 2\nview = {panels = false, paused = "
             "true}\n";
    for (int bin = 0; bin < 20; ++bin) {
        scene << fmt::format(
            "[[sensor]]\nname = '%s##{0}'\nby = 'center'\nregion = [[{0}, 0, 0], [{1}, 5, 1]]\n",
            bin, bin + 1);
    }
    scene << "[[sphere]]\nposition = [7.5, 2, 0.5]\nradius = 0.3\n";
    scene.close();
    open("bins.toml --size 500x400");

    // The box spans 400 pixels from 50, and its floor is at 300.
    const Image image = screenshot();
    const auto ink_of_count = [&](int bin) {
        return count_in(image, {50 + 20 * bin, 303, 70 + 20 * bin, 319},
                        [](Rgba p) { return p.r > 110; });
    };
    for (int bin = 0; bin < 20; ++bin) {
        EXPECT_GT(ink_of_count(bin), 8);
        // A 1 takes less ink than a 0.
        EXPECT_EQ(ink_of_count(bin) < ink_of_count(0) * 3 / 4, bin == 7) << bin;
        const auto is_teal = [](Rgba p) { return p.g > p.r + 50; };
        EXPECT_GT(count_in(image, {52 + 20 * bin, 320, 68 + 20 * bin, 380}, is_teal), 60);
        EXPECT_EQ(count_in(image, {49 + 20 * bin, 320, 51 + 20 * bin, 380}, is_teal), 0);
    }
}

}  // namespace
}  // namespace carom::test
