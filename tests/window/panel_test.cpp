#include "carom/io.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

using WindowPanel = Desktop;

TEST_F(WindowPanel, TheCountSliderCanKeepThePacking) {
    open("gas --paused --set fill.count=100");
    click("keep_packing");
    click("fill.0.count.slider");
    const Measurements saved = Simulation(quit()).measure();
    // The slider is logarithmic from 1 to a million.
    EXPECT_NEAR(std::log10(saved.spheres), 3, 0.15);
    EXPECT_NEAR(saved.packing, Simulation(load_scene("gas")).measure().packing / 10, 1e-12);
}

TEST_F(WindowPanel, ConditionsApplyToTheRunningScene) {
    open("gas --paused --set fill.count=100");
    type_into("view.speed", "30");
    click("step");
    screenshot();
    type_into("fill.0.temperature", "2.5");
    click("fill.0.mass.slider", 1);
    type_into("physics.gravity.y", "-3");
    const Scene saved = quit();
    EXPECT_EQ(saved.time, 0.5);
    EXPECT_EQ(saved.spheres.at(0).mass, 100);
    EXPECT_EQ(saved.physics.gravity, (Vec3{0, -3, 0}));
    EXPECT_NEAR(defined(Simulation(saved).measure().temperature), 2.5, 1e-12);
    EXPECT_NEAR(saved.view.orientation.value_or(Quat{}).y, -0.255, 0.001)
        << "typed digits are no shortcuts";
}

TEST_F(WindowPanel, GravityAndRestitutionMakeTheGasRainIntoAPile) {
    open("gas --paused --set fill.count=100 --set view.speed=600");
    click("physics.gravity.slider", 1);
    click("physics.restitution.slider", 0);
    screenshot();
    click("step");
    const Scene saved = quit();
    EXPECT_EQ(saved.time, 10);
    EXPECT_EQ(Simulation(saved).measure().solver, "stepped");
    for (const Sphere& sphere : saved.spheres) EXPECT_LT(sphere.position.y, 2.5);
}

TEST_F(WindowPanel, ACooledGasCanBeHeatedToItsFirstTemperatureAgain) {
    folder_.write("gas.toml", "box.size = 16\nphysics.restitution = 0.5\n[[fill]]\ncount = 300\n");
    open("gas.toml --paused --set view.speed=600");
    click("step");
    // The ledger's row appears once the gas has begun to cool.
    ASSERT_TRUE(eventually([&] { return shows("shown.dissipated_energy"); }));
    type_into("fill.0.temperature", "1");
    EXPECT_NEAR(defined(Simulation(quit()).measure().temperature), 1, 1e-12);
}

TEST_F(WindowPanel, EditsMaterialsWallsAndTheSolverWithoutARestart) {
    open("gas --paused --size 1200x1600 --set fill.count=100 --set view.speed=60");
    click("step");
    screenshot();
    click("fold.solver");
    click("physics.solver.stepped");
    type_into("physics.substeps", "7");
    click("fold.walls");
    click("thermal");
    click("fold.materials");
    type_into("physics.restitution_falloff", "0.25");
    click("material.add");
    type_into("material.0.friction", "0.75");
    ASSERT_TRUE(eventually([&] { return !shows("material.0.tangential_restitution.idle"); }));
    click("fill.0.material");
    click("fill.0.material.1");
    type_into("box.size.x", "12");
    const Scene saved = quit();
    EXPECT_EQ(saved.time, 1);
    EXPECT_EQ(saved.physics.solver, SolverChoice::stepped);
    EXPECT_EQ(saved.physics.substeps, 7);
    EXPECT_EQ(saved.physics.restitution_falloff, 0.25);
    EXPECT_TRUE(saved.box.temperature);
    EXPECT_EQ(saved.box.target_size, (Vec3{12, 16, 16}));
    EXPECT_EQ(saved.materials.at(0).friction, 0.75);
    EXPECT_EQ(saved.spheres.at(0).material, saved.materials.at(0).name);
}

TEST_F(WindowPanel, GivesMaterialsAndANewPairLawsOfTheirOwn) {
    open(
        "gas --paused --size 1200x1600 --set fill.count=20 --set material.0.name=a "
        "--set material.1.name=b");
    click("fold.materials");
    type_into("physics.tangential_restitution", "0.25");
    click("material");
    click("material.2");
    type_into("material.1.tangential_restitution", "0.5");
    click("pair.add");
    click("pair.add.1");
    type_into("pair.0.tangential_restitution", "0.75");
    click("pair.0.stick");
    const Scene saved = quit();
    EXPECT_EQ(saved.pairs.at(0).stick, true);
    EXPECT_FALSE(saved.physics.stick);
    EXPECT_EQ(saved.physics.tangential_restitution, 0.25);
    EXPECT_FALSE(saved.materials.at(0).tangential_restitution);
    EXPECT_EQ(saved.materials.at(1).tangential_restitution, 0.5);
    EXPECT_THAT(saved.pairs.at(0).materials, testing::ElementsAre("a", "b"));
    EXPECT_EQ(saved.pairs.at(0).tangential_restitution, 0.75);
}

TEST_F(WindowPanel, TheSetUpRestartsTheScene) {
    open("gas --paused --size 1200x1000");
    xdotool("key Right");
    click("fold.box");
    click("physics.dimensions.2");
    type_into("fill.0.count", "40");
    type_into("fill.0.radius", "0.3");
    type_into("box.size.x", "7");
    type_into("box.size.y", "16");
    click("box.periodic.y");
    click("seed.next");
    const Scene expected = scene_with(
        "fill.count=40 fill.radius=0.3 box.size=[7,16,16] box.periodic=[false,true,false] "
        "physics.dimensions=2 seed=2");
    EXPECT_TRUE(same_bits(state_after(quit(), 0), state_after(expected, 0)));
}

TEST_F(WindowPanel, AnImpossibleValueGetsAMessageAndTheSceneGoesOn) {
    open("gas");
    for (const auto& [widget, text] :
         {std::pair{"fill.0.radius", "3"}, {"fill.0.mass", "-1"}, {"fill.0.temperature", "hot"}}) {
        type_into(widget, text);
        EXPECT_TRUE(eventually([&, name = std::string(widget)] {
            return shows(name + ".complaint");
        })) << widget;
    }
    const Scene saved = quit();
    EXPECT_GT(saved.time, 0);
    EXPECT_TRUE(same_bits(state_after(saved, 0), state_after(load_scene("gas"), saved.time)));
}

TEST_F(WindowPanel, NoClickOrKeyIsLostAtALowFrameRate) {
    open("million --paused --set fill.count=60000 --set view.speed=0.6");
    move_to(place_of("step"));
    xdotool("click --repeat 10 --delay 1 1 key --delay 1 --repeat 20 Right");
    EXPECT_NEAR(quit().time, 30 * 0.01, 1e-12);
}

TEST_F(WindowPanel, SavesTheRecipeWithControlS) {
    open("discs");
    type_into("fill.0.count", "77");
    xdotool("key ctrl+s");
    ASSERT_TRUE(eventually([&] { return shows("save.name"); }));
    xdotool("type mine.toml");
    xdotool("key Return");
    quit();
    const Scene mine = load_scene(folder_ / "mine.toml");
    EXPECT_EQ(mine.fills.at(0).count, 77);
    EXPECT_TRUE(mine.view.orientation);
    EXPECT_EQ(mine.view.rotation, RotationMode::quaternion) << "typed letters are no shortcuts";
}

TEST_F(WindowPanel, StirsTheSpheresOfAFileFromItsFirstFrame) {
    folder_.write("mine.xyz", "3\n\nX 0 0 0\nX 2 0 0\nX 0 3 1\n1\n\nX 0 0 0\n");
    open("mine.xyz --paused");
    xdotool("key Home");
    click("simulate");
    ASSERT_TRUE(eventually([&] { return shows("radius.suggestion.0"); }));
    screenshot();
    click("radius.suggestion.0");
    click("radius.confirm");
    ASSERT_TRUE(eventually([&] { return shows("file.back"); }));
    xdotool("key space");
    type_into("import.temperature", "4");
    type_into("import.radius_scale", "0.5");
    const Scene saved = quit();
    ASSERT_EQ(saved.spheres.size(), 3);
    EXPECT_EQ(saved.spheres[0].radius, 0.5);
    EXPECT_NEAR(defined(Simulation(saved).measure().temperature), 4, 1e-12);
}

}  // namespace
}  // namespace carom::test
