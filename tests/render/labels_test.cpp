#include <cmath>

#include "render/films.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class Rendered : public testing::Test {
protected:
    Rendered() {
        // A unit is a twelfth of the picture's shorter side.
        folder_.write("a.toml",
                      "[view]\norientation = [1, 0, 0, 0]\ndistance = 20\ncolor = 'material'\n"
                      "projection = 'orthographic'\nocclusion = false\nshadows = false\n"
                      "[[sphere]]\nposition = [8, 5, 5]\nvelocity = [-1, 0, 0]\n");
    }

    Image picture(const std::string& arguments) {
        const Outcome outcome = run_carom("render a.toml --out a.png " + arguments, folder_);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_png(folder_ / "a.png");
    }

    /// How many pixels of a part are far from the backdrop of the light theme.
    static auto ink_in(const Image& image, glm::ivec4 part) {
        return std::ranges::count_if(part_of(image, part).pixels, [](Rgba p) {
            return std::min({p.r, p.g, p.b}) < 150;
        });
    }

    Folder folder_;
};

TEST_F(Rendered, LabelsAddTheTitleTheLegendAndThePlot) {
    const std::string scene =
        "--size 800x500 --time 1 --set title=Words --set view.plot=energy --set view.color=speed "
        "--theme light";
    const Image bare = picture(scene);
    const Image labelled = picture(scene + " --labels");
    EXPECT_EQ(labelled.size, bare.size);
    EXPECT_GT(bare.at(2, 2).r, 240);
    for (const glm::ivec4 part :
         {glm::ivec4{0, 0, 100, 30}, {660, 280, 800, 350}, {0, 355, 150, 500}}) {
        EXPECT_EQ(ink_in(bare, part), 0);
        EXPECT_GT(ink_in(labelled, part), 30) << part[1];
    }
    EXPECT_EQ(run_carom("render a.toml --out a.png --theme white", folder_).status, 2);
}

TEST_F(Rendered, TheNextCollisionIsWhereTheSphereMeetsTheWall) {
    EXPECT_NEAR(colorful_offset(picture("--size 120x120 --time 1 --next-collision")), -45, 1);
    const Outcome never =
        run_carom("render a.toml --out b.png --next-collision --set sphere.0.velocity=0", folder_);
    EXPECT_EQ(never.status, 1);
    EXPECT_THAT(never.err, mentions("no collision"));
}

TEST_F(Rendered, TheMiddleGimbalLiesInTheOuterOnesPlaneOnlyInALock) {
    const auto red_spots_on_its_circle = [&](const std::string& orientation) {
        const Image image = picture(
            "--size 900x300 --set view.split=true --set view.euler=true --set view.orientation=" +
            orientation);
        int found = 0;
        for (const double angle : {0.6, 1.1, 2.0, 2.6, 3.7, 4.2, 5.2, 5.7}) {
            const glm::ivec2 at =
                Vec2{750, 150} + 0.905 * 135 * Vec2{std::cos(angle), std::sin(angle)};
            const Rgba p = image.at(at.x, at.y);
            found += p.r > p.g + 40 && p.r > p.b + 40 ? 1 : 0;
        }
        return found;
    };
    EXPECT_EQ(red_spots_on_its_circle("[1,1,0,0]"), 8);
    EXPECT_EQ(red_spots_on_its_circle("[1,0.2,0,0]"), 0);
}

TEST_F(Rendered, AFilmFollowsTheKeyframesBySlerpOrEntryByEntry) {
    folder_.write("a.toml", folder_.read("a.toml") +
                                "[[keyframe]]\ntime = 0\norientation = [1, 0, 0, 0]\n"
                                "[[keyframe]]\ntime = 2\norientation = [1, 0, 1, 0]\n");
    const auto offsets = [&](const std::string& arguments) {
        const Outcome outcome =
            run_carom("render a.toml --out a.gif --size 120x120 --fps 2 " + arguments, folder_);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::vector<double> found;
        for (const Image& frame : frames_of_film(folder_ / "a.gif"))
            found.push_back(colorful_offset(frame) / 10);
        return found;
    };
    const auto are = [](const std::vector<double>& expected) {
        return testing::Pointwise(testing::DoubleNear(0.15), expected);
    };
    // The sphere is 3 from the axis, times the cosine of 0°, 22.5°, 45° and so on.
    EXPECT_THAT(offsets("--set view.paused=true"), are({3, 2.772, 2.121, 1.148, 0}));
    EXPECT_THAT(offsets("--time 0 --set view.interpolation=matrix"), are({3, 2.25, 1.5, 0.75, 0}));
    // Unpaused, it also comes nearer by 0.5 a frame.
    EXPECT_THAT(offsets(""), are({3, 2.310, 1.414, 0.574, 0}));
    EXPECT_NEAR(colorful_offset(picture("--size 120x120 --time 1")) / 10, 1.414, 0.15);
}

}  // namespace
}  // namespace carom::test
