#include "window/table.hpp"

namespace carom::test {
namespace {

class WindowRadius : public Table {
protected:
    void open_bare_file(int frames) {
        std::string text;
        for (int frame = 0; frame < frames; ++frame)
            text += "2\nLattice=\"9 0 0 0 9 0 0 0 9\"\nX 3 4 4\nX 6 4 4\n";
        folder_.write("bare.xyz", text);
        open("bare.xyz --paused");
    }
};

TEST_F(WindowRadius, IsAskedForOnOpeningAndCanBeChosenFromThoseThatTheFileSuggests) {
    open_bare_file(1);
    wait_for("radius.confirm");
    click("radius.confirm");
    wait_for("radius.problem");
    screenshot();
    click("radius.suggestion.0");
    click("radius.confirm");
    wait_for("collision");
    EXPECT_EQ(quit().spheres.at(0).radius, 1.5);
}

TEST_F(WindowRadius, IsAskedForAtEachSimulateFromHereUntilItIsTyped) {
    open_bare_file(3);
    click("simulate");
    wait_for("radius.cancel");
    screenshot();
    click("radius.cancel");
    wait_for("radius.cancel", false);
    click("simulate");
    wait_for("radius.value");
    screenshot();
    type_into("radius.value", "0.25");
    click("radius.confirm");
    wait_for("collision");
    EXPECT_EQ(quit().spheres.at(0).radius, 0.25);
}

}  // namespace
}  // namespace carom::test
