// What an import makes of the things that a file leaves out.

#include <fmt/format.h>

#include "carom/io.hpp"
#include "io/particle_text.hpp"
#include "io/radius_needed.hpp"
#include "io/state_writer.hpp"
#include "model/groups.hpp"

namespace carom::test {
namespace {

using testing::Contains;

class Importing : public ParticleText {
protected:
    /// Two atoms, of types 1 and 2, in a periodic cube of side 10.
    static std::string atoms_at(int step, double distance = 2) {
        return fmt::format(
            "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n"
            "0 10\nITEM: ATOMS id type x y z vx vy vz\n1 1 1 5 5 1 0 0\n2 2 {} 5 5 0 0 0\n",
            step, 1 + distance);
    }

    LoadedScene simulated(const std::string& content, const Words& settings = {}) {
        return load(folder_.write("a", content), {.settings = settings, .may_guess_radius = true});
    }

    /// Writes every frame, or the last where only one fits, and returns the writer's notes.
    Notes write_as(const std::string& name, Trajectory& trajectory) {
        StateWriter writer(folder_ / name);
        const std::size_t last = trajectory.find(-1);
        for (std::size_t frame = StateWriter::takes_frames(name) ? 0 : last; frame <= last;
             ++frame) {
            const Snapshot snapshot = trajectory.snapshot(frame);
            writer.write(snapshot, trajectory.scene_around(snapshot).scene);
        }
        writer.commit();
        return writer.take_notes();
    }
};

TEST_F(Importing, StepsSaysThatTheyAreNoTimesUntilATimestepIsGiven) {
    const std::string steps = atoms_at(4000);
    EXPECT_EQ(shown(steps).time, 4000);
    EXPECT_THAT(notes(), Contains(mentions("clock counts steps", "import.timestep")));
    EXPECT_EQ(simulated(steps).scene.time, 0);
    EXPECT_THAT(simulated(steps).notes, Contains(mentions("starts at 0", "import.timestep")));

    const Words timestep{"import.timestep=0.25"};
    EXPECT_EQ(shown(steps, timestep).time, 1000);
    EXPECT_THAT(notes(), testing::Not(Contains(mentions("clock"))));
    EXPECT_EQ(simulated(steps, timestep).scene.time, 1000);
    EXPECT_EQ(simulated("1\n\nX 0 0 0\n1\n\nX 1 0 0\n", timestep).scene.time, 0.25);
    EXPECT_EQ(shown("ITEM: TIME\n7\n" + steps, timestep).time, 7);
    EXPECT_THAT(notes(), Contains(mentions("import.timestep is not used")));
}

TEST_F(Importing, StepsWritesThemAsStepsAndNeverAsTimes) {
    const std::string steps = atoms_at(1000) + atoms_at(4000);
    for (const char* name : {"b.dump", "b.xyz", "b.csv", "b.data", "b.toml"}) {
        write_as(name, open(steps));
        EXPECT_EQ(load_scene(folder_ / name).time, 0) << name;
    }
    EXPECT_THAT(folder_.read("b.data"), mentions("carom at step 4000"));
    for (const char* name : {"b.dump", "b.xyz", "b.csv"}) {
        EXPECT_EQ(load(folder_ / name, {{"import.timestep=0.5"}}).scene.time, 2000) << name;
        write_as(name, open(steps, {"import.timestep=0.25"}));
        const Snapshot last = open(folder_.read(name)).snapshot(0);
        EXPECT_EQ(std::tuple(last.time, last.step), std::tuple(250, 1000)) << name;
    }
}

TEST_F(Importing, StepsThatRepeatKeepsTheirFramesApartInATable) {
    EXPECT_THAT(write_as("b.csv", open(atoms_at(5) + atoms_at(5) + atoms_at(0))),
                Contains(mentions("rising")));
    EXPECT_EQ(open(folder_.read("b.csv")).find(-1), 2);
}

TEST_F(Importing, AMixtureGivesSizesAndMassesByTypeOrSpecies) {
    const LoadedScene loaded = simulated(
        atoms_at(0), {"import.radii={1=0.5}", "import.radii.2=1", "import.masses={1=1,2=3}"});
    EXPECT_THAT(loaded.notes, testing::Not(Contains(mentions("has no"))));
    // They meet at time 0.5, and part with (m1 - m2) / (m1 + m2) and 2 m1 / (m1 + m2).
    const Snapshot after = state_after(loaded.scene, 1.5);
    EXPECT_NEAR(after.spheres.at(0).position.x, 1.5 - 0.5, 1e-9);
    EXPECT_NEAR(after.spheres.at(1).position.x, 3 + 0.5, 1e-9);

    const Snapshot named =
        shown("species,x,y,z,r,m\nFe,0,0,0,1,2\nC,5,0,0,1,2\n",
              {"import.radii.Fe=.25", "import.masses.C=12", "import.masses.O=16"});
    EXPECT_EQ(std::tuple(named.spheres[0].radius, named.spheres[0].mass), std::tuple(0.25, 2));
    EXPECT_EQ(std::tuple(named.spheres[1].radius, named.spheres[1].mass), std::tuple(1, 12));
    EXPECT_THAT(notes(), Contains(mentions("import.masses names \"O\"")));
}

TEST_F(Importing, AMixtureLeavesOtherTypesToTheUsualRules) {
    const Snapshot frame = shown(atoms_at(0), {"import.radii.1=0.25", "import.masses.1=5"});
    EXPECT_EQ(std::tuple(frame.spheres[1].radius, frame.spheres[1].mass), std::tuple(1, 1));
    EXPECT_THAT(notes(), Contains(mentions("those not in import.radii are 1,")));
    EXPECT_EQ(shown(atoms_at(0), {"import.mass=2", "import.masses.1=5"}).spheres[0].mass, 5);
    EXPECT_THAT(refusal_of(atoms_at(0), {"import.radii.1=-1"}), mentions("must be above 0"));
    EXPECT_THAT(refusal_of(atoms_at(0), {"import.radii.1=big"}), mentions("must be a number"));
    EXPECT_THAT(refusal_of(atoms_at(0), {"import.masses=2"}), mentions("table of numbers"));
}

TEST_F(Importing, ABareFileWithoutRadiiIsShownButAsksForOneToBeSimulated) {
    // 2 × 4π/3 × r³ / 1000 is 8.378e-6 for r = 0.1, and 8.378e-3 for r = 1.
    Trajectory& trajectory = open(atoms_at(0, 0.2) + atoms_at(1, 2));
    EXPECT_NEAR(trajectory.snapshot(trajectory.find(-1)).spheres.at(0).radius, 0.1, 1e-15);
    try {
        (void)trajectory.scene(1);
        FAIL() << "it rests on a guess";
    } catch (const RadiusNeeded& need) {
        EXPECT_THAT(need.what(),
                    mentions("import.radius", "1 (packing 0.00838)", "(packing 8.38e-06)"));
        ASSERT_EQ(need.suggestions().size(), 2);
        EXPECT_EQ(need.suggestions()[0].radius, 1);
        EXPECT_EQ(need.suggestions()[1].radius, 0.1);
    }
    EXPECT_THROW(trajectory.set_radius(0), Error);
    trajectory.set_radius(0.75);
    EXPECT_EQ(state_after(trajectory.scene(1).scene, 0).spheres.at(0).radius, 0.75);
    EXPECT_THROW((void)load(folder_ / "a", {{"import.radii.1=0.5"}}), RadiusNeeded);
    EXPECT_NO_THROW((void)load(folder_ / "a", {{"import.radii={1=0.5,2=1}"}}));
}

TEST_F(Importing, CommandsGuessARadiusOnlyWhereNoResultRestsOnIt) {
    folder_.write("a", atoms_at(0));
    for (const char* command : {"run a --time 1", "export a job --time 1"}) {
        const Outcome outcome = run_carom(command, folder_);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, mentions("import.radius", "suggests 1 "));
    }
    for (const char* command : {"run a --time 1 --set import.radius=1", "info a", "convert a b.xyz",
                                "convert a b.csv --set import.temperature=1"})
        EXPECT_EQ(run_carom(command, folder_).status, 0) << command;
}

TEST_F(Importing, TheLibraryOpensAFileWithoutRadiiButSimulatesNoGuess) {
    Notes told;
    Scene scene = load_scene(folder_.write("a", atoms_at(0)), &told);
    EXPECT_THAT(told, Contains(mentions("no radii, so all are 1,")));
    EXPECT_THAT(error_from([&] { Simulation{scene}; }), mentions("import.radius", "guess"));
    scene.imported->radius_is_guessed = false;
    EXPECT_EQ(state_after(scene, 0).spheres.at(0).radius, 1);
}

TEST_F(Importing, ASceneFileKeepsItsGuessAndIsSavedWithIt) {
    Trajectory& trajectory = open(atoms_at(0, 0.2) + atoms_at(1, 2));
    const LoadedScene loaded = load(folder_.write("b.toml", "[import]\nfile = \"a\"\n"));
    EXPECT_THAT(loaded.notes,
                Contains(mentions("packing 8.38e-06", "results depend", "import.radius=1")));
    EXPECT_NEAR(state_after(loaded.scene, 0).spheres.at(0).radius, 0.1, 1e-15);
    for (const Scene& scene :
         {loaded.scene, trajectory.scene_around(trajectory.snapshot(0)).scene}) {
        save_scene(scene, folder_ / "c.toml");
        EXPECT_NEAR(defined(load_recipe(folder_ / "c.toml").scene.imported->radius), 0.1, 1e-15);
    }
}

TEST_F(Importing, SaysWhichNumberEachNamedTypeGets) {
    (void)shown("x,y,z,radius,type\n1,1,1,0.5,rubber\n3,1,1,0.5,1\n5,1,1,0.5,glass\n");
    EXPECT_THAT(notes(),
                Contains(mentions("only their numbers", R"("glass" is 3, "rubber" is 2)")));
    (void)shown("2\n\nAr 0 0 0\nX 3 0 0\n");
    EXPECT_THAT(notes(), testing::Not(Contains(mentions("only their numbers"))));
}

TEST_F(Importing, ABareFileNamesTheLawsItAssumesUnlessAnyIsGiven) {
    const auto caution = Contains(mentions("weightless", "physics.gravity", "physics.friction"));
    EXPECT_THAT(simulated(atoms_at(0)).notes, caution);
    EXPECT_THAT(simulated("ITEM: TIME\n7\n" + atoms_at(0)).notes, caution);
    for (const char* law :
         {"physics.gravity=[0,0,-1]", "physics.restitution=1", "physics.friction=0.5"})
        EXPECT_THAT(simulated(atoms_at(0), {law}).notes, testing::Not(caution));
    EXPECT_THAT(load(folder_.write("b.toml", "[import]\nfile = \"a\"\n")).notes,
                testing::Not(caution));
}

}  // namespace
}  // namespace carom::test
