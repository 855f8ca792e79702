#include "viewer/state/scene_editor.hpp"

#include "carom/io.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

double packing_in(const SceneEditor& editor) {
    return Simulation(editor.scene()).measure().packing;
}

std::string complaint_of(const SceneEditor& editor) {
    const auto complaint = editor.complaint().value_or(SceneEditor::Complaint{});
    return complaint.path + ": " + complaint.message;
}

TEST(SceneEditor, KeepsThePackingThroughAnyCountAndDimensions) {
    for (const char* settings :
         {"fill.count=500", "fill.count=500 box.periodic=true box.packing=0.3"}) {
        SceneEditor editor(scene_with(settings));
        editor.keep_packing = true;
        const double packing = packing_in(editor);
        for (const double count : {1, 0, 2, 3}) {
            editor.set("fill.0.count", {count});
            EXPECT_LE(packing_in(editor), packing + 1e-12);
        }
        editor.set("fill.0.count", {5000.0});
        EXPECT_NEAR(packing_in(editor), packing, 1e-12);
        for (const double dimensions : {2, 3}) {
            editor.set("physics.dimensions", {dimensions});
            EXPECT_NEAR(packing_in(editor), packing, 1e-12);
        }
        EXPECT_NEAR(editor.scene().box.size.z, editor.scene().box.size.x, 1e-12);
    }
}

TEST(SceneEditor, LeavesTheBoxAloneForARadiusOrACount) {
    SceneEditor editor(scene_with("fill.count=100 box.packing=0.2"));
    editor.set("fill.0.radius", {0.25});
    EXPECT_NEAR(packing_in(editor), 0.025, 1e-12);
    editor.set("fill.0.count", {200.0});
    EXPECT_NEAR(packing_in(editor), 0.05, 1e-12);
    editor.set("box.size", {12.0});
    EXPECT_EQ(Simulation(editor.scene()).measure().volume, 12 * 12 * 12);
}

TEST(SceneEditor, ComplainsOfAnImpossibleValueAndKeepsTheScene) {
    SceneEditor editor(load_scene("gas"));
    editor.set("fill.0.mass", {-2.0});
    EXPECT_THAT(complaint_of(editor), mentions("fill.0.mass: ", "above 0"));
    EXPECT_EQ(editor.scene().fills[0].mass, 1);
    EXPECT_EQ(editor.revision(), 0);
    editor.set("fill.0.mass", {2.0});
    EXPECT_FALSE(editor.complaint());
}

TEST(SceneEditor, ShowsTheRunningSceneWithTheEditsThatAreStillOnTheirWay) {
    const auto running = std::make_shared<const Scene>(load_scene("gas"));
    SceneEditor editor(*running);
    editor.set("fill.0.radius", {4.0});
    editor.set("fill.0.radius", {3.0});
    editor.set("physics.friction", {0.5});
    editor.set("view.speed", {5.0});
    EXPECT_EQ(editor.take_unsent().size(), 3);

    editor.refuse(1, "old");
    editor.follow({.scene = running, .revision = 1});
    EXPECT_FALSE(editor.complaint());
    EXPECT_EQ(editor.scene().fills[0].radius.greatest, 3);

    editor.refuse(2, "no room");
    editor.follow({.scene = running, .revision = 2});
    EXPECT_EQ(complaint_of(editor), "fill.0.radius: no room");
    EXPECT_EQ(editor.scene().fills[0].radius.greatest, 0.5);
    EXPECT_EQ(editor.scene().physics.friction, 0.5);
    EXPECT_EQ(editor.scene().view.speed, 5);
}

TEST(SceneEditor, SendsNoEditForAValueThatIsThereAlreadyUnlessItIsATemperature) {
    SceneEditor editor(scene_with("fill.count=5 fill.temperature=2"));
    editor.set("fill.0.count", {5.0});
    EXPECT_FALSE(editor.has_unsent());
    editor.set("fill.0.temperature", {2.0});
    EXPECT_TRUE(editor.has_unsent());
}

}  // namespace
}  // namespace carom::test
