#include "carom/io.hpp"
#include "io/load.hpp"
#include "io/scene_writer.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

std::string refusal_of(const std::string& toml) {
    Folder folder;
    return error_from([&] { (void)load_scene(folder.write("gas.toml", toml)); });
}

TEST(SceneFile, ErrorsNameTheFileTheLineTheCauseAndTheRemedy) {
    EXPECT_THAT(refusal_of("seed = 1\n\n[physics]\nrestitusion = 1\n"),
                testing::EndsWith(
                    "gas.toml:4: unknown key \"restitusion\"; did you mean \"restitution\"?"));
    EXPECT_THAT(refusal_of("[[fill]]\n[[fill]]\nradius = 0\n"),
                mentions("gas.toml:3: fill.1.radius must be above 0"));
    EXPECT_THAT(refusal_of("[[fill]]\nmass = 1\ndensity = 2\n"),
                mentions("gas.toml:2:", "keep one"));
    EXPECT_THAT(refusal_of("\n[[sphere]]\nradius = 1\n"),
                mentions("gas.toml:2: sphere.0.position is missing"));
    EXPECT_THAT(refusal_of("[import]\nfile = \"\"\n"),
                mentions("gas.toml:2: import.file must be a file name"));
    EXPECT_THAT(refusal_of("[fill]\ncount = 1\n"), mentions("gas.toml:1:", "[[fill]]"));
    EXPECT_THAT(refusal_of("[[box]]\n"), mentions("gas.toml:1:", "[box]"));
    EXPECT_THAT(refusal_of("[boxx]\n"), mentions("did you mean \"box\"?"));
    EXPECT_THAT(refusal_of("[box]\nsize = 1,5\n"), mentions("gas.toml:2:", "key = value"));
    EXPECT_THAT(refusal_of("time = 2024-01-01\n"), mentions("gas.toml:1: time must be a number"));
    EXPECT_THAT(refusal_of("[[fill]]\n\nradius = [2, 1]\n"), mentions("gas.toml:3:"));
    EXPECT_THAT(refusal_of("a_new_key = 1\nformat = 2\n"),
                mentions("gas.toml:2:", "saved by a newer carom"));
    EXPECT_THAT(refusal_of("[import]\nfile = \"gone.xyz\"\n"), mentions("gone.xyz", "cannot open"));
}

TEST(SceneFile, SpheresThatNoFileHoldsAreNotDroppedInSaving) {
    const Folder folder;
    const Scene scene{.imported = Import{.particles = std::make_shared<std::vector<Particle>>()}};
    EXPECT_THAT(error_from([&] { save_scene(scene, folder / "a.toml"); }),
                mentions("a.toml", "names no file", "save a state"));
}

TEST(SceneFile, DeepNestingIsRefusedWithoutACrash) {
    std::string dotted = "a";
    while (dotted.size() < 400'000) dotted += ".a";
    for (const std::string& text :
         {dotted + " = 1", "  [" + dotted + "]", "x = {" + dotted + " = 1}",
          "x = " + std::string(100'000, '[')}) {
        EXPECT_THAT(refusal_of(text), mentions("gas.toml:1:"));
    }
}

TEST(SceneFile, KeepsEveryKeyWhenSavedAndOpened) {
    Scene scene = scene_with(
        "seed=-9007199254740993 time=0.1 box.size=[1e-5,2e7,3] box.origin=[-1,0.3,1e22] "
        "box.periodic=[true,false,true] "
        "box.packing=0.1 physics.solver=exact physics.dimensions=2 physics.gravity=[0.1,-9.81,0] "
        "fill.0.count=7 "
        "fill.0.radius=[0.1,0.2] fill.0.density=2 fill.0.speed=4 fill.0.arrangement=fcc "
        "fill.0.region=[[-1,0,0],[3,4,5]] "
        "fill.1.mass=3 fill.1.temperature=0 sphere.position=[1,2,3] "
        "sphere.velocity=[-0.0,5e-324,1] sphere.spin=2 sphere.id=9 "
        "sphere.type=3 sphere.image=[1,-2,0] view.orientation=[0.5,0.5,0.5,-0.5] view.target=1 "
        "view.distance=7 view.up=z "
        "view.speed=0.25 view.paused=true view.rotation=matrix view.equalize=true "
        "view.projection=orthographic view.panels=false");
    scene = scene_with(
        "material.0.name=a material.a.restitution=0.5 material.a.restitution_falloff=1 "
        "material.a.friction=2 material.a.rolling_friction=3 "
        "material.a.color=#abc material.a.density=4 material.1.name=b pair.materials=[\"a\",\"b\"] "
        "pair.friction=0.1 box.material=b box.temperature=2 "
        "box.target_size=[1e-5,5,3] box.wall_speed=2 physics.step=0.1 physics.substeps=9 "
        "physics.rest_speed=1 physics.sleep=false physics.friction=0.2 "
        "fill.material=a sphere.material=b view.color=material",
        scene);
    scene.title = "Größe \"7\" \\ \t%s ##\nzwei";
    Folder folder;
    save_scene(scene, folder / "a.toml");
    const Scene opened = load_scene(folder / "a.toml");
    for (const Section& section : sections()) {
        ASSERT_EQ(section.entries(opened), section.entries(scene));
        for (const Key& key : section.keys) {
            for (std::size_t i = 0; i < section.entries(scene); ++i) {
                EXPECT_EQ(key.get(opened, i).text(), key.get(scene, i).text()) << key.name;
            }
        }
    }
    EXPECT_THAT(folder.read("a.toml"), testing::StartsWith("format = 1\n"));
}

TEST(SceneFile, FindsItsImportFromItsOwnFolderAlsoWhenSavedElsewhere) {
    Folder folder;
    folder.write("data/two atoms.xyz", "2\n\nH 0 0 0\nH 0 0 3\n");
    const Scene scene =
        load_scene(folder.write("scenes/a.toml", "[import]\nfile = \"../data/two atoms.xyz\"\n"));
    save_scene(scene, folder / "b.toml");
    EXPECT_THAT(folder.read("b.toml"), mentions("file = \"data/two atoms.xyz\""));
    EXPECT_TRUE(same_bits(state_after(load_scene(folder / "b.toml"), 0), state_after(scene, 0)));
}

TEST(SceneFile, IsNeverSavedInAFormThatWouldNotOpen) {
    const Folder folder;
    save_scene(scene_with("title=café"), folder / "a.toml");
    EXPECT_THAT(error_from([&] { save_scene({.title = "th\xE9"}, folder / "a.toml"); }),
                mentions("title is not UTF-8"));
    EXPECT_EQ(load_scene(folder / "a.toml").title, "café");

    const Snapshot many = state_after(scene_with("fill.count=1001 box.size=20"), 0);
    save_state(many, folder / "th\xE9.toml");
    EXPECT_TRUE(same_bits(state_after(load_scene(folder / "th\xE9.toml"), 0), many));
}

TEST(SavedState, HoldsEveryValueExactlyInEachFormat) {
    Folder folder;
    for (int seed = 1; seed <= 25; ++seed) {
        const Scene scene = random_scene(seed, 50);
        const Snapshot state = state_after(scene, 5 * crossing_time(state_after(scene, 0)));
        for (const char* name : {"state.toml", "state.xyz"}) {
            save_state(state, folder / name);
            EXPECT_TRUE(same_bits(state_after(load_scene(folder / name), 0), state))
                << name << ' ' << seed;
        }
        EXPECT_EQ(load_scene(folder / "state.toml").physics.gravity, scene.physics.gravity);
    }
}

TEST(SavedState, IsInlineUpToAThousandSpheresAndBesideTheSceneBeyond) {
    const Folder folder;
    save_state(state_after(scene_with("fill.count=1000 box.size=20"), 1), folder / "few.toml");
    const Snapshot many =
        state_after(scene_with("fill.count=1001 box.size=20 box.periodic=true"), 1);
    save_state(many, folder / "many.toml");
    EXPECT_THAT(folder.names(), testing::ElementsAre("few.toml", "many.spheres.xyz", "many.toml"));
    EXPECT_TRUE(same_bits(state_after(load_scene(folder / "many.toml"), 0), many));
}

TEST(SavedState, OfAPileKeepsItsMaterialsAndItsPressedContacts) {
    const Folder folder;
    for (const std::string count : {"100", "1100"}) {
        const Snapshot pile =
            state_after(scene_with("physics.gravity=[0,-9,0] box.size=[14,9,14] material.name=clay "
                                   "material.restitution=0.1 material.friction=0.5 "
                                   "fill.0.count=5 fill.1.material=clay fill.1.count=" +
                                   count),
                        2);
        ASSERT_GT(overlap_by_all_pairs(pile), 1e-5);
        save_state(pile, folder / "pile.toml");
        const Snapshot opened = state_after(load_scene(folder / "pile.toml"), 0);
        EXPECT_TRUE(same_bits(opened, pile));
        EXPECT_EQ(opened.materials.at(0).restitution, 0.1);
    }
}

TEST(Presets, LoadByNameAndSuggestOneForASlip) {
    EXPECT_EQ(load_scene("million").fills.at(0).count, 1'000'000);
    EXPECT_EQ(state_after(load_scene("discs"), 1).spheres.size(), 800);
    EXPECT_THAT(error_from([] { (void)load_scene("disks"); }), mentions("did you mean \"discs\"?"));
}

}  // namespace
}  // namespace carom::test
