#include "carom/io.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

class WindowLesson : public Desktop {
protected:
    /// The numbers in a column of the open plot, once its last row is that of `time`.
    std::vector<double> exported(const std::string& plot, const std::string& name, double time) {
        const std::string file = "carom-" + plot + ".csv";
        Words lines;
        EXPECT_TRUE(eventually([&] {
            std::filesystem::remove(folder_ / file);
            click("plot.export");
            screenshot();
            if (!exists(folder_ / file)) return false;
            lines = split(folder_.read(file), '\n');
            std::erase(lines, "");
            return std::abs(std::stod(lines.back()) - time) < 0.02;
        }));
        // A name may hold a comma, and is then in quotes.
        std::size_t column = 0;
        bool quoted = false;
        for (const char letter : lines.at(0).substr(0, lines[0].find(name))) {
            quoted = quoted != (letter == '"');
            column += letter == ',' && !quoted ? 1 : 0;
        }
        std::vector<double> values;
        for (std::size_t row = 1; row < lines.size(); ++row) {
            std::string_view rest = lines[row];
            for (std::size_t i = 0; i < column; ++i) rest.remove_prefix(rest.find(',') + 1);
            if (!rest.empty() && rest[0] != ',') values.push_back(std::stod(std::string(rest)));
        }
        return values;
    }
};

TEST_F(WindowLesson, BounceHeightsShowTheRestitutionThatWasSet) {
    open("drop --paused --set view.selected=3 --set view.speed=180");
    EXPECT_FALSE(shows("physics.restitution.slider"));
    type_into("material.2.restitution", "0.5");
    click("step");
    EXPECT_THAT(exported("path", "peaks", 3),
                ElementsAre(DoubleNear(6.4, 1e-4), DoubleNear(1.6, 1e-4), DoubleNear(0.4, 1e-4),
                            DoubleNear(0.1, 1e-4)));
}

TEST_F(WindowLesson, TwoBallsShareTheMomentumThatTheirSlidersGave) {
    open("headon --set view.speed=120");
    EXPECT_TRUE(shows("shown.momentum"));
    EXPECT_FALSE(shows("shown.pressure"));
    type_into("sphere.1.mass", "1");
    click("sphere.0.velocity.x.slider", 1);
    click("step");
    const std::vector<double> heavy = exported("momentum", "heavy, x", 2);
    EXPECT_EQ(heavy.front(), 0);
    EXPECT_NEAR(heavy.back(), 4, 1e-9);
}

TEST_F(WindowLesson, AGasIsPumpedUpSqueezedAndHeldAtItsPressure) {
    open("gas-law --paused --set fill.count=160");
    EXPECT_TRUE(shows("shown.compressibility"));
    click("pump");
    type_into("box.target_size", "1000");
    type_into("view.speed", "3600");
    click("step");
    screenshot();
    click("pump");
    click("hold.pressure");
    const Scene saved = quit();
    EXPECT_EQ(saved.box.size.x, 10);
    // The pump doubles the gas in 8 seconds at speed 6, and the step lasted 60.
    EXPECT_NEAR(static_cast<double>(saved.spheres.size()), 160 + 60 * 3.3, 1);
    EXPECT_TRUE(saved.inlets.empty());
    EXPECT_TRUE(saved.box.pressure);
}

TEST_F(WindowLesson, TheTapeFollowsThePointerAndLeavesTheViewAlone) {
    open("headon");
    EXPECT_FALSE(shows("tape.0"));
    click("view.ruler");
    const glm::ivec2 goal = place_of("viewport") + glm::ivec2{120, 20};
    drag(place_of("tape.1"), goal);
    EXPECT_TRUE(eventually([&] { return distance(Vec2(place_of("tape.1")), Vec2(goal)) < 3; }));
    EXPECT_EQ(quit().view.orientation, (Quat{1, 0, 0, 0}));
}

TEST_F(WindowLesson, AnAuthorSetsTheWordsControlsReadoutsAndUnits) {
    folder_.write("mine.toml", "[[sphere]]\nposition = 5\n");
    open("mine.toml --paused --size 1000x1400");
    click("fold.settings");
    ASSERT_TRUE(eventually([&] { return !shows("fold.box"); }));
    click("fold.lesson");
    screenshot();
    click("lesson.description");
    // Long enough to be wrapped in the field.
    for (int word = 0; word < 7; ++word) xdotool("key --delay 0 m o m e n t u m space");
    xdotool("key BackSpace Return t w o");
    click("lesson.controls.remove.0");
    ASSERT_TRUE(eventually([&] { return !shows("lesson.controls.remove.2"); }));
    type_into("lesson.controls.key", "sphere.0.mas");
    ASSERT_TRUE(eventually([&] { return shows("view.controls.complaint"); }));
    type_into("lesson.controls.key", "sphere.0.mass");
    ASSERT_TRUE(eventually([&] { return shows("sphere.0.mass.slider"); }));
    click("lesson.readouts.add");
    click("lesson.readouts.add.1");
    ASSERT_TRUE(eventually([&] { return shows("shown.time"); }));
    type_into("lesson.units.length", "cm");
    const Scene saved = quit();
    EXPECT_EQ(saved.description,
              "momentum momentum momentum momentum momentum momentum momentum\ntwo");
    EXPECT_THAT(saved.view.controls.value(),
                ElementsAre("physics.restitution", "physics.friction", "sphere.0.mass"));
    EXPECT_EQ(saved.view.readouts.value().back(), "time");
    EXPECT_EQ(saved.view.units.at("length"), "cm");
}

}  // namespace
}  // namespace carom::test
