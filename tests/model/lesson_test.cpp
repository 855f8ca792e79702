#include "model/lesson.hpp"

#include "model/unit_labels.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::string lesson_error(const View& view) {
    return error_from([&] { validate_lesson(view); });
}

TEST(Lesson, RefusesWhatNoSceneCouldHaveAndSaysWhatWasMeant) {
    const auto of_control = [](const std::string& control) {
        return lesson_error({.controls = std::vector{control}});
    };
    for (const char* good : {"seed", "fill.count", "sphere.7.velocity.x", "material.a.friction"})
        EXPECT_EQ(of_control(good), "nothing was thrown");
    EXPECT_THAT(of_control("physics.restitusion"), mentions("view.controls", "\"restitution\"?"));
    EXPECT_THAT(of_control("sphere.0.mass.x"), mentions("has no parts"));
    for (const char* bad : {"", ".x", "fill", "box", "fill.0."})
        EXPECT_THAT(of_control(bad), mentions("view.controls has"));
    EXPECT_THAT(lesson_error({.readouts = std::vector<std::string>{"presure"}}),
                mentions("\"pressure\"?"));
    EXPECT_THAT(lesson_error({.units = {{"lenght", "m"}}}), mentions("\"length\"?"));
}

TEST(Lesson, FindsControlsByNameAndPassesOverThoseThatAreGone) {
    const Scene scene = scene_with("material.0.name=a material.1.name=b sphere.position=5");
    EXPECT_EQ(find_control("material.b.friction", scene).value().path(), "material.1.friction");
    EXPECT_EQ(find_control("sphere.velocity.y", scene).value().path(), "sphere.0.velocity.y");
    for (const char* gone : {"material.c.friction", "sphere.1.mass", "fill.count", "import.mass"})
        EXPECT_FALSE(find_control(gone, scene)) << gone;
}

TEST(Lesson, DerivesUnitsFromThoseOfLengthMassAndTime) {
    const UnitNames si{{"length", "m"}, {"mass", "kg"}, {"time", "s"}};
    EXPECT_EQ(unit_label(dimension::energy, si), "J");
    EXPECT_EQ(unit_label(dimension::pressure(2), si), "N/m");
    EXPECT_EQ(unit_label(dimension::momentum, si), "kg·m/s");
    EXPECT_EQ(unit_label(dimension::rate, si), "1/s");
    const UnitNames cgs{{"length", "cm"}, {"mass", "g"}, {"time", "s"}};
    EXPECT_EQ(unit_label(dimension::energy, cgs), "g·cm²/s²");
    EXPECT_EQ(unit_label(dimension::pressure(3), cgs), "g/(cm·s²)");
    EXPECT_EQ(unit_label(dimension::speed, {{"length", "m"}}), "");
    EXPECT_EQ(unit_label({}, si), "");
}

}  // namespace
}  // namespace carom::test
