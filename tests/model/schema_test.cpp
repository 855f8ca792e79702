#include "model/schema.hpp"

#include "model/validate.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::string refusal_of_key(const std::string& settings) {
    return error_from([&] { validate(scene_with(settings)); });
}

TEST(Settings, TakeTomlValuesAndBareWords) {
    const Scene scene = scene_with(
        "box.size=[10,20,30] box.periodic=true physics.solver=exact title=2024 "
        "fill.count=1e3 fill.1.radius=.25 view.rotation=\"matrix\"");
    EXPECT_EQ(scene.box.size, (Vec3{10, 20, 30}));
    EXPECT_TRUE(all(scene.box.periodic));
    EXPECT_EQ(scene.physics.solver, SolverChoice::exact);
    EXPECT_EQ(scene.title, "2024");
    ASSERT_EQ(scene.fills.size(), 2);
    EXPECT_EQ(scene.fills[0].count, 1000);
    EXPECT_EQ(scene.fills[1].radius.least, 0.25);
    EXPECT_EQ(scene.view.rotation, RotationMode::matrix);
}

TEST(Settings, TakeANumberAsTheNameOfAMaterial) {
    const Scene scene = scene_with("material.name=304 fill.material=304 box.material=304");
    EXPECT_EQ(scene.fills.at(0).material, "304");
    EXPECT_EQ(scene.box.material, "304");
}

TEST(Settings, DropTheKeysAlternative) {
    const Fill fill =
        scene_with("fill.temperature=2 fill.speed=3 fill.density=4 fill.mass=5").fills[0];
    EXPECT_FALSE(fill.temperature || fill.density);
    EXPECT_EQ(fill.speed, 3);
    EXPECT_EQ(fill.mass, 5);
}

TEST(Settings, ThatAreWrongNameTheCauseAndTheRemedy) {
    EXPECT_THAT(refusal_of_key("fill.cuont=3"),
                mentions("unknown key \"cuont\"; did you mean \"count\"?"));
    EXPECT_THAT(refusal_of_key("gravity=[0,1,0]"), mentions("did you mean \"physics.gravity\"?"));
    EXPECT_THAT(refusal_of_key("fill.2.count=3"), mentions("there is no fill.2", "fill.0"));
    EXPECT_THAT(refusal_of_key("sphere.first.mass=3"), mentions("\"first\" is not an index"));
    EXPECT_THAT(refusal_of_key("fill.first.count=3"), mentions("no fill is named \"first\""));
    EXPECT_THAT(refusal_of_key("box=3"), mentions("box is a table"));
    EXPECT_THAT(refusal_of_key("fill.mass=-1"), mentions("fill.0.mass must be above 0", "not -1"));
    EXPECT_THAT(refusal_of_key("fill.count=2.5"), mentions("must be a whole number"));
    EXPECT_THAT(refusal_of_key("fill.count=1e9"), mentions("from 0 to 50000000"));
    EXPECT_THAT(refusal_of_key("physics.gravity=9.81"), mentions("three numbers"));
    EXPECT_THAT(refusal_of_key("box.size=[1,2]"), mentions("a list of three"));
    EXPECT_THAT(refusal_of_key("view.rotation=euler"), mentions("\"quaternion\" or \"matrix\""));
    EXPECT_THAT(refusal_of_key("fill.radius=[2,1]"), mentions("[least, greatest]"));
    EXPECT_THAT(refusal_of_key("fill.region=[[20,0,0],[30,5,5]]"),
                mentions("holds nothing of the box along x"));
    EXPECT_THAT(refusal_of_key("physics.dimensions=2 physics.gravity=[0,0,-1]"),
                mentions("out of the plane"));
    EXPECT_THAT(refusal_of_key("view.orientation=[0,0,0,0]"), mentions("unit quaternion"));
    EXPECT_THAT(refusal_of_key("sphere.0.id=4 sphere.1.id=4"),
                mentions("two spheres have the id 4"));
}

TEST(Settings, RefuseAQuaternionOfZeroForEveryOrientation) {
    for (const std::string key :
         {"view.matrix_orientation", "view.euler_orientation", "keyframe.0.orientation"})
        EXPECT_THAT(refusal_of_key(key + "=[0,0,0,0]"), mentions(key + " is not a rotation"));
}

TEST(Settings, ForMaterialsAndWallsNameTheKeyAndTheRange) {
    EXPECT_THAT(refusal_of_key("physics.restitution=1.2"),
                mentions("physics.restitution must be from 0 to 1, not 1.2"));
    EXPECT_THAT(refusal_of_key("physics.friction=-1"),
                mentions("physics.friction must be 0 or more"));
    EXPECT_THAT(refusal_of_key("fill.material=steel"),
                mentions("fill.0.material", "unknown material \"steel\"", "[[material]]"));
    const std::string steel = "material.name=steel ";
    EXPECT_THAT(refusal_of_key(steel + "box.material=steal"),
                mentions("box.material", "did you mean \"steel\"?"));
    EXPECT_THAT(refusal_of_key(steel + "material.stel.friction=1"),
                mentions("did you mean \"steel\"?"));
    EXPECT_THAT(refusal_of_key(steel + "pair.materials=[\"steel\",\"wood\"]"),
                mentions("pair.0.materials", "\"wood\""));
    EXPECT_THAT(refusal_of_key(steel + "material.1.name=steel"),
                mentions("two materials are named"));
    EXPECT_THAT(refusal_of_key(steel + "material.color=red"), mentions("#d95f02"));
    EXPECT_THAT(refusal_of_key("box.periodic=true box.temperature=1"), mentions("needs walls"));
    EXPECT_THAT(refusal_of_key("box.periodic=true box.target_size=5"), mentions("periodic"));
    EXPECT_THAT(start_refusal("fill.count=1 box.target_size=0.9"), mentions("largest diameter"));
}

TEST(Schema, RefusesNanAndInfinityForEveryKey) {
    for (const Section& section : sections()) {
        for (const Key& key : section.keys) {
            const KeyRef ref(section, 0, key.name);
            for (const double number : {std::nan(""), HUGE_VAL, -HUGE_VAL}) {
                Scene scene;
                EXPECT_THAT(error_from([&] { ref.set(scene, {number}); }),
                            mentions(ref.path() + " must be"));
            }
        }
    }
}

TEST(Schema, IsDocumentedKeyByKey) {
    const std::string manual = read_file(CAROM_SOURCE "/docs/scenes.md");
    for (const Section& section : sections()) {
        for (const Key& key : section.keys)
            EXPECT_THAT(manual, mentions("`" + std::string(key.name) + "`"));
    }
}

TEST(Validation, ChecksScenesBuiltInCode) {
    EXPECT_THAT(error_from([] { Simulation{Scene{.fills = {{.mass = 1, .density = 2}}}}; }),
                mentions("both mass and density"));
    EXPECT_THAT(error_from([] { Simulation{Scene{.spheres = {{.radius = 0}}}}; }),
                mentions("sphere.0.radius"));
}

}  // namespace
}  // namespace carom::test
