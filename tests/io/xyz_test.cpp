#include "io/particle_text.hpp"
#include "model/groups.hpp"

namespace carom::test {
namespace {

using testing::Contains;

class Xyz : public testing::Test {
protected:
    LoadedScene open(const std::string& content, LoadOptions options = {}) {
        // Most of these files leave out the radius, to be brief.
        options.may_guess_radius = true;
        LoadedScene loaded = load(folder_.write("a.xyz", content), options);
        loaded.scene.imported->radius_is_guessed = false;
        return loaded;
    }
    std::vector<Particle> spheres(const std::string& content, const LoadOptions& options = {}) {
        const Scene scene = open(content, options).scene;
        return {imported_particles(scene).begin(), imported_particles(scene).end()};
    }
    std::string refusal_of(const std::string& content, const LoadOptions& options = {}) {
        return error_from([&] { open(content, options); });
    }

    Folder folder_;
};

const std::string cube_lattice = R"(Lattice="10 0 0 0 10 0 0 0 10")";

TEST_F(Xyz, ReadsOtherProgramsNamesForTheColumnsInAnyOrder) {
    const Particle sphere = spheres(
                                "1\nProperties=id:I:1:note:S:1:momenta:R:3:masses:R:1:pos:R:3:"
                                "diameter:R:1:vrot:R:3:species:S:1\n"
                                "42 big 2 4 6 2.0 +1 -2e0 3D1 0.5 7 8 9 5\n")
                                .at(0);
    EXPECT_EQ(sphere.position, (Vec3{1, -2, 30}));
    EXPECT_EQ(sphere.velocity, (Vec3{1, 2, 3}));
    EXPECT_EQ(sphere.spin, (Vec3{7, 8, 9}));
    EXPECT_EQ(sphere.radius, 0.25);
    EXPECT_EQ(sphere.mass, 2);
    EXPECT_EQ(sphere.id, 42);
    EXPECT_EQ(sphere.type, 5);
}

TEST_F(Xyz, GivesTheSameResultHoweverItWasSaved) {
    const std::string clean = "2\n" + cube_lattice +
                              " Flag pbc=\"T F T\" Properties=species:S:1:pos:R:3:vel:R:3 "
                              "Time=2.5\nO 1 2 3 0 0 1\nH 4 2 7 1 0 0\n";
    const Snapshot expected = state_after(open(clean).scene, 0);
    EXPECT_EQ(expected.time, 2.5);
    EXPECT_EQ(expected.box.periodic, (glm::bvec3{true, false, true}));
    for (const std::string& variant :
         {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean,
          utf16(clean, true), utf16(clean, false), replaced(clean, " ", " \t "),
          "\n# made by hand\n  " + clean + "\n \n", clean.substr(0, clean.size() - 1),
          replaced(clean, "\nH", " # oxygen\n\nH"), replaced(clean, "=", " = "),
          replaced(clean, "Lattice", "LATTICE"),
          replaced(clean, "\"T F T\"", "[True, False, True]")}) {
        EXPECT_TRUE(same_bits(state_after(open(variant).scene, 0), expected)) << variant;
    }
    folder_.write("b.xyz", clean);
    ASSERT_EQ(Process({"gzip", "b.xyz"}, folder_.path()).wait().status, 0);
    const std::string zipped = folder_.read("b.xyz.gz");
    EXPECT_TRUE(same_bits(state_after(open(zipped + zipped).scene, 0), expected));
    EXPECT_THAT(refusal_of(zipped.substr(0, zipped.size() - 12)), mentions("cut short"));
}

TEST_F(Xyz, ChoosesAFrameFromEitherEnd) {
    const std::string frames = "1\n\nX 1 0 0\n0\nempty\n2\n\nX 3 0 0\nX 5 0 0\n";
    EXPECT_EQ(spheres(frames).size(), 2);
    EXPECT_EQ(spheres(frames, {.frame = -2}).size(), 0);
    EXPECT_EQ(spheres(frames, {.default_frame = 0}).at(0).position.x, 1);
    EXPECT_THAT(refusal_of(frames, {.frame = 3}), mentions("no frame 3", "from -3 to 2"));
}

TEST_F(Xyz, DropsALastFrameThatWasCutShort) {
    const std::string whole = "2\n\nX 1 0 0\nX 2 0 0\n";
    for (const char* rest : {"2", "2\n\nX 3 0 0\n", "2\n\nX 3 0 0\nX 4 0"}) {
        EXPECT_THAT(open(whole + rest).notes, Contains(mentions("declares 2 spheres", "dropped")));
        EXPECT_EQ(spheres(whole + rest).at(1).position.x, 2);
    }
    EXPECT_THAT(refusal_of("40000000\n\nX 1 0 0\n"),
                mentions("declares 40,000,000 spheres but holds 1"));
}

TEST_F(Xyz, RefusesWhatItCannotReadByFileAndLine) {
    EXPECT_THAT(refusal_of(""), mentions("a.xyz:1:", "empty"));
    EXPECT_THAT(refusal_of("Dear all,\n"), mentions("a.xyz:1:", "starts no XYZ file"));
    EXPECT_THAT(refusal_of("3\n\nX 1 2 3\n1\n\nX 1 2 3\n"),
                mentions("a.xyz:4:", "declares 3 spheres but holds 1"));
    EXPECT_THAT(refusal_of("1\n\n0.5 1 2 3\n"), mentions("a.xyz:3:", "expected a species"));
    EXPECT_THAT(refusal_of("99999999999\n\n"), mentions("a.xyz:1:", "over the limit"));
    EXPECT_THAT(refusal_of("1\n\nX 1 nan 3\n"), mentions("a.xyz:3: column 3 is \"nan\""));
    EXPECT_THAT(refusal_of("1\n\nX 1,5 2 3\n"), mentions("a.xyz:3:", "without commas"));
    EXPECT_THAT(refusal_of("1\n\nX 1 2\n"), mentions("a.xyz:3: expected 4 values"));
    EXPECT_THAT(refusal_of("1\n\nX 1 2 3\nX 4 5 6\n"),
                mentions("a.xyz:4:", "count of the frame before"));
    EXPECT_THAT(refusal_of("1\nProperties=pos:R:3:radius:R:1\n1 2 3 -1\n"),
                mentions("a.xyz:3:", "radius above 0"));
    EXPECT_THAT(refusal_of("1\nProperties=pos:R:3\n1 2 3 4\n"),
                mentions("a.xyz:3: expected 3 values"));
    EXPECT_THAT(refusal_of("1\nProperties=pos:R\n1 2 3\n"), mentions("a.xyz:2:", "malformed"));
    EXPECT_THAT(refusal_of("1\nLattice=\"1 2 3\"\nX 1 2 3\n"),
                mentions("a.xyz:2: Lattice must be nine numbers"));
    EXPECT_THAT(refusal_of("1\nLattice=\"9 0 0 1 9 0 0 0 9\"\nX 1 2 3\n"),
                mentions("tilted", "box.size"));
    EXPECT_THAT(refusal_of(std::string(3'000'000, '7')),
                mentions("a.xyz:1:", "million characters"));
    EXPECT_THAT(refusal_of("\x1b[2J\n"), testing::Not(mentions("\x1b")));
    EXPECT_THAT(error_from([&] { (void)load(folder_.path()); }), mentions("folder"));
}

TEST_F(Xyz, WithoutABoxGetsWallsADiameterClearAndSaysWhatItAssumed) {
    const LoadedScene loaded = open("3\n10 10 10\n0 0 0 0\n0 0 2 0\n0 7 2 0\n");
    EXPECT_EQ(loaded.scene.box.origin, Vec3{-3});
    EXPECT_EQ(loaded.scene.box.size, (Vec3{13, 8, 6}));
    EXPECT_FALSE(any(loaded.scene.box.periodic));
    EXPECT_THAT(loaded.notes, testing::UnorderedElementsAre(
                                  mentions("no radii, so all are 1,"), mentions("no box"),
                                  mentions("no velocities"), mentions("no masses"),
                                  mentions("at packing"), mentions("weightless")));
    EXPECT_EQ(spheres("1\n\nX 0 0 0\n").at(0).radius, 0.5);
}

TEST_F(Xyz, TakesNoFreeCommentForABox) {
    for (const std::string comment : {"lattice = fcc, a = 4.05", "origin=Avogadro pbc=no"})
        EXPECT_THAT(open("1\n" + comment + "\nAl 1 2 3\n").notes, Contains(mentions("no box")));
    EXPECT_THAT(refusal_of("1\nLattice=fcc Properties=pos:R:3\n1 2 3\n"), mentions("nine numbers"));
    EXPECT_THAT(refusal_of("1\nLattice=9 0 0 0 9 0 0 0 9\nX 1 2 3\n"), mentions("nine numbers"));
}

TEST_F(Xyz, ThatIsFlatButDoesNotSaySoGetsANote) {
    const std::string four = "X 0 0 0\nX 2 0 0\nX 0 2 0\nX 2 2 0\n";
    const auto advice = testing::Contains(mentions("physics.dimensions=2"));
    EXPECT_THAT(open("5\n\nX 4 0 0\n" + four).notes, advice);
    EXPECT_THAT(open("5\n\nX 4 0 1\n" + four).notes, testing::Not(advice));
    EXPECT_THAT(open("5\nDimensions=2 Properties=species:S:1:pos:R:3\nX 4 0 0\n" + four).notes,
                testing::Not(advice));
}

TEST_F(Xyz, WithALatticeIsPeriodicAndCentredIfItMissesItsSpheres) {
    const Scene scene = open("2\n" + cube_lattice + "\nX -4 0 1\nX 4 0 1\n").scene;
    EXPECT_TRUE(all(scene.box.periodic));
    EXPECT_EQ(scene.box.origin, (Vec3{-5, 0, 0}));
    EXPECT_EQ(imported_particles(scene)[0].radius, 1) << "the nearest neighbour is across the side";

    const Snapshot wrapped =
        state_after(open("2\n" + cube_lattice + "\nX -4 5 5\nX 11 5 5\n").scene, 0);
    EXPECT_EQ(wrapped.spheres[0].position.x, 6);
    EXPECT_EQ(wrapped.spheres[1].position.x, 1);
}

TEST_F(Xyz, MovesWallsOutToHoldItsCentres) {
    const LoadedScene loaded =
        open("1\n" + cube_lattice + " Origin=\"0 0 0\" pbc=\"F F F\"\nX 5 12 5\n");
    EXPECT_EQ(loaded.scene.box.size, (Vec3{10, 12.5, 10}));
    EXPECT_THAT(loaded.notes, Contains(mentions("along y", "moved out")));
}

TEST_F(Xyz, GivesWayToTheScenesOwnKeys) {
    const Simulation simulation(
        open("2\n" + cube_lattice + " Time=4\nX 1 1 1\nX 5 5 5\n",
             {{"box.periodic=false", "time=1", "import.radius=0.4", "import.radius_scale=0.5",
               "import.mass=3", "import.temperature=2"}})
            .scene);
    const Snapshot start = simulation.snapshot();
    EXPECT_EQ(start.box.size, Vec3{10});
    EXPECT_FALSE(any(start.box.periodic));
    EXPECT_EQ(start.time, 1);
    EXPECT_EQ(start.spheres[0].radius, 0.2);
    EXPECT_EQ(start.spheres[0].mass, 3);
    EXPECT_NEAR(defined(simulation.measure().temperature), 2, 1e-14);
}

TEST_F(Xyz, TakesMaterialsAndTheirDensitiesByTypeOrSpecies) {
    const std::vector<Particle> read =
        spheres("3\nProperties=species:S:1:type:I:1:pos:R:3\nFe 7 0 0 0\nC 2 1 0 0\nO 3 2 0 0\n",
                {{"material.0.name=steel", "material.steel.density=6", "material.1.name=soot",
                  "import.materials={2=\"soot\"}", "import.materials.Fe=steel"}});
    EXPECT_EQ(read.at(0).material, 1);
    EXPECT_NEAR(read.at(0).mass, std::numbers::pi, 1e-14);
    EXPECT_EQ(read.at(1).material, 2);
    EXPECT_EQ(read.at(2).material, 0);
    EXPECT_THAT(refusal_of("1\n\nX 0 0 0\n", {{"import.materials.X=wood"}}),
                mentions("unknown material"));
}

TEST_F(Xyz, ThatCannotFitNamesARadiusScaleThatDoes) {
    const std::string file =
        "2\nLattice=\"2 0 0 0 2 0 0 0 2\" pbc=\"F F F\" Properties=pos:R:3:radius:R:1\n1 1 1 "
        "0.8\n1 1 1.1 0.8\n";
    EXPECT_THAT(error_from([&] { Simulation{open(file).scene}; }),
                mentions("packing 0.536", "import.radius_scale = 0.72"));
    EXPECT_LT(
        overlap_by_all_pairs(state_after(open(file, {{"import.radius_scale=0.72"}}).scene, 0)),
        1e-9);
}

TEST_F(Xyz, SurvivesRandomDamageWithAResultOrAnError) {
    const std::string clean =
        "2\n" + cube_lattice +
        " Properties=species:S:1:pos:R:3:id:I:1 pbc=\"T F T\"\nO 1 2 3 1\nH 4 2 7 2\n";
    const std::string spare = "\"'[]{}=:#\\ \n\r\t-+.eD019\xFF";
    Random random(1, Random::places);
    const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.uniform(0, static_cast<double>(count)));
    };
    int refused = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string damaged = clean;
        for (std::size_t hit = pick(3) + 1; hit > 0; --hit)
            damaged.replace(pick(damaged.size()), pick(3), pick(2), spare[pick(spare.size())]);
        refused += refusal_of(damaged).find("a.xyz") != std::string::npos ? 1 : 0;
    }
    EXPECT_THAT(refused, testing::AllOf(testing::Gt(500), testing::Lt(2900)));
}

}  // namespace
}  // namespace carom::test
