#include "io/particle_text.hpp"
#include "model/groups.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

using Dump = ParticleText;
using DataFile = ParticleText;

const std::string upright = "pp ff pp\n1 11\n2 22\n3 33\n";

std::string dump(const std::string& columns, const std::string& rows,
                 const std::string& box = upright) {
    return "ITEM: TIMESTEP\n100\nITEM: NUMBER OF ATOMS\n" +
           std::to_string(std::ranges::count(rows, '\n')) + "\nITEM: BOX BOUNDS " + box +
           "ITEM: ATOMS " + columns + "\n" + rows;
}

TEST_F(Dump, IsOrderedByIdWithColumnsInAnyOrder) {
    const Snapshot frame = shown("ITEM: UNITS\nsi\nITEM: TIME\n2.5\n" +
                                 dump("diameter z c_pe[1] id y element x omegay vx type iz mass",
                                      "1 3 -7 9 2 Fe 1 4 5 2 -1 6\n3 6 -8 4 5 O 40 0 0 1 0 1\n"));
    EXPECT_EQ(frame.time, 2.5);
    EXPECT_EQ(frame.box.origin, (Vec3{1, 2, 3}));
    EXPECT_EQ(frame.box.size, (Vec3{10, 20, 30}));
    EXPECT_EQ(frame.box.periodic, (glm::bvec3{true, false, true}));
    EXPECT_EQ(frame.spheres.at(0).position, (Vec3{40, 5, 6})) << "outside the box, and unmoved";
    const Particle& last = frame.spheres.at(1);
    EXPECT_EQ(std::tuple(last.id, last.type, last.radius, last.mass), std::tuple(9, 2, 0.5, 6));
    EXPECT_EQ(std::tuple(last.position, last.velocity, last.spin, last.image),
              std::tuple(Vec3(1, 2, 3), Vec3(5, 0, 0), Vec3(0, 4, 0), glm::ivec3(0, 0, -1)));
    EXPECT_THAT(column_of(frame, "c_pe[1]"), ElementsAre(-8, -7));
    EXPECT_THAT(column_of(frame, "element"), ElementsAre(8, 26));
}

TEST_F(Dump, TakesTheFirstWholeKindOfPosition) {
    const auto sphere = [&](const std::string& columns, const std::string& row) {
        return shown(dump(columns, row + "\n")).spheres.at(0);
    };
    EXPECT_EQ(sphere("xs ys zs", "0.5 0.25 1").position, (Vec3{6, 7, 33}));
    EXPECT_EQ(sphere("xsu ysu zsu xs ys zs", "2 2 2 0 0 0").position, (Vec3{1, 2, 3}));
    EXPECT_EQ(sphere("xs ys zs xu yu zu x y", "0 0 0 7 8 9 5 5").position, (Vec3{7, 8, 9}));
    EXPECT_EQ(sphere("x yu zs", "4 5 0.5").position, (Vec3{4, 5, 18}));
    EXPECT_EQ(sphere("xu yu zu ix", "27 8 9 2").image.x, 0) << "it would count twice";
    EXPECT_EQ(shown(dump("x y", "4 5\n")).physics.dimensions, 2);
}

TEST_F(Dump, WithATiltedBoxIsShownButNotSimulated) {
    const Mat3 edges{10, 0, 0, -2, 10, 0, 3, -1, 10};
    for (const char* box : {"xy xz yz pp pp pp\n-1 14 -2\n1 12 3\n3 13 -1\n",
                            "abc origin pp pp pp\n10 0 0 1\n-2 10 0 2\n3 -1 10 3\n"}) {
        Trajectory& trajectory = open(dump("xs ys zs", "0.5 0.5 0.5\n", box));
        const Snapshot frame = trajectory.snapshot(0);
        EXPECT_EQ(frame.tilted_box, edges);
        EXPECT_EQ(frame.box.origin, (Vec3{1, 2, 3}));
        EXPECT_EQ(frame.spheres.at(0).position, (Vec3{6.5, 6.5, 8}));
        EXPECT_THAT(error_from([&] { (void)trajectory.scene(0); }), mentions("tilted", "box.size"));
    }
}

TEST_F(Dump, MayChangeItsCountAndColumnsAndBeEmpty) {
    Trajectory& trajectory =
        open(dump("x y z q", "1 2 3 4\n") + dump("x y z", "") + dump("z y x", "3 4 5\n6 7 8\n"),
             {"view.color=q", "import.radius=1"});
    EXPECT_EQ(trajectory.snapshot(0).time, 100);
    EXPECT_EQ(trajectory.find(-1), 2);
    EXPECT_TRUE(trajectory.snapshot(1).spheres.empty());
    EXPECT_EQ(imported_particles(trajectory.scene(2).scene)[1].position, (Vec3{8, 7, 6}));
}

TEST_F(Dump, GivesTheSameResultHoweverItWasSaved) {
    const std::string clean = dump("id x y z radius", "2 1.5 3 4 0.5\n1 5 6 7 0.25\n");
    const Snapshot expected = shown(clean);
    for (const std::string& variant :
         {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", " \n\n"), replaced(clean, " ", "\t"),
          replaced(clean, " ", "\u00A0"), "\xEF\xBB\xBF" + clean, utf16(clean, false),
          "# by hand\n" + clean, "A title\n" + clean, lowercase(clean),
          replaced(clean, "x y z", "X Y Z"), clean.substr(0, clean.size() - 1)}) {
        EXPECT_TRUE(same_bits(shown(variant), expected)) << variant;
    }
}

TEST_F(Dump, CutAnywhereInItsLastFrameLosesOnlyThat) {
    const std::string frame = dump("id x y z", "1 1 2 3\n2 4 5 -6\n");
    for (std::size_t kept = 1; kept + 1 < frame.size(); ++kept) {
        EXPECT_EQ(open(frame + frame.substr(0, kept)).find(-1), 0) << kept;
        EXPECT_THAT(notes(), Contains(mentions("dropped"))) << kept;
    }
}

TEST_F(Dump, IsRefusedByFileAndLine) {
    const std::string clean = dump("id x y z", "1 1 2 3\n2 4 5 6\n");
    const auto declaring = [&](const char* count) {
        return replaced(clean, "ATOMS\n2", std::string("ATOMS\n") + count);
    };
    EXPECT_THAT(refusal_of(declaring("40000000")), mentions("a:11:", "40,000,000", "holds 2"));
    EXPECT_THAT(refusal_of(declaring("3") + clean), mentions("a:12:", "3 spheres but holds 2"));
    EXPECT_THAT(refusal_of(declaring("1")), mentions("a:11:", "after the 1 sphere declared"));
    EXPECT_THAT(refusal_of(declaring("99999999999")), mentions("a:4:", "over the limit"));
    EXPECT_THAT(refusal_of(declaring("-1")), mentions("a:4:", "no number of atoms"));
    EXPECT_THAT(refusal_of(replaced(clean, "4 5", "4 -nan")), mentions("a:11: column 3"));
    EXPECT_THAT(refusal_of(replaced(clean, "2 22", "2 inf")), mentions("a:7:", "2 finite numbers"));
    EXPECT_THAT(refusal_of(replaced(clean, "x y z", "fx fy fz")), mentions("a:9:", "no column x"));
    EXPECT_THAT(refusal_of(replaced(clean, "OF ATOMS", "OF ENTRIES")), mentions("a:3:", "ENTRIES"));
    EXPECT_THAT(refusal_of(std::string("\xF6\xFF\xFF\0\0\0\0DUMP", 11)), mentions("binary"));
}

std::string data(const std::string& sections) {
    return "A title\n\n2 atoms\n2 atom types # a comment\n-1 9 xlo xhi\n0 20 ylo yhi\n0 30 zlo "
           "zhi\n\n" +
           sections;
}

const std::string masses = "Masses\n\n1 12 # C\n2 56 # Fe\n\n";

TEST_F(DataFile, OfSpheresGivesMassesByDensityAndWallsWithANote) {
    const Snapshot frame =
        shown(data("Velocities\n\n7 1 2 3 4 5 6\n3 0 0 0 0 0 0\n\nAtoms\n\n7 2 2 3 1 2 3 0 1 0\n3 "
                   "1 1 1 4 5 6 0 0 0\n"));
    const Particle& last = frame.spheres.at(1);
    EXPECT_EQ(std::tuple(last.id, last.type, last.radius, last.image.y), std::tuple(7, 2, 1, 1));
    EXPECT_EQ(std::tuple(last.position, last.velocity, last.spin),
              std::tuple(Vec3(1, 2, 3), Vec3(1, 2, 3), Vec3(4, 5, 6)));
    EXPECT_NEAR(last.mass, 4 * std::numbers::pi, 1e-14);
    EXPECT_EQ(frame.box.size, (Vec3{10, 20, 30}));
    EXPECT_FALSE(any(frame.box.periodic));
    EXPECT_THAT(notes(), ElementsAre(mentions("walls", "box.periodic")));
}

TEST_F(DataFile, OfAnotherCommonStyleIsReadWithOrWithoutItsName) {
    for (const auto& [style, rows] : {std::pair{"atomic", "1 1 4 5 6\n2 2 1 2 3\n"},
                                      {"charge", "1 1 0.5 4 5 6\n2 2 -1 1 2 3\n"},
                                      {"molecular", "1 7 1 4 5 6 0 0 0\n2 7 2 1 2 3 0 0 0\n"},
                                      {"full", "1 1 1 0.5 4 5 6\n2 1 2 0.5 1 2 3\n"}}) {
        for (const std::string& hint : {std::string(), std::string(" # ") + style}) {
            const Snapshot frame =
                shown(data(masses + "Atoms").append(hint).append("\n\n").append(rows));
            const Particle& last = frame.spheres.at(1);
            EXPECT_EQ(std::tuple(last.position, last.type, last.mass),
                      std::tuple(Vec3(1, 2, 3), 2, 56))
                << style;
            EXPECT_THAT(column_of(frame, "element"), ElementsAre(6, 26));
        }
    }
    EXPECT_THAT(column_of(shown(data("Atoms\n\n1 1 2 4 5 6\n2 2 1 1 2 3\n")), "q"),
                ElementsAre(2, 1));
    EXPECT_THAT(notes(), Contains(mentions("taken to be charge", "Atoms # molecular")));
}

TEST_F(DataFile, NumbersTypesAsItsLabelsSay) {
    const std::string labels = "Atom Type Labels\n\n1 C\n2 Fe\n\n";
    const std::string atoms = "Atoms # atomic\n\n1 Fe 4 5 6\n2 C 1 2 3\n";
    const Particle iron = shown(data(labels + masses + atoms)).spheres.at(0);
    EXPECT_EQ(std::tuple(iron.type, iron.mass), std::tuple(2, 56));
    const std::string by_label = "Masses\n\nFe 56\nC 12\n\n";
    const std::string by_number = "Atoms # atomic\n\n1 2 4 5 6\n2 1 1 2 3\n";
    EXPECT_EQ(shown(data(labels + by_label + by_number)).spheres.at(0).mass, 56);
    EXPECT_THAT(refusal_of(data(replaced(labels, "2 Fe", "0 Fe") + atoms)),
                mentions("a:12:", "a type and its label"));
}

TEST_F(DataFile, IsRefusedByFileAndLine) {
    const std::string atoms = "Atoms # atomic\n\n1 1 4 5 6\n2 2 1 2 3\n";
    EXPECT_THAT(refusal_of(data("Atoms\n\n1 1 4 5 6\n")),
                mentions("a:9:", "2 spheres but holds 1"));
    EXPECT_THAT(refusal_of(data(atoms + "3 1 0 0 0\n")), mentions("a:9:", "2 spheres but holds 3"));
    EXPECT_THAT(refusal_of(data(replaced(atoms, "2 3", "nan 3"))), mentions("a:12: column 4"));
    EXPECT_THAT(refusal_of(data(replaced(atoms, "atomic", "spin"))),
                mentions("a:9:", "style spin"));
    EXPECT_THAT(refusal_of(data(atoms + "Velocities\n\n1 0 0 0\n5 0 0 0\n")),
                mentions("a:16:", "not in Atoms"));
    EXPECT_THAT(refusal_of(replaced(data(atoms), "0 20", "0 nan")), mentions("a:6:", "ylo yhi"));
    EXPECT_THAT(refusal_of(replaced(data(atoms), "2 atoms", "1e12 atoms")),
                mentions("a:3:", "limit"));
}

TEST_F(DataFile, WhoseTitleOnlyHintsAtBoundariesGetsWallsAndANote) {
    const std::string saved = replaced(data("Atoms\n\n1 1 1 1 4 5 6\n2 1 1 1 1 2 "
                                            "3\n\nVelocities\n\n1 0 0 0 0 0 0\n2 0 0 0 0 0 0\n"),
                                       "A title", "Spheres from carom, boundary p f p");
    const std::string remedy = "box.periodic=[true,false,true]";
    EXPECT_FALSE(any(shown(saved).box.periodic));
    EXPECT_THAT(notes(), ElementsAre(mentions("walls", remedy)));
    EXPECT_EQ(shown(saved, {remedy}).box.periodic, (glm::bvec3{true, false, true}));
    EXPECT_THAT(notes(), testing::IsEmpty());
}

}  // namespace
}  // namespace carom::test
