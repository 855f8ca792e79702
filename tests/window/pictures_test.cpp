#include <numbers>

#include "render/films.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

class WindowPictures : public Desktop {
protected:
    /// One sphere, 3 right of the target. In a picture 360 pixels high, a unit is 30 of them.
    void open_with(const std::string& more) {
        folder_.write("one.toml",
                      "title = 'One'\n[view]\npaused = true\norientation = [1, 0, 0, 0]\n"
                      "distance = 20\nprojection = 'orthographic'\ncolor = 'material'\n"
                      "occlusion = false\nshadows = false\nspeed = 2\n"
                      "[[sphere]]\nposition = [8, 5, 5]\nvelocity = [-10, 0, 0]\n" +
                          more);
        open("one.toml --size 900x700");
    }

    void choose_smallest() {
        click("picture.size");
        click("picture.size.5");
    }

    std::vector<double> film_offsets() {
        click("picture.labels");
        choose_smallest();
        click("film.record");
        EXPECT_TRUE(eventually([&] { return exists(folder_ / "one.mp4") && shows("notice"); }));
        std::vector<double> offsets;
        for (const Image& frame : frames_of_film(folder_ / "one.mp4"))
            offsets.push_back(colorful_offset(frame) / 30);
        return offsets;
    }
};

TEST_F(WindowPictures, HaveTheirOwnSizeAndThemeAndLeaveTheWindowAsItWas) {
    folder_.write("one.png", "mine");
    open_with("");
    click("picture");
    click("picture.light");
    choose_smallest();
    click("picture.save");
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "one-2.png"); }));
    const Image picture = read_png(folder_ / "one-2.png");
    EXPECT_EQ(picture.size, (glm::ivec2{640, 360}));
    EXPECT_GT(picture.at(5, 100).r, 240);
    const std::vector<Rgba> head = part_of(picture, {0, 0, 100, 25}).pixels;
    EXPECT_GT(std::ranges::count_if(head, [](Rgba p) { return p.r < 100; }), 15) << "the title";
    EXPECT_EQ(folder_.read("one.png"), "mine");

    for (const char* name : {"one.png", "one-2.png"}) std::filesystem::remove(folder_ / name);
    const Image window = screenshot();
    const glm::ivec4 viewport = bounds_of("viewport");
    EXPECT_LT(window.at(viewport[2] - 3, viewport[1] + 3).r, 40);
    EXPECT_LT(window.at(3, viewport[1] + 3).r, 40);
}

TEST_F(WindowPictures, AFilmOfKeyframesTurnsBySlerpWhileThePausedSceneStandsStill) {
    open_with(
        "[[keyframe]]\ntime = 0\norientation = [1, 0, 0, 0]\n"
        "[[keyframe]]\ntime = 0.2\norientation = [1, 0, 1, 0]\n");
    click("keyframes.film");
    const std::vector<double> offsets = film_offsets();
    ASSERT_EQ(offsets.size(), 7U);
    for (std::size_t frame = 0; frame < offsets.size(); ++frame)
        EXPECT_NEAR(offsets[frame],
                    3 * std::cos(std::numbers::pi / 12 * static_cast<double>(frame)), 0.1);
    EXPECT_EQ(quit().time, 0);
}

TEST_F(WindowPictures, AFilmKeepsTrueTimeHoweverSlowlyItIsMade) {
    open_with("");
    click("picture");
    type_into("film.seconds", "0.2");
    const std::vector<double> offsets = film_offsets();
    ASSERT_EQ(offsets.size(), 7U);
    for (std::size_t frame = 0; frame < offsets.size(); ++frame)
        EXPECT_NEAR(offsets[frame], 3 - 10 * 2 * static_cast<double>(frame) / 30, 0.1);
    const Scene saved = quit();
    EXPECT_NEAR(saved.time, 0.4, 1e-12);
    EXPECT_TRUE(saved.view.paused);
}

TEST_F(WindowPictures, QuittingSavesAFilmAsFarAsItGoes) {
    open_with("");
    click("picture");
    type_into("film.seconds", "1000");
    choose_smallest();
    click("film.record");
    ASSERT_TRUE(eventually([&] { return shows("film.stop"); }));
    quit();
    EXPECT_FALSE(frames_of_film(folder_ / "one.mp4").empty());
}

}  // namespace
}  // namespace carom::test
