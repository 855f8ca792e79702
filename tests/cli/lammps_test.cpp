#include <unistd.h>

#include "io/particle_text.hpp"
#include "model/space.hpp"

// Against the real LAMMPS.

namespace carom::test {
namespace {

class Lammps : public testing::Test {
protected:
    void SetUp() override {
        if (Process({"sh", "-c", "command -v lmp && command -v mpirun"}, "/").wait().status != 0)
            GTEST_SKIP() << "install LAMMPS and MPI to run this";
        permissions(folder_.path(), std::filesystem::perms::all);
    }

    /// Returns what it printed.
    std::string lammps(int ranks) {
        Words command{"env", "HOME=" + folder_.path().string(), "OMP_NUM_THREADS=1",
                      "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_MCA_mpi_yield_when_idle=1"};
        // mpirun does not start as root.
        if (geteuid() == 0)
            command.insert(command.end(),
                           {"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"});
        if (ranks > 1) command.insert(command.end(), {"mpirun", "-np", std::to_string(ranks)});
        command.insert(command.end(), {"lmp", "-in", "in.lammps", "-log", "none"});
        const Outcome outcome = Process(command, folder_.path()).wait();
        EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
        return outcome.out;
    }

    void carom(const std::string& arguments) {
        const Outcome outcome = run_carom(arguments, folder_);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        notes_ = outcome.err;
    }

    Snapshot frame_of(const std::string& file, std::int64_t frame = -1) {
        const auto trajectory = open_trajectory(folder_ / file);
        if (!trajectory) throw Error(file + " was not written");
        return trajectory->snapshot(trajectory->find(frame));
    }

    /// The last frame of a scene's job, run on two ranks.
    Snapshot after_job(const std::string& arguments) {
        carom("export " + arguments + " .");
        EXPECT_THAT(lammps(2), mentions("on 2 procs"));
        return frame_of("trajectory.dump");
    }

    Folder folder_;
    std::string notes_;
};

void expect_same_spheres(const Snapshot& read, const Snapshot& known, double tolerance) {
    ASSERT_EQ(read.spheres.size(), known.spheres.size());
    for (std::size_t i = 0; i < read.spheres.size(); ++i) {
        const Particle& a = read.spheres[i];
        const Particle& b = known.spheres[i];
        EXPECT_TRUE(near(Space(known).unwrapped(a), Space(known).unwrapped(b), tolerance));
        EXPECT_EQ(std::tuple(a.id, a.velocity, a.spin, a.radius),
                  std::tuple(b.id, b.velocity, b.spin, b.radius));
        EXPECT_NEAR(a.mass, b.mass, 1e-14);
    }
}

TEST_F(Lammps, ReadsOurDataFileAndWeReadWhatItWritesOfIt) {
    carom(
        "run gas --set fill.count=60 --set fill.radius=[0.3,0.6] --set box.size=8 --set "
        "box.origin=-3 "
        "--set box.periodic=[true,false,true] --set physics.friction=0.5 --time 5 --out a.data "
        "--out a.xyz");
    const std::string more = " vx vy vz omegax omegay omegaz mass modify format float %.17g\n";
    folder_.write("in.lammps",
                  "atom_style sphere\nboundary p f p\nread_data a.data\nwrite_data b.data\n"
                  "write_dump all custom plain id x y z ix iy iz radius" +
                      more + "write_dump all custom unwrapped.gz zu yu xu ix iy iz diameter id" +
                      more + "write_dump all custom scaled id xs ys zs ix iy iz radius" + more +
                      "write_dump all custom both id xsu ysu zsu radius" + more);
    lammps(2);
    const Snapshot known = frame_of("a.xyz");
    for (const char* name : {"b.data", "plain", "unwrapped.gz", "scaled", "both"}) {
        SCOPED_TRACE(name);
        // LAMMPS adds 512 to xsu and takes it off again, which costs ten bits.
        expect_same_spheres(frame_of(name), known, name == std::string("both") ? 1e-12 : 1e-14);
    }
    EXPECT_EQ(frame_of("plain").box.periodic, known.box.periodic);
}

TEST_F(Lammps, ReadsOurDiscsAndOurLeftHandedBoxAndPassesOverOurLaws) {
    carom(
        "run discs --set fill.count=20 --set physics.friction=0.5 --time 1 --out a.data --out "
        "a.dump");
    folder_.write("in.lammps",
                  "dimension 2\natom_style sphere\nboundary f f p\nread_data a.data\n"
                  "read_dump a.dump 0 x y vx vy box no\n"
                  "write_dump all custom back id x y z modify format float %.17g\n");
    lammps(1);
    const Snapshot back = frame_of("back");
    EXPECT_TRUE(back.box.origin.z < 0 && back.box.origin.z + back.box.size.z > 0);
    EXPECT_EQ(back.spheres.at(19).position,
              frame_of("a.dump").spheres.at(19).position * Vec3(1, 1, 0));

    folder_.write("b.xyz",
                  "1\nLattice=\"0 8 0 6 0 0 0 0 10\" Origin=\"0 0 0\" pbc=\"T F T\" "
                  "Properties=pos:R:3:image:I:3\n1 2 3 1 0 0\n");
    carom("convert b.xyz b.data");
    folder_.write("in.lammps",
                  "atom_style sphere\nboundary f p p\nread_data b.data\n"
                  "write_dump all custom back xu yu zu\n");
    lammps(1);
    EXPECT_EQ(frame_of("back").spheres.at(0).position, (Vec3{1, 10, 3}));
    EXPECT_EQ(frame_of("b.data").box.periodic, (glm::bvec3{false, true, true}));
}

TEST_F(Lammps, WritesATiltedBoxAndOtherStylesThatWeRead) {
    folder_.write(
        "in.lammps",
        "atom_style full\nregion r prism -1 9 0 10 2 12 -2 3 -1\ncreate_box 2 r\nmass * 4\n"
        "create_atoms 2 single 4 5 6\nset atom 1 charge -0.5\nvelocity all set 1 2 3\n"
        "write_data a.data\nwrite_dump all atom a.dump\n");
    lammps(1);
    for (const char* name : {"a.data", "a.dump"}) {
        const Snapshot frame = frame_of(name);
        EXPECT_EQ(frame.tilted_box.value(), (Mat3{10, 0, 0, -2, 10, 0, 3, -1, 10}));
        EXPECT_EQ(frame.box.origin, (Vec3{-1, 0, 2}));
        EXPECT_TRUE(near(frame.spheres.at(0).position, {4, 5, 6}, 1e-5));
        EXPECT_EQ(frame.spheres[0].type, 2);
    }
    const Snapshot data = frame_of("a.data");
    EXPECT_EQ(std::tuple(data.spheres[0].velocity, data.spheres[0].mass),
              std::tuple(Vec3(1, 2, 3), 4));
    EXPECT_THAT(column_of(data, "q"), testing::ElementsAre(-0.5));
}

TEST_F(Lammps, RunsAJobWhoseImpactsFollowTheScenesLaws) {
    folder_.write("a.toml", R"(
title = "one &\nquit 1"
physics.restitution = 0.5
material = [{name = "grip\nquit 1", restitution = 0.8, friction = 0.1}]
sphere = [{position = [4, 2, 2], velocity = [3, 0, 0], mass = 2},
          {position = [6, 2, 2], velocity = [-1, 0, 0]},
          {position = [2, 1, 8], velocity = [1, -1, 0], material = "grip\nquit 1"},
          {position = [9, 8, 8], velocity = [2, 0, 0], mass = 50}]
)");
    const Snapshot end = after_job("--time 0.7 a.toml");
    EXPECT_THAT(notes_, mentions("soft contacts"));
    EXPECT_NEAR(end.time, 0.7, 1e-9);
    EXPECT_TRUE(near(end.spheres.at(0).velocity, {1, 0, 0}, 0.03));
    EXPECT_TRUE(near(end.spheres.at(1).velocity, {3, 0, 0}, 0.06));
    EXPECT_TRUE(near(end.spheres.at(2).velocity, {0.82, 0.8, 0}, 0.01));
    EXPECT_NEAR(end.spheres.at(2).spin.z * 0.5, -0.45, 0.02);
    EXPECT_TRUE(near(end.spheres.at(3).velocity, {-1, 0, 0}, 0.03));
}

TEST_F(Lammps, RunsAJobInWhichADiscReboundsToItsHeight) {
    folder_.write("a.toml",
                  "physics = {dimensions = 2, gravity = [0, -9.81, 0], restitution = 0.8, "
                  "rolling_friction = 0.1}\n"
                  "box.size = [10, 2, 10]\nsphere = [{position = [5, 1.5, 5]}]\n");
    // It falls for 0.4515, and rises for 0.8 of that.
    EXPECT_NEAR(after_job("--time 0.8127 a.toml").spheres.at(0).position.y - 0.5, 0.64, 0.01);
}

/// What the contacts of equal spheres hold. A wall's spring is twice as stiff as a pair's.
double spring_energy(const Snapshot& state, double stiffness) {
    const Space space(state);
    const auto held = [&](double overlap) {
        return stiffness * std::pow(std::max(0.0, overlap), 2) / 2;
    };
    double energy = 0;
    for (const Particle& a : state.spheres) {
        for (const Particle& b : state.spheres) {
            if (a.id < b.id)
                energy += held(1 - length(space.nearest_image(a.position - b.position)));
        }
        const Vec3 clearance = min(a.position - space.low, space.high() - a.position);
        for (int axis = 0; axis < 3; ++axis)
            energy += space.has_walls(axis) ? 2 * held(0.5 - clearance[axis]) : 0;
    }
    return energy;
}

TEST_F(Lammps, RunsAGasThatKeepsItsEnergyAndIsPlayedBackAndContinued) {
    const Snapshot end = after_job(
        "--time 1 --set fill.count=100 --set box.size=7 --set box.periodic=[true,false,false] gas");
    const Snapshot start = frame_of("trajectory.dump", 0);
    const std::string script = folder_.read("in.lammps");
    double energy = spring_energy(end, std::stod(script.substr(script.find("hooke") + 5)));
    int deflected = 0;
    for (std::size_t i = 0; i < 100; ++i) {
        energy += squared(end.spheres.at(i).velocity) / 2;
        deflected += end.spheres[i].velocity != start.spheres.at(i).velocity ? 1 : 0;
    }
    EXPECT_NEAR(energy, 150, 0.3);
    EXPECT_GT(deflected, 80);
    EXPECT_EQ(open_trajectory(folder_ / "trajectory.dump")->find(-1), 100);
    carom("run trajectory.dump --time 1 --out later.xyz");
    EXPECT_NEAR(frame_of("later.xyz").time, 2, 1e-9);
}

TEST_F(Lammps, TakesBackAtomsThatWeContinuedAsTheManualSays) {
    folder_.write(
        "in.lammps",
        "lattice fcc 0.5\nregion r block 0 2 0 2 0 2\ncreate_box 1 r\ncreate_atoms 1 box\n"
        "mass 1 1\nvelocity all create 1 7\nwrite_data fluid.data\n"
        "write_dump all custom fluid.dump id type x y z vx vy vz\n");
    lammps(1);
    carom("run fluid.dump --set import.radii.1=0.51 --warmup 1 --time 2 --out hard.dump");
    folder_.write(
        "in.lammps",
        "read_data fluid.data\nread_dump hard.dump 0 x y z vx vy vz ix iy iz box yes\n"
        "write_dump all custom back id x y z vx vy vz ix iy iz modify format float %.17g\n");
    lammps(1);
    Snapshot back = frame_of("back");
    for (Particle& atom : back.spheres) atom.radius = 0.51;
    expect_same_spheres(back, frame_of("hard.dump"), 1e-12);
}

}  // namespace
}  // namespace carom::test
