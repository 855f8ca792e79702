#include <csignal>
#include <nlohmann/json.hpp>

#include "io/particle_text.hpp"

namespace carom::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;

class Convert : public testing::Test {
protected:
    void SetUp() override { folder_.write("a.xyz", frames_); }

    Json info(const std::string& file) {
        const Outcome outcome = run_carom("info " + file + " --json", folder_);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }

    Json converted(const std::string& arguments, const std::string& file) {
        const Outcome outcome = run_carom("convert " + arguments + " " + file, folder_);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return info(file)["spheres"];
    }

    /// One that takes long enough to be stopped.
    void write_long_file() {
        std::string text;
        for (int frame = 0; frame < 200'000; ++frame) text += "1\n\nX 0 0 0\n";
        folder_.write("long.xyz", text);
    }

    const std::string frames_ =
        "1\nTime=1\nC 0 0 0\n0\n\n"
        "2\nLattice=\"4 0 0 0 4 0 0 0 4\" Origin=\"0 0 0\" Time=3 "
        "Properties=species:S:1:pos:R:3:radius:R:1:heat:R:1\n"
        "Fe 1 1 9 0.5 7\nO 1.25 1 9 0.5 8\n";
    Folder folder_;
};

TEST_F(Convert, IsCheckedByInfoWhichReadsEveryFrame) {
    const Json json = info("a.xyz");
    EXPECT_EQ(json["format"], "xyz");
    EXPECT_EQ(json["frames"], 3);
    EXPECT_EQ(json["spheres"], (Json{1, 0, 2}));
    EXPECT_EQ(json["columns"], (Json{"species", "pos", "radius", "heat"}));
    EXPECT_THAT(run_carom("info a.xyz", folder_).out, mentions("frames   3", "0 to 2", "1 to 3"));
    EXPECT_EQ(info("gas")["spheres"], Json{1000});

    folder_.write("b.xyz", frames_ + "1\n\nX nan 0 0\n" + frames_);
    const Outcome refusal = run_carom("info b.xyz", folder_);
    EXPECT_EQ(refusal.status, 1);
    EXPECT_THAT(refusal.err, mentions("b.xyz:12:"));
}

TEST_F(Convert, TakesAllFramesWhereTheyFitAndOtherwiseTheLastOrTheChosen) {
    EXPECT_EQ(converted("a.xyz", "b.dump.gz"), (Json{1, 0, 2}));
    EXPECT_EQ(converted("a.xyz", "b.csv"), (Json{1, 2}));
    EXPECT_EQ(converted("a.xyz", "b.data"), Json{2});
    EXPECT_EQ(converted("a.xyz", "b.toml"), Json{2});
    EXPECT_EQ(converted("a.xyz --frame 0", "b.xyz"), Json{1});
    EXPECT_EQ(converted("gas --set fill.count=7", "b.tsv"), Json{7});
    EXPECT_EQ(converted("a.xyz", "a.xyz"), (Json{1, 0, 2}));
    EXPECT_EQ(Process({"gzip", "-t", "b.dump.gz"}, folder_.path()).wait().status, 0);
}

TEST_F(Convert, WritesFilesThatAseReadsUnmovedAndReadsItsOwn) {
    converted("a.xyz", "b.xyz");
    converted("a.xyz --frame -1", "b.dump");
    const Outcome ase =
        Process({CAROM_PYTHON, "-c",
                 "import ase.io, json\n"
                 "a = ase.io.read('b.xyz'); d = ase.io.read('b.dump', format='lammps-dump-text')\n"
                 "print(json.dumps([a.positions.tolist(), d.positions.tolist(), "
                 "a.get_chemical_symbols(),"
                 " d.get_chemical_symbols(), a.arrays['heat'].tolist()]))\n"
                 "b = ase.Atoms('CH', [[0, 0, 0], [1, 2, 3]], cell=[5, 5, 5], masses=[2, 4], "
                 "momenta=[[0, 0, 0], [4, 8, 2]])\n"
                 "ase.io.write('c.xyz', b)"},
                folder_.path())
            .wait();
    ASSERT_EQ(ase.status, 0) << ase.err;
    const Json places{{1, 1, 9}, {1.25, 1, 9}};
    const Json species = Json::array({"Fe", "O"});
    EXPECT_EQ(Json::parse(ase.out), (Json{places, places, species, species, {7, 8}}));
    const Particle last = open_trajectory(folder_ / "c.xyz")->snapshot(0).spheres.at(1);
    EXPECT_EQ(std::tuple(last.position, last.velocity), std::tuple(Vec3(1, 2, 3), Vec3(1, 2, 0.5)));
}

TEST_F(Convert, AtCtrlCKeepsWholeFramesButNeverReplacesItsSource) {
    write_long_file();
    const std::string source = folder_.read("long.xyz");
    for (const std::string name : {"b.dump", "long.xyz"}) {
        Process process(carom_command("convert long.xyz " + name), folder_.path());
        ASSERT_TRUE(eventually([&] { return folder_.read(name + ".part").size() > 1e6; }));
        process.signal(SIGINT);
        EXPECT_EQ(process.wait().status, 130);
    }
    EXPECT_THAT(folder_.names(),
                ElementsAre("a.xyz", "b.dump", "long.unfinished-1.xyz", "long.xyz"));
    EXPECT_TRUE(folder_.read("long.xyz") == source);
    const auto trajectory = open_trajectory(folder_ / "b.dump");
    EXPECT_GT(trajectory->find(-1), 1000);
    EXPECT_THAT(trajectory->take_notes(), testing::IsEmpty());
}

TEST_F(Convert, LeavesOlderFilesAsTheyWereWhenKilledOutOfRoomOrRefused) {
    write_long_file();
    for (const char* name : {"b.dump", "b.csv.gz", "spheres.data", "in.lammps"})
        folder_.write(name, "older");
    Process process(carom_command("convert long.xyz b.dump"), folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("b.dump.part").empty(); }));
    process.signal(SIGKILL);
    process.wait();
    for (const char* arguments :
         {"convert gas b.dump", "convert gas b.csv.gz", "export gas . --time 1"}) {
        const Outcome full = run_carom(arguments, folder_, {"prlimit", "--fsize=9000"});
        EXPECT_EQ(full.status, 1);
        EXPECT_THAT(full.err, mentions("free some space"));
    }
    folder_.write("a.xyz", frames_ + "1\n\nX nan 0 0\n");
    EXPECT_EQ(run_carom("convert a.xyz b.dump", folder_).status, 1);
    EXPECT_THAT(folder_.names(),
                ElementsAre("a.xyz", "b.csv.gz", "b.dump", "b.unfinished-1.dump",
                            "b.unfinished-2.dump", "in.lammps", "long.xyz", "spheres.data"));
    for (const char* name : {"b.dump", "b.csv.gz", "spheres.data", "in.lammps"})
        EXPECT_EQ(folder_.read(name), "older");
}

TEST_F(Convert, IsToldByInfoWhatAFileLacksAndWhichStepsItHolds) {
    folder_.write("b.csv", "step,x,y,z,mass\n1000,0,0,0,1\n4000000,1,0,0,1\n");
    const Json json = info("b.csv --threads 1");
    EXPECT_EQ(json["missing"], Json::array({"radii", "velocities"}));
    EXPECT_EQ(json["first_step"].dump() + " " + json["last_step"].dump(), "1000 4000000");
    EXPECT_TRUE(json["first_time"].is_null());
    EXPECT_THAT(run_carom("info b.csv", folder_).out,
                mentions("steps    1000 to 4000000\n", "missing  radii, velocities\n"));
    converted("gas --set fill.count=2", "b.xyz");
    EXPECT_EQ(info("b.xyz")["missing"], Json::array());
    EXPECT_TRUE(info("b.xyz")["last_step"].is_null());
}

}  // namespace
}  // namespace carom::test
