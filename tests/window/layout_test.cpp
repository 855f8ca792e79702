#include "camera/lens.hpp"
#include "carom/io.hpp"
#include "io/presets.hpp"
#include "render/pixels.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

class WindowArrangement : public Desktop {
protected:
    void wait_until(const std::string& widget, bool shown = true) const {
        ASSERT_TRUE(eventually([&] { return shows(widget) == shown; })) << widget;
    }

    [[nodiscard]] bool is_whole_in(const std::string& widget, const std::string& window) const {
        const glm::dvec4 inner = bounds_of(widget);
        const glm::dvec4 outer = bounds_of(window);
        return inner[0] >= outer[0] && inner[1] >= outer[1] && inner[2] <= outer[2] &&
               inner[3] <= outer[3];
    }

    [[nodiscard]] double area_of(const std::string& widget) const {
        const glm::dvec4 bounds = bounds_of(widget);
        return (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]);
    }

    static std::string wordiest_preset() {
        const auto names = preset_names();
        return std::string(std::ranges::max(
            names, {}, [](std::string_view name) { return load_scene(name).description.size(); }));
    }
};

TEST_F(WindowArrangement, TheFirstScreenIsHalfSceneInBothLanguagesAndHoldsItsSettingsBack) {
    for (const std::string language : {"en", "pt"}) {
        prefer("language = '" + language + "'");
        open("gas --paused --size 1366x768 --set fill.count=30");
        EXPECT_GE(area_of("viewport"), 1366 * 768 / 2) << language;
        for (const char* widget :
             {"quaternion", "matrix", "equalize", "instructions", "fold.seeing"})
            EXPECT_TRUE(is_whole_in(widget, "panel")) << widget;
        EXPECT_FALSE(shows("fold.solver"));
        click("fold.settings");
        wait_until("fold.solver");
        quit();
        EXPECT_THAT(folder_.read("config/carom/preferences.toml"),
                    mentions("all_settings = true", language));
    }
}

TEST_F(WindowArrangement, LargeTextLeavesTheLongestInstructionsInSight) {
    for (const std::string scale : {"1.25", "1.5", "2"}) {
        prefer("language = 'pt'\ntext_scale = " + scale);
        open(wordiest_preset() + " --paused --size 1366x768");
        EXPECT_TRUE(is_whole_in("instructions", "panel")) << scale;
        quit();
    }
}

TEST_F(WindowArrangement, NoComplaintOrTableMovesASliderAndTheTableReturnsAfterAStepAway) {
    open("headon --size 1366x768");
    const glm::dvec4 slider = bounds_of("physics.restitution.slider");
    const glm::dvec4 scene = bounds_of("viewport");
    const glm::dvec4 next_slider = bounds_of("sphere.0.mass.slider");
    type_into("physics.restitution", "7");
    wait_until("physics.restitution.complaint");
    EXPECT_EQ(bounds_of("sphere.0.mass.slider"), next_slider);
    xdotool("key n");
    wait_until("collision.closer");
    EXPECT_TRUE(eventually([&] { return is_whole_in("collision.closer", "panel.foot"); }));
    EXPECT_TRUE(is_whole_in("instructions", "panel"));
    EXPECT_EQ(bounds_of("physics.restitution.slider"), slider);
    EXPECT_EQ(bounds_of("viewport"), scene);
    xdotool("key Left");
    wait_until("collision.closer", false);
    xdotool("key Right");
    wait_until("collision.closer");
}

TEST_F(WindowArrangement, AWideBoxIsFramedClearOfTheLegend) {
    folder_.write("wide.toml",
                  "box.size = [20, 10, 1]\nphysics.dimensions = 2\nview.paused = true\n"
                  "[[sphere]]\nposition = [5, 5, 0.5]\n");
    open("wide.toml --size 1366x600");
    const glm::dvec4 scene = bounds_of("viewport");
    (void)screenshot();
    const Vec2 size{scene[2] - scene[0], scene[3] - scene[1]};
    const Lens lens{.distance = quit().view.distance.value()};
    const Vec2 margin = size / 2.0 - Vec2{10, 5} / lens.pixel_length(size);
    // The legend takes 213 by 85 pixels of the corner.
    EXPECT_TRUE(margin.x >= 213 || margin.y >= 80) << margin.x << " " << margin.y;
    EXPECT_LT(margin.y, 110);
}

TEST_F(WindowArrangement, ANarrowWindowKeepsItsControlsInADrawer) {
    open("headon --size 390x844");
    EXPECT_TRUE(is_whole_in("instructions", "panel"));
    EXPECT_EQ(bounds_of("viewport")[2] - bounds_of("viewport")[0], 390);
    EXPECT_FALSE(shows("matrix"));
    click("drawer");
    click("matrix");
    EXPECT_LE(bounds_of("viewport")[3], bounds_of("panel")[1]);
    click("drawer.close");
    wait_until("matrix", false);
    click("collision");
    wait_until("collision.closer");
    EXPECT_EQ(quit().view.rotation, RotationMode::matrix);
}

TEST_F(WindowArrangement, TheInspectorStartsFoldedWhereItWouldCoverMostOfTheScene) {
    folder_.write("one.toml", "view = {paused = true, plot = 'energy'}\nsphere = [{position = 5}]");
    for (const auto& [window, is_small] : {std::pair{"800x600", true}, {"1366x768", false}}) {
        open(std::string("one.toml --size ") + window);
        click("viewport");
        wait_until("inspector.fold");
        EXPECT_EQ(shows("sphere.mass"), !is_small) << window;
        click("inspector.fold");
        wait_until("sphere.mass", is_small);
        EXPECT_EQ(quit().view.selected, 1);
    }
}

TEST_F(WindowArrangement, AProjectorHasOneRowOfToolsAndNoEmptyFoot) {
    for (const std::string language : {"en", "pt"}) {
        prefer("language = '" + language + "'");
        open("headon --size 1024x768 --set view.readouts=[]");
        EXPECT_EQ(bounds_of("help")[1], bounds_of("presets")[1]) << language;
        EXPECT_FALSE(shows("panel.foot"));
        xdotool("key n");
        wait_until("panel.foot");
        quit();
    }
}

TEST_F(WindowArrangement, TheGalleryDrawsEveryPresetUnderItsTopic) {
    open("headon --size 1366x768");
    click("presets");
    for (const std::string_view name : preset_names()) wait_until("picture." + std::string(name));
    const Image image = screenshot();
    for (const std::string_view name : preset_names()) {
        EXPECT_NE(load_scene(name).topic, "") << name;
        const glm::ivec4 tile = bounds_of("picture." + std::string(name));
        ASSERT_LE(tile[3], 768) << name;
        int bright = 0;
        for (int y = tile[1] + 4; y < tile[3] - 4; ++y) {
            for (int x = tile[0] + 4; x < tile[2] - 4; ++x) {
                const Rgba pixel = image.at(x, y);
                bright += std::max({pixel.r, pixel.g, pixel.b}) > 90 ? 1 : 0;
            }
        }
        EXPECT_GT(bright, 30) << name;
    }
    EXPECT_EQ(bounds_of("preset.headon")[1], bounds_of("preset.cradle")[1]);
    EXPECT_LT(bounds_of("preset.cradle")[3], bounds_of("topic.gas")[1]);
}

TEST_F(WindowArrangement, SpeaksTheSystemsLanguageOrTheChosenOneAndTakesADecimalComma) {
    const auto title = [&] { return on_display({"xdotool", "getwindowname", window_}).out; };
    open("headon", {"LANGUAGE=", "LC_ALL=", "LC_MESSAGES=", "LANG=pt_BR.UTF-8"});
    EXPECT_THAT(title(), mentions("frontal"));
    type_into("physics.restitution", "0,75");
    click("fold.seeing");
    click("language");
    click("language.0");
    EXPECT_TRUE(eventually([&] { return title().starts_with("Head on"); }));
    const Scene saved = quit();
    EXPECT_EQ(saved.physics.restitution, 0.75);
    EXPECT_EQ(saved.title, "Head on");
    EXPECT_THAT(folder_.read("config/carom/preferences.toml"), mentions("language", "en"));
}

TEST_F(WindowArrangement, AnswersWhileAHugeFileIsReadAndLetsItBeCancelled) {
    // Members of a gzip file may be repeated, so a small file holds gigabytes of comments.
    std::string comments;
    for (int line = 0; line < 2'000'000; ++line) comments += "#\n";
    folder_.write("lines", comments);
    ASSERT_EQ(Process({"gzip", "lines"}, folder_.path()).wait().status, 0);
    folder_.write("head", "x,y,z,radius\n1,1,1,0.5\n3,1,1,0.5\n");
    ASSERT_EQ(Process({"gzip", "head"}, folder_.path()).wait().status, 0);
    std::string huge = folder_.read("head.gz");
    const std::string member = folder_.read("lines.gz");
    for (int copy = 0; copy < 2000; ++copy) huge += member;
    folder_.write("huge.csv.gz", huge);

    open("headon --size 800x600");
    xdotool("key ctrl+o");
    wait_until("open.name");
    xdotool("type huge.csv.gz");
    xdotool("key Return");
    click("reading.cancel");
    wait_until("reading.cancel", false);
    xdotool("key n");
    wait_until("collision.closer");
    EXPECT_EQ(quit().title, "Head on");
}

}  // namespace
}  // namespace carom::test
