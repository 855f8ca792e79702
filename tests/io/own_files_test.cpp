// What carom writes must continue as the run that wrote it.

#include "carom/io.hpp"
#include "io/particle_text.hpp"
#include "io/scene_writer.hpp"
#include "model/groups.hpp"
#include "model/rules.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::Not;

constexpr std::array every_format{"a.xyz", "a.dump", "a.csv", "a.tsv.gz", "a.data"};

const std::string sandbox =
    "time=2 box.size=[8,9,10] box.origin=[-1,0.5,3] box.periodic=[true,false,false] "
    "box.temperature=2 physics.gravity=[0,-9.81,0] physics.restitution=0.9 physics.friction=0.25 "
    "physics.tangential_restitution=0.5 physics.sleep=false material.0.name=oak "
    "material.oak.restitution=0.8 material.1.name=tin "
    "material.tin.color=#abc pair.materials=[\"tin\",\"oak\"] pair.friction=0.5 box.material=oak "
    "obstacle.shape=sphere obstacle.center=[3,3,8] obstacle.radius=1 sensor.name=top "
    "sensor.region=[[-1,6,3],[7,9,13]] fill.0.count=6 fill.1.count=5 fill.1.material=tin";

class OwnFiles : public ParticleText {
protected:
    /// Every key but those of the spheres, as a scene file has them.
    static std::string laws_of(const Snapshot& state) {
        return scene_text(Rules::of(state).in(Scene{.time = state.time}), "a.toml");
    }

    void expect_to_continue(const Snapshot& state, const std::string& name) {
        SCOPED_TRACE(name);
        EXPECT_THAT(save({state}, name), IsEmpty());
        const LoadedScene loaded = load(folder_ / name);
        EXPECT_THAT(loaded.notes, IsEmpty());
        const Snapshot again = state_after(loaded.scene, 0);
        EXPECT_EQ(laws_of(again), laws_of(state));
        ASSERT_EQ(again.spheres.size(), state.spheres.size());
        const auto values = [](const Particle& s) {
            return std::tuple(s.position, s.velocity, s.spin, s.image, s.material);
        };
        for (std::size_t i = 0; i < state.spheres.size(); ++i)
            EXPECT_EQ(values(again.spheres[i]), values(state.spheres[i]));
    }
};

TEST_F(OwnFiles, ContinueWithTheirBoundariesLawsMaterialsAndFixtures) {
    for (const std::string& settings :
         {sandbox, std::string("fill.count=20 box.periodic=true"),
          std::string("fill.count=20 physics.dimensions=2 box.origin=[0,0,4] "
                      "box.periodic=[false,true,false]")}) {
        Snapshot state = state_after(scene_with(settings), 0);
        state.spheres[0].image = glm::ivec3(state.box.periodic) * -3;
        for (const char* name : every_format) expect_to_continue(state, name);
    }
}

TEST_F(OwnFiles, KeepAnyNameAsItWasTyped) {
    Snapshot state = state_after(scene_with("fill.count=2"), 0);
    state.materials = {{.name = "Stahl \"grün\", 1.0]/'a'&b=%41 #\\"}, {.name = "\\"}};
    state.spheres[1].material = 2;
    for (const char* name : every_format) expect_to_continue(state, name);
}

TEST_F(OwnFiles, StayAsTheyWereThroughAChainOfConversions) {
    const Snapshot state = state_after(scene_with(sandbox), 0);
    Snapshot frame = state;
    for (const char* name : every_format) {
        save({frame}, name);
        frame = open_trajectory(folder_ / name)->snapshot(0);
    }
    EXPECT_EQ(laws_of(frame), laws_of(state));
}

TEST_F(OwnFiles, HoldTheBoxOfEachFrameOfAPiston) {
    const Scene scene = scene_with("fill.count=5 box.target_size=[6,10,10] box.wall_speed=1");
    for (const char* name : {"a.xyz", "a.dump", "a.csv"}) {
        save({state_after(scene, 0), state_after(scene, 1)}, name);
        EXPECT_NEAR(state_after(load_scene(folder_ / name), 1).box.size.x, 8, 1e-12) << name;
    }
}

TEST_F(OwnFiles, GiveWayToTheScenesKeysOneByOne) {
    save({state_after(scene_with(sandbox), 0)}, "a.dump");
    const Scene scene =
        load_scene(folder_.write("b.toml",
                                 "[physics]\nfriction = 0\n[[material]]\nname = \"tin\"\n"
                                 "friction = 3\n[import]\nfile = \"a.dump\"\n"));
    EXPECT_EQ(std::tuple(scene.physics.friction, scene.physics.gravity.y), std::tuple(0, -9.81));
    const Material& tin = scene.materials.at(imported_particles(scene).back().material - 1);
    EXPECT_EQ(std::tuple(tin.name, tin.friction, tin.color), std::tuple("tin", 3, "#abc"));

    const Scene bare = load(folder_ / "a.dump", {{"import.laws=false"}}).scene;
    EXPECT_EQ(std::tuple(bare.physics.gravity.y, bare.obstacles.size()), std::tuple(0, 0));
    EXPECT_TRUE(bare.box.periodic.x);
}

TEST_F(OwnFiles, DoNotBringBackWhatWasTakenOutOfASavedScene) {
    save({state_after(scene_with(sandbox), 0)}, "a.xyz");
    Trajectory& trajectory = open(folder_.read("a.xyz"));
    for (Scene scene :
         {load_scene(folder_ / "a.xyz"), trajectory.scene_around(trajectory.snapshot(0)).scene}) {
        scene.obstacles.clear();
        scene.box.temperature.reset();
        save_scene(scene, folder_ / "b.toml");
        const Scene opened = load_scene(folder_ / "b.toml");
        EXPECT_TRUE(opened.obstacles.empty() && !opened.box.temperature);
        EXPECT_EQ(std::tuple(opened.physics.gravity.y, opened.materials.size()),
                  std::tuple(-9.81, 2));
    }
}

TEST_F(OwnFiles, SayWhatTheyHaveNoRoomForOnWritingAndOnContinuing) {
    Snapshot state = state_after(scene_with(sandbox), 0);
    state.obstacles.resize(100, state.obstacles.front());
    for (const char* name : {"a.xyz", "a.dump", "a.csv"}) {
        EXPECT_THAT(save({state}, name), Contains(mentions(name, "no room for the obstacles")));
        const LoadedScene loaded = load(folder_ / name);
        EXPECT_THAT(loaded.notes, Contains(mentions("had obstacles", ".toml")));
        EXPECT_EQ(loaded.scene.materials.size(), 2);
    }
    for (const std::string& line : split(folder_.read("a.xyz") + folder_.read("a.dump"), '\n'))
        EXPECT_LT(line.size(), 1023) << "LAMMPS reads no more of a line";
    expect_to_continue(state, "a.data");
}

TEST_F(OwnFiles, ClaimNoLawsForAFrameThatWasOnlyConverted) {
    const auto caution = Contains(mentions("weightless"));
    const std::string foreign = "x,y,z,r\n1,2,3,0.5\n";
    for (const char* name : every_format) {
        save({shown(foreign)}, name);
        EXPECT_THAT(load(folder_ / name).notes, caution) << name;
        save({shown(foreign, {"physics.restitution=1"})}, name);
        EXPECT_THAT(load(folder_ / name).notes, Not(caution)) << name;
    }
}

TEST_F(OwnFiles, OfALaterReleaseAreShownButNotRunUnderOtherLaws) {
    save({state_after(scene_with(sandbox), 0)}, "a.xyz");
    for (const char* key : {"physics.magnetism", "import.frame"}) {
        const std::string text = replaced(folder_.read("a.xyz"), "physics.friction", key);
        EXPECT_EQ(shown(text).physics.restitution, 0.9);
        EXPECT_THAT(error_from([&] { (void)open(text).scene(0); }),
                    mentions("laws cannot be read", "import.laws=false"));
        EXPECT_EQ(open(text, {"import.laws=false"}).scene(0).scene.physics.restitution, 1);
    }
}

TEST_F(OwnFiles, InATableOutlastAnotherLetterCaseButAreNotLostToATidiedName) {
    save({state_after(scene_with("fill.count=2 physics.friction=0.5"), 0)}, "a.csv");
    const std::string text = folder_.read("a.csv");
    const Snapshot read =
        shown(replaced(replaced(text, "carom:physics", "Carom:Physics"), "box_size_", "Box Size "));
    EXPECT_EQ(std::tuple(read.physics.friction, read.box.size), std::tuple(0.5, Vec3(10)));
    EXPECT_THAT(
        error_from([&] { (void)open(replaced(replaced(text, ":", "."), "=", ".")).scene(0); }),
        mentions("laws cannot be read"));
}

// By OVITO's source, the first of these properties is the type, and the others are dropped.
TEST_F(OwnFiles, ShowTheirTypesToOvito) {
    for (const std::string species : {"X", "C"}) {
        save({shown(replaced("species,type,x,y,z,r\n?,1,0,0,0,1\n?,2,4,0,0,1\n", "?", species))},
             "a.xyz");
        const std::vector<std::string> lines = split(folder_.read("a.xyz"), '\n');
        EXPECT_THAT(lines.at(1), mentions("Properties=atom_types:I:1:pos:R:3", "species:S:1"));
        EXPECT_THAT(lines.at(2), testing::StartsWith("1 "));
        EXPECT_THAT(lines.at(3),
                    testing::AllOf(testing::StartsWith("2 "), testing::EndsWith(species)));
        const Snapshot read = shown(folder_.read("a.xyz"));
        EXPECT_EQ(read.spheres.at(1).type, 2);
        EXPECT_THAT(column_of(read, "atom_types"), IsEmpty());
    }
    save({shown("species,x,y,z,r\nC,0,0,0,1\nO,4,0,0,1\n")}, "a.xyz");
    EXPECT_THAT(folder_.read("a.xyz"), mentions("Properties=species:S:1:pos:R:3"));
}

}  // namespace
}  // namespace carom::test
