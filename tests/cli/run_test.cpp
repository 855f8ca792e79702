#include <csignal>
#include <nlohmann/json.hpp>

#include "carom/io.hpp"
#include "io/load.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

class Run : public testing::Test {
protected:
    nlohmann::ordered_json summary(const std::string& arguments) {
        const Outcome outcome = run_carom("run " + arguments + " --json", folder_);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return nlohmann::ordered_json::parse(outcome.out);
    }

    std::vector<std::string> column(const std::string& file, const std::string& name) {
        const std::vector<std::string> rows = split(folder_.read(file), '\n');
        const std::vector<std::string> header = split(rows.at(0), ',');
        const auto index =
            static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
        std::vector<std::string> values;
        for (const std::string& row : std::span(rows).subspan(1))
            values.push_back(split(row, ',').at(index));
        return values;
    }

    Folder folder_;
};

TEST_F(Run, SaysWhyItsContactsAreEmpty) {
    const std::string more = " --set fill.count=10 --time 4 --contacts c.csv";
    EXPECT_THAT(run_carom("run gas" + more, folder_).err, mentions("c.csv", "no lasting contacts"));
    EXPECT_THAT(column("c.csv", "id"), testing::IsEmpty());
    EXPECT_EQ(run_carom("run pile" + more, folder_).err, "");
    EXPECT_FALSE(column("c.csv", "id").empty());
}

TEST_F(Run, PrintsEveryKeyOfTheSummaryWithNullForTheUndefined) {
    const auto json = summary("gas --time 0");
    std::string keys;
    for (const auto& item : json.items()) keys += item.key() + ' ';
    EXPECT_EQ(
        keys,
        "time spheres solver collisions wall_collisions kinetic_energy potential_energy "
        "dissipated_energy "
        "added_energy energy_error momentum temperature mean_temperature pressure wall_pressure "
        "compressibility "
        "pressure_error compressibility_error volume packing msd max_overlap sensors seconds "
        "free_volume coordination stress forces inserted removed diffusion ");
    EXPECT_EQ(json["spheres"], 1000);
    EXPECT_EQ(json["solver"], "exact");
    EXPECT_TRUE(json["pressure"].is_null());
    EXPECT_THAT(run_carom("run gas --time 1", folder_).out,
                mentions("spheres          1,000", "+/-"));
}

TEST_F(Run, GivesTheSameBitsWhateverEveryAndThreadsAre) {
    auto plain = summary("gas --time 7 --warmup 1 --threads 1 --out a.toml");
    auto cut = summary(
        "gas --time 7 --warmup 1 --threads 2 --every 0.3 --out b.toml --out b.xyz --log b.csv");
    plain.erase("seconds");
    cut.erase("seconds");
    EXPECT_EQ(plain, cut);
    EXPECT_EQ(folder_.read("a.toml"), folder_.read("b.toml"));
    EXPECT_TRUE(same_bits(state_after(load_scene(folder_ / "b.xyz"), 0),
                          state_after(load_scene("gas"), 8)));
}

TEST_F(Run, CountsOnlyWhatFollowsTheWarmUp) {
    const auto late = summary("gas --warmup 2 --time 1");
    EXPECT_EQ(late["time"], 3);
    EXPECT_EQ(late["collisions"].get<int>(), summary("gas --time 3")["collisions"].get<int>() -
                                                 summary("gas --time 2")["collisions"].get<int>());
}

TEST_F(Run, LogsTheStartAndEachIntervalWithAveragesSinceTheRowBefore) {
    const auto whole = summary("gas --time 0.9 --every 0.3 --log a.csv --out a.xyz");
    EXPECT_THAT(column("a.csv", "time"), ElementsAre("0.0", "0.3", "0.6", "0.9"));
    const std::vector<std::string> pressure = column("a.csv", "pressure");
    EXPECT_EQ(pressure[0], "");
    EXPECT_NE(pressure[1], pressure[2]);
    EXPECT_NEAR(std::stod(pressure[1]) + std::stod(pressure[2]) + std::stod(pressure[3]),
                3 * whole["pressure"].get<double>(), 1e-12);
    EXPECT_EQ(std::stod(column("a.csv", "momentum_y").back()), whole["momentum"][1]);
    EXPECT_EQ(summary("a.xyz --frame 1 --time 0")["time"], 0.3);

    summary("gas --time 0.5 --every 0.4 --log b.csv");
    EXPECT_THAT(column("b.csv", "time"), ElementsAre("0.0", "0.4", "0.5"));
    summary("gas --time 0.5 --log c.csv");
    EXPECT_THAT(column("c.csv", "time"), ElementsAre("0.5"));
}

TEST_F(Run, WritesXyzThatAseReads) {
    summary(
        "gas --set box.periodic=[true,false,true] --set box.origin=-3 --time 1 --every 0.5 --out "
        "a.xyz");
    const Outcome ase =
        Process(
            {CAROM_PYTHON, "-c",
             "import ase.io, json; frames = ase.io.read('a.xyz', ':'); a = frames[-1];"
             "print(json.dumps([len(frames), a.info['Time'], a.pbc.tolist(), a.cell[1, 1], "
             "a.positions[999].tolist(), a.arrays['velo'][999].tolist(), a.arrays['radius'][0]]))"},
            folder_.path())
            .wait();
    ASSERT_EQ(ase.status, 0) << ase.err;
    const Particle last =
        state_after(scene_with("box.periodic=[true,false,true] box.origin=-3", load_scene("gas")),
                    1)
            .spheres[999];
    const auto list = [](Vec3 v) { return nlohmann::json{v.x, v.y, v.z}; };
    EXPECT_EQ(
        nlohmann::json::parse(ase.out),
        (nlohmann::json{
            3, 1.0, {true, false, true}, 16.0, list(last.position), list(last.velocity), 0.5}));
}

TEST_F(Run, FinishesItsFilesAtCtrlC) {
    Process run(carom_command("run gas --time 1e9 --every 1 --out a.xyz --log a.csv"),
                folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("a.xyz.part").empty(); }));
    run.signal(SIGINT);
    EXPECT_EQ(run.wait().status, 130);
    EXPECT_THAT(folder_.names(), ElementsAre("a.csv", "a.xyz"));
    const LoadedScene last = load(folder_ / "a.xyz");
    EXPECT_THAT(last.notes, testing::IsEmpty());
    EXPECT_EQ(last.scene.time, std::stod(column("a.csv", "time").back()));
}

TEST_F(Run, LeavesOlderFilesAsTheyWereWhenKilledOrOutOfRoom) {
    folder_.write("a.xyz", "older");
    folder_.write("a.csv", "older");
    Process run(carom_command("run gas --time 1e9 --every 1 --out a.xyz"), folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("a.xyz.part").empty(); }));
    EXPECT_THAT(run_carom("run gas --time 0 --out a.xyz", folder_).err,
                mentions("being written already"));
    run.signal(SIGKILL);
    run.wait();
    EXPECT_EQ(folder_.read("a.xyz"), "older");

    const Outcome full =
        run_carom("run gas --time 1 --log a.csv --out a.xyz", folder_, {"prlimit", "--fsize=9000"});
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, mentions("cannot write a.xyz", "free some space"));
    EXPECT_THAT(folder_.names(),
                ElementsAre("a.csv", "a.unfinished-1.csv", "a.unfinished-1.xyz", "a.xyz"));
    EXPECT_EQ(folder_.read("a.xyz") + folder_.read("a.csv"), "olderolder");
}

TEST_F(Run, ReportsTheSteppedSolversTrueTimesAndAStalledPiston) {
    const auto json = summary("drop --set physics.step=0.25 --time 0.9 --every 0.1 --log a.csv");
    EXPECT_EQ(json["solver"], "stepped");
    EXPECT_EQ(json["time"], 1);
    EXPECT_THAT(column("a.csv", "time"), ElementsAre("0.0", "0.25", "0.5", "0.75", "1.0"));
    EXPECT_THAT(
        run_carom("run gas --set fill.count=50 --set box.size=6 --set box.target_size=2 --time 5",
                  folder_)
            .err,
        mentions("note: the piston stalled"));
}

TEST_F(Run, MayContinueAFileInPlace) {
    summary("discs --time 1 --out a.xyz");
    const auto json = summary("a.xyz --time 1 --out a.xyz");
    EXPECT_EQ(json["time"], 2);
    EXPECT_EQ(json["volume"], 54 * 39);
}

TEST_F(Run, ShowsEachRowOfItsLogWhileItGoesOn) {
    const Process run(carom_command("run gas --time 1e9 --every 1e8 --log a.csv"), folder_.path());
    EXPECT_TRUE(
        eventually([&] { return std::ranges::count(folder_.read("a.csv.part"), '\n') == 2; }));
}

TEST_F(Run, SaysHowToHeatASavedStateThatImportsNothing) {
    summary("gas --set fill.count=5 --time 1 --out s.toml");
    const std::string heat = " --time 0 --set import.temperature=2";
    EXPECT_THAT(run_carom("run gas" + heat, folder_).err,
                mentions("imports none", "fill.temperature"));
    EXPECT_THAT(run_carom("run s.toml" + heat, folder_).err,
                mentions("s.toml imports none", "carom convert s.toml spheres.xyz", "[import]"));
    ASSERT_EQ(run_carom("convert s.toml spheres.xyz", folder_).status, 0);
    const std::string state = folder_.read("s.toml");
    folder_.write("s.toml",
                  state.substr(0, state.find("[[sphere]]")) + "[import]\nfile = \"spheres.xyz\"\n");
    for (const char* name : {"spheres.xyz", "s.toml"})
        EXPECT_NEAR(summary(name + heat)["kinetic_energy"].get<double>(), 1.5 * 5 * 2, 1e-12);
}

}  // namespace
}  // namespace carom::test
