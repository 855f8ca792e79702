// Files as other programs write them, with the values that those programs mean.

#include <fmt/format.h>

#include "io/particle_text.hpp"
#include "model/groups.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

class OtherPrograms : public ParticleText {
protected:
    LoadedScene simulated(const std::string& content, const Words& settings = {}) {
        return load(folder_.write("a", content), {settings});
    }

    template <class T>
    static std::vector<T> each(const Snapshot& frame, T Particle::*member) {
        std::vector<T> values(frame.spheres.size());
        std::ranges::transform(frame.spheres, values.begin(), member);
        return values;
    }
};

const std::string lattice = R"(Lattice="10 0 0 0 10 0 0 0 10" )";

std::string data_file(const std::string& sections) {
    return "A title\n\n3 atoms\n3 atom types\n0 10 xlo xhi\n0 10 ylo yhi\n0 10 zlo zhi\n\n" +
           sections;
}

TEST_F(OtherPrograms, AseGivesMomentaOverTheMassesOfItsElements) {
    const std::string text =
        "3\nProperties=species:S:1:pos:R:3:momenta:R:3\n"
        "Ar 5 0 0 39.948 0 0\nHe 9 0 0 -4.002602 0 0\nbead 0 0 0 6 0 0\n";
    const Snapshot own = shown(text);
    EXPECT_THAT(each(own, &Particle::velocity),
                ElementsAre(Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(6, 0, 0)));
    EXPECT_THAT(each(own, &Particle::mass), ElementsAre(39.948, 4.002602, 1));
    const Snapshot given = shown(text, {"import.masses={Ar=39.948,bead=3}"});
    EXPECT_THAT(each(given, &Particle::velocity),
                ElementsAre(Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(2, 0, 0)));
    EXPECT_EQ(shown(text, {"import.mass=2"}).spheres.at(2).velocity.x, 3);
}

TEST_F(OtherPrograms, AtomicNumbersOrSymbolsStandForSpecies) {
    for (const char* rest : {"Z:I:1:pos:R:3:fixed:L:1\n18 5 5 5 T\n2 9 9 9 F\n",
                             "pos:R:3:element:S:1\n5 5 5 Ar\n9 9 9 He\n"}) {
        const Snapshot frame =
            shown(std::string("2\nProperties=") + rest, {"import.radii={Ar=2,He=1}"});
        EXPECT_THAT(column_of(frame, "element"), ElementsAre(18, 2));
        EXPECT_THAT(each(frame, &Particle::type), ElementsAre(1, 2));
        EXPECT_THAT(each(frame, &Particle::radius), ElementsAre(2, 1));
    }
}

TEST_F(OtherPrograms, AnElementIsOneSpeciesInAnyLetterCase) {
    const Snapshot frame =
        shown("species,x,y,z\nFe,1,2,3\nFE,4,2,3\nCu,7,2,3\n", {"import.radii={fe=1,Cu=0.5}"});
    EXPECT_THAT(each(frame, &Particle::type), ElementsAre(1, 1, 2));
    EXPECT_THAT(each(frame, &Particle::radius), ElementsAre(1, 1, 0.5));
}

TEST_F(OtherPrograms, AForceFieldsLabelIsAnElementOnlyWhereTheMassAgrees) {
    const Snapshot frame =
        shown(data_file("Masses\n\n1 12.011 # CA\n2 1.008 # HO\n3 40.08 # Ca\n\nAtoms # full\n\n"
                        "1 1 1 0.0 2 2 2\n2 1 2 0.0 5 5 5\n3 1 3 0.0 8 8 8\n"),
              {"import.radii={CA=1,HO=0.5,Ca=2}"});
    EXPECT_THAT(column_of(frame, "element"), ElementsAre(0, 0, 20));
    EXPECT_THAT(each(frame, &Particle::radius), ElementsAre(1, 0.5, 2));
    const Snapshot dump =
        shown("ITEM: NUMBER OF ATOMS\n2\nITEM: ATOMS typelabel x y z\nOS 0 0 0\nOs 1 0 0\n");
    EXPECT_THAT(column_of(dump, "element"), ElementsAre(0, 76));
}

TEST_F(OtherPrograms, TypesByNameNeverShareANumberWithOthers) {
    Trajectory& trajectory = open(
        "t,type,x,y\n0,big,0,0\n0,1,1,0\n0,small,2,0\n0,3,3,0\n"
        "1,small,0,0\n1,new,1,0\n1,big,2,0\n2,big,0,0\n2,2,1,0\n");
    ASSERT_EQ(trajectory.find(-1), 2);
    EXPECT_THAT(each(trajectory.snapshot(1), &Particle::type), ElementsAre(4, 5, 2));
    EXPECT_THAT(each(trajectory.snapshot(0), &Particle::type), ElementsAre(2, 1, 4, 3));
    EXPECT_THAT(each(trajectory.snapshot(2), &Particle::type), ElementsAre(5, 2));
}

TEST_F(OtherPrograms, LammpsStatesItsStepInAComment) {
    Trajectory& trajectory =
        open("1\nAtoms. Timestep: 0\n1 1 1 1\n1\n Atoms. Timestep: 2500\n1 2 1 1\n",
             {"import.timestep=0.002"});
    EXPECT_EQ(trajectory.snapshot(trajectory.find(-1)).time, 5);
    EXPECT_EQ(shown("1\n Atoms. Timestep: 10 Time: 0.020000\n1 1 1 1\n").time, 0.02);
    EXPECT_EQ(
        shown("LAMMPS data file via write_data, version 22 Jul 2025, timestep = 40, units = lj\n\n"
              "1 atoms\n1 atom types\n\nAtoms # atomic\n\n1 1 0 0 0\n")
            .step,
        40);
}

TEST_F(OtherPrograms, ALatticeWithoutAnOriginIsCentredAlongEachAxisByItself) {
    const std::string start = "2\n" + lattice + "pbc=\"T T F\" Properties=pos:R:3:radius:R:1\n";
    const Box box = simulated(start + "-5.05 -2 -4 0.5\n5.03 3 4 0.5\n").scene.box;
    EXPECT_EQ(box.size, Vec3{10});
    EXPECT_TRUE(near(box.origin, {-5.01, -4.5, -5}, 1e-12));
    EXPECT_EQ(simulated(start + "-4 1 0.5 0.5\n4 3 2 0.5\n").scene.box.origin, (Vec3{-5, 0, 0}))
        << "a pile stays on its floor";
}

TEST_F(OtherPrograms, ABoundThatFollowsTheSpheresIsNoWall) {
    const auto dump = [](const char* sides, const char* bounds) {
        return fmt::format(
            "ITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp {}\n0 2\n0 2\n{}\n"
            "ITEM: ATOMS x y z radius\n1 1 0.5 0.5\n1 1 1.5 0.5\n",
            sides, bounds);
    };
    for (const auto& [text, low, high] : {std::tuple{dump("fs", "0 1.5005"), 0.0, 3.0},
                                          {dump("ss", "0.4995 1.5005"), -1, 3},
                                          {dump("fm", "0 20"), 0, 20},
                                          {dump("ff", "0 1.5005"), 0, 2}}) {
        const Snapshot start = state_after(simulated(text).scene, 0);
        EXPECT_EQ(std::tuple(start.box.origin.z, start.box.size.z), std::tuple(low, high - low));
        EXPECT_THAT(each(start, &Particle::position),
                    ElementsAre(Vec3(1, 1, 0.5), Vec3(1, 1, 1.5)));
    }
    EXPECT_EQ(shown(dump("fs", "0 1.5005")).box.size.z, 3) << "or converting would make it one";
}

TEST_F(OtherPrograms, APointOfLammpsHasAMassAndNeedsARadius) {
    const std::string text =
        data_file("Atoms\n\n1 1 1.0 1.0 2 2 2\n2 1 0.0 3.0 5 5 5\n3 1 2 1 8 8 8\n");
    EXPECT_THAT(error_from([&] { simulated(text); }), mentions("for 1 sphere", "import.radius"));
    const Snapshot start = state_after(simulated(text, {"import.radius=0.25"}).scene, 0);
    EXPECT_THAT(each(start, &Particle::radius), ElementsAre(0.5, 0.25, 1));
    EXPECT_NEAR(start.spheres[0].mass, std::numbers::pi / 6, 1e-15);
    EXPECT_EQ(start.spheres[1].mass, 3);
    EXPECT_EQ(
        shown("ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z radius\n0 0 0 0\n", {"import.radius=2"})
            .spheres.at(0)
            .radius,
        2);
}

TEST_F(OtherPrograms, ACrystalThatTouchesWithinRoundingIsToldAScaleNearOne) {
    std::string text =
        "108\nLattice=\"4.242641 0 0 0 4.242641 0 0 0 4.242641\" Properties=pos:R:3:radius:R:1\n";
    for (int site = 0; site < 216; ++site) {
        const glm::ivec3 place{site % 6, site / 6 % 6, site / 36};
        const Vec3 at = Vec3(place) / std::numbers::sqrt2;
        if ((place.x + place.y + place.z) % 2 == 0)
            text += fmt::format("{:.6f} {:.6f} {:.6f} 0.5\n", at.x, at.y, at.z);
    }
    const std::string refusal = error_from([&] { Simulation{simulated(text).scene}; });
    ASSERT_THAT(refusal, mentions("import.radius_scale = 0.99999"));
    const std::string scale = refusal.substr(refusal.rfind(' ') + 1);
    EXPECT_THAT(Simulation(simulated(text, {"import.radius_scale=" + scale}).scene).notes(),
                IsEmpty());
}

TEST_F(OtherPrograms, YadeNamesItsColumnsAndItsPeriodInComments) {
    const Snapshot frame = shown(
        "#format id_x_y_z_r_matId\n# a "
        "remark\n0\t0.1\t0.2\t0.3\t0.04\t0\n1\t0.5\t0.2\t0.3\t0.06\t1\n");
    const Particle& last = frame.spheres.at(1);
    EXPECT_EQ(std::tuple(last.id, last.position, last.radius, last.type),
              std::tuple(1, Vec3(0.5, 0.2, 0.3), 0.06, 1));
    EXPECT_THAT(column_of(shown("#format x_y_z_r_attrs\n1 2 3 0.5 7 8\n"), "column6"),
                ElementsAre(8));
    for (const char* row : {"1 1 0.3 0.04\n", "1 1 0.3 0.04 -1\n"}) {
        const Snapshot packing = shown(std::string("##PERIODIC:: 1 2 3\n") + row);
        EXPECT_EQ(std::tuple(packing.box.size, packing.box.origin, packing.spheres.at(0).radius),
                  std::tuple(Vec3(1, 2, 3), Vec3(0), 0.04));
        EXPECT_TRUE(all(packing.box.periodic));
    }
    EXPECT_EQ(shown("#format of old x_y_z\n1 2 3\n").spheres.at(0).position, (Vec3{1, 2, 3}));
    EXPECT_THAT(refusal_of("##PERIODIC:: 1 2\n1 1 1 0.1\n"), mentions("a:1:", "three sides"));
}

TEST_F(OtherPrograms, MercuryDpmHasALineAboveEachFrame) {
    const std::string frames =
        "0 0 0 0 0 1 1 1\n2 0.05 0 0 0 1 1 1\n0.2 0.3 0.4 1 0 0 0.05 0 0 0 0 0 3 0\n0.7 0.3 0.4 -1 "
        "0 0 0.06 0 0 0 0 0 0 1\n"
        "1 0.1 0 0 -1 1 2 1 \n0.3 0.3 0.4 1 0 0 0.05 0 0 0.3 0 0 3 0\n";
    Trajectory& trajectory = open(frames + "2 0.2 0 0 0 1 1 1\n0.3 0.3");
    ASSERT_EQ(trajectory.find(-1), 2);
    EXPECT_THAT(notes(), Contains(mentions("dropped")));
    EXPECT_THAT(each(trajectory.snapshot(1), &Particle::radius), ElementsAre(0.05, 0.06));
    const Snapshot last = trajectory.snapshot(2);
    EXPECT_EQ(std::tuple(last.time, last.box.origin, last.box.size),
              std::tuple(0.1, Vec3(0, 0, -1), Vec3(1, 2, 2)));
    EXPECT_EQ(std::tuple(last.spheres.at(0).velocity, last.spheres[0].spin),
              std::tuple(Vec3(1, 0, 0), Vec3(0, 0, 3)));
    const Snapshot discs = shown("1 0 0 0 1 1\n0.2 0.3 1 2 0.05 0 -3 0\n");
    EXPECT_EQ(std::tuple(discs.physics.dimensions, discs.spheres.at(0).spin.z), std::tuple(2, 3));
    EXPECT_THAT(refusal_of(replaced(frames, "2 0.05 0", "1 0.05 0")),
                mentions("a:4:", "MercuryDPM"));
}

TEST_F(OtherPrograms, TrackMateIsFollowedByTrackAndKeepsSpotsWithoutOne) {
    const std::string keys =
        "LABEL,ID,TRACK_ID,POSITION_X,POSITION_Y,POSITION_Z,POSITION_T,FRAME,RADIUS\n";
    const std::string names =
        "Label,Spot ID,Track ID,X,Y,Z,T,Frame,Radius\nLabel,Spot ID,Track ID,X,Y,Z,T,Frame,R\n"
        ",,,(micron),(micron),(micron),(sec),,(micron)\n";
    const std::string rows =
        "ID300,300,,50,50,5,0.25,1,1.5\nID100,100,0,10,12,3,0.0,0,1.5\nID101,101,1,30,22,4,0.0,0,1."
        "5\n"
        "ID205,205,1,30.5,22,4,0.25,1,1.5\nID206,206,0,10.5,12,3,0.25,1,1.5\nID301,301,,70,50,5,0."
        "25,1,1.5\n";
    const std::array texts{keys + names + rows, keys + replaced(rows, ",,", ",None,")};
    for (const std::string& text : texts) {
        Trajectory& trajectory = open(text);
        ASSERT_EQ(trajectory.find(-1), 1);
        EXPECT_THAT(each(trajectory.snapshot(0), &Particle::id), ElementsAre(0, 1));
        const Snapshot last = trajectory.snapshot(1);
        EXPECT_EQ(last.time, 0.25);
        EXPECT_THAT(
            each(last, &Particle::position),
            ElementsAre(Vec3(10.5, 12, 3), Vec3(30.5, 22, 4), Vec3(50, 50, 5), Vec3(70, 50, 5)));
        EXPECT_THAT(each(last, &Particle::id), ElementsAre(0, 1, testing::Gt(1), testing::Gt(1)));
    }
}

TEST_F(OtherPrograms, NoRowOfATableIsDroppedInSilence) {
    const std::string colors = "color,x,y,z\n#ff0000,1,2,3\nred,4,2,3\n# a remark\n#00ff00,7,2,3\n";
    for (const std::string& text :
         {colors, replaced(colors, ",", " "), replaced(colors, "red", "#0000ff"),
          std::string("x y z color\n1 2 3 #ff0000\n4 2 3 red # a remark\n7 2 3 #00ff00\n"),
          std::string("id,x,y,z\n#1,1,2,3\n#2,4,2,3\n#3,7,2,3\n"),
          std::string("x y z\n1\u00A02\u00A03\n4 2 3\n7\u00A0 2\u00A0 3\n")}) {
        EXPECT_THAT(each(shown(text), &Particle::position),
                    ElementsAre(Vec3(1, 2, 3), Vec3(4, 2, 3), Vec3(7, 2, 3)))
            << text;
    }
    EXPECT_EQ(shown("id,x,y,z\n1,1,2,3\n#2,4,2,3\n").spheres.size(), 1);
    EXPECT_THAT(notes(), Contains(mentions("start as comments", "left out")));
    EXPECT_THAT(refusal_of("x y z\n1.5m 2m 3m\n4 2 3\n"), mentions("a:2:", "1.5m"));
}

TEST_F(OtherPrograms, AUnitIsConvertedWholeOrNotAtAll) {
    const Snapshot frame = shown(
        "t (ms),x (m),y (cm),vx (m/s),vy (mm/min),vz [km h-1],omegax (rpm),omegay (deg/ms),r (m)\n"
        "100,1,200,1,60000,36,60,0.18,0.1\n");
    const Particle& sphere = frame.spheres.at(0);
    EXPECT_NEAR(frame.time, 0.1, 1e-15);
    EXPECT_TRUE(near(sphere.position, {1, 2, 0}, 1e-15));
    EXPECT_TRUE(near(sphere.velocity, {1, 1, 10}, 1e-14));
    EXPECT_TRUE(near(sphere.spin, {2 * std::numbers::pi, std::numbers::pi, 0}, 1e-14));
    EXPECT_THAT(notes(), Contains(mentions("vy (mm/min)", "converted to \"m/s\"")));

    const std::string pixels = "x (px),y (pixels),r (mm)\n1,2,3\n";
    EXPECT_THAT(refusal_of(pixels), mentions("a:1:", "\"mm\"", "\"px\"", "import.header"));
    EXPECT_EQ(shown(pixels, {"import.header=x y r"}).spheres.at(0).radius, 3);
    EXPECT_THAT(refusal_of("t (s),x (m),y (m),vx (m/frame)\n0,1,2,3\n"),
                mentions("\"s\"", "\"frame\""));
    shown("x (a.u.),y (a.u.),vx (a.u.),t (a.u.)\n0,1,2,3\n");
    EXPECT_THAT(notes(), Not(Contains(mentions("converted"))));
}

}  // namespace
}  // namespace carom::test
