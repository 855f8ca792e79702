#include <fmt/format.h>
#include <fmt/ranges.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/random.hpp"
#include "carom/io.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using Clock = std::chrono::steady_clock;
using testing::ElementsAre;

const std::string hot_gas =
    "gas --set fill.count=150 --set box.size=8 --set box.temperature=2 --set box.target_size=7.5 "
    "--set box.wall_speed=0.02 --set physics.restitution=0.9 --set physics.friction=0.3 "
    "--set sensor.name=left --set sensor.region=[[0,0,0],[3,8,8]]";
const std::string small_pile =
    "gas --set fill.count=80 --set box.size=[4.5,12,4.5] --set physics.gravity=[0,-20,0] "
    "--set physics.restitution=0.2 --set physics.friction=0.5 --set physics.rolling_friction=0.1 "
    "--set obstacle.name=peg --set obstacle.shape=sphere --set obstacle.center=[2,0,2] "
    "--set obstacle.radius=1";
const std::string all_outputs =
    " --out a.xyz --out a.dump.gz --out a.tsv --out a.toml --out a.carom --out a.data --log log.csv"
    " --out a.gsd --out a.pvd --contacts contacts.csv --checkpoint c.carom --json"
    " --set view.selected=3 --plot energy=e.csv --plot temperature=t.csv --plot pressure=p.csv"
    " --plot speeds=s.csv --plot msd=m.csv --plot density=d.csv --plot momentum=i.csv"
    " --plot path=x.csv --plot pv=v.csv";

struct Case {
    std::string name;
    std::string run;

    friend std::ostream& operator<<(std::ostream& out, const Case& shown) {
        return out << shown.run;
    }
};

/// Without the log's seconds, which are all that any file tells of the wall clock.
std::string content_of(const Folder& folder, const std::string& name) {
    if (is_directory(folder / name)) {
        std::map<std::string, std::string> files;
        for (const auto& file : std::filesystem::directory_iterator(folder / name))
            files[file.path().filename()] = read_file(file);
        return fmt::format("{}", files);
    }
    if (name != "log.csv") return folder.read(name);
    std::string content;
    std::optional<std::size_t> seconds;
    for (const std::string& row : split(folder.read(name), '\n')) {
        Words cells = split(row, ',');
        if (!seconds) seconds = std::ranges::find(cells, "seconds") - cells.begin();
        cells.at(*seconds).clear();
        content += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return content;
}

void expect_same_files(const Folder& folder, const Folder& unbroken) {
    for (const std::string& name : unbroken.names())
        EXPECT_TRUE(content_of(folder, name) == content_of(unbroken, name)) << name;
}

nlohmann::json summary_of(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    auto json = nlohmann::json::parse(outcome.out);
    json.erase("seconds");
    return json;
}

/// Signals a command once its first checkpoint is there.
Outcome cut_short(const std::string& arguments, const Folder& folder, int signal) {
    Process process(carom_command(arguments), folder.path());
    EXPECT_TRUE(eventually([&] { return exists(folder / "c.carom") || !process.running(); }));
    process.signal(signal);
    return process.wait();
}

class ResumedRun : public testing::TestWithParam<Case> {};

TEST_P(ResumedRun, GivesTheUnbrokenRunsBytesHoweverOftenItIsKilled) {
    const std::string run = "run " + GetParam().run + all_outputs;
    const Folder unbroken;
    const auto began = Clock::now();
    const auto summary = summary_of(run_carom(run + " --threads 1", unbroken));
    const auto duration = Clock::now() - began;

    Random random(1, Random::places);
    int stops = 0;
    for (int round = 0; round < 30 && stops < 20; ++round) {
        const Folder folder;
        Outcome outcome = cut_short(run + " --threads 2 --checkpoint-every 0.01", folder, SIGKILL);
        // Each try may last longer, so that it ends even on a machine that has become busy.
        for (int tries = 1; outcome.status != 0; ++tries, ++stops) {
            ASSERT_THAT(outcome.status, testing::AnyOf(-SIGKILL, -SIGTERM, 128 + SIGTERM))
                << outcome.err;
            Process process(
                carom_command(fmt::format("resume c.carom --json --threads {}", 1 + tries % 3)),
                folder.path());
            const auto deadline = Clock::now() + duration * (0.05 * tries) * random.uniform(0, 2.0);
            while (process.running() && Clock::now() < deadline)
                std::this_thread::sleep_for(std::chrono::microseconds(200));
            process.signal(tries % 4 == 0 ? SIGTERM : SIGKILL);
            outcome = process.wait();
        }
        EXPECT_EQ(summary_of(outcome), summary);
        expect_same_files(folder, unbroken);
    }
    EXPECT_GE(stops, 20);
}

INSTANTIATE_TEST_SUITE_P(
    Solvers, ResumedRun,
    testing::Values(
        Case{"Exact", hot_gas + " --set physics.solver=exact --warmup 10 --time 60 --every 1.7"},
        Case{"Stepped",
             hot_gas + " --set physics.solver=stepped --set physics.gravity=[0,-9,0] "
                       "--set physics.rolling_friction=0.1 --warmup 0.5 --time 3 --every 0.17"},
        Case{"SettlingPile", small_pile + " --time 4 --every 0.25"}),
    [](const auto& tested) { return tested.param.name; });

class Resume : public testing::Test {
protected:
    const std::string run_ = "run " + hot_gas +
                             " --threads 1 --time 375 --every 25 --out a.xyz.gz --log log.csv " +
                             "--checkpoint c.carom --json";
    Folder folder_;
};

TEST_F(Resume, TakesUpTheFilesThatASignalLeftEvenInAMovedFolder) {
    const Folder unbroken;
    const auto summary = summary_of(run_carom(run_, unbroken));
    const Outcome stopped = cut_short(run_, folder_, SIGUSR1);
    EXPECT_EQ(stopped.status, 128 + SIGUSR1);
    EXPECT_THAT(stopped.err, mentions("carom resume c.carom"));
    const Folder moved;
    for (const std::string& name : folder_.names()) rename(folder_ / name, moved / name);

    const std::string resume = "resume --json " + (moved / "c.carom").string();
    EXPECT_EQ(summary_of(run_carom(resume, folder_)), summary);
    const Outcome again = run_carom(resume, folder_);
    EXPECT_THAT(again.err, mentions("finished already"));
    EXPECT_EQ(summary_of(again), summary);
    EXPECT_EQ(moved.names(), unbroken.names());
    expect_same_files(moved, unbroken);
}

TEST_F(Resume, FinishesARunThatFilledTheDisk) {
    const Folder unbroken;
    const auto summary = summary_of(run_carom(run_, unbroken));
    const Outcome full = run_carom(run_, folder_, {"prlimit", "--fsize=100000"});
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, mentions("cannot write a.xyz.gz", "carom resume c.carom"));
    EXPECT_EQ(summary_of(run_carom("resume c.carom --json", folder_)), summary);
    EXPECT_EQ(folder_.names(), unbroken.names());
    expect_same_files(folder_, unbroken);
}

TEST_F(Resume, SurvivesAMistakenSecondStart) {
    const Folder unbroken;
    const auto summary = summary_of(run_carom(run_, unbroken));
    cut_short(run_, folder_, SIGKILL);
    const Outcome mistake = run_carom(
        "run discs --time 0.1 --every 1 --out a.xyz.gz --log log.csv --checkpoint c.carom",
        folder_);
    EXPECT_THAT(mistake.err, mentions("c.carom held a run that did not finish"));
    const std::string later = folder_.read("a.xyz.gz");
    const Outcome resumed = run_carom("resume --json c.unfinished-1.carom", folder_);
    EXPECT_EQ(summary_of(resumed), summary);
    EXPECT_THAT(resumed.err, mentions("a.xyz.gz was written after the checkpoint"));
    EXPECT_TRUE(folder_.read("a.older-1.xyz.gz") == later);
    EXPECT_TRUE(folder_.read("a.xyz.gz") == unbroken.read("a.xyz.gz"));
}

TEST_F(Resume, NeverCutsShortAnOlderFileOfTheSameRun) {
    ASSERT_EQ(run_carom(run_, folder_).status, 0);
    const std::string frames = folder_.read("a.xyz.gz");
    Process again(carom_command(run_), folder_.path());
    ASSERT_TRUE(eventually(
        [&] { return exists(folder_ / "c.older-1.carom") && exists(folder_ / "c.carom"); }));
    again.signal(SIGINT);
    ASSERT_EQ(again.wait().status, 130);
    remove(folder_ / "a.unfinished-1.xyz.gz");
    EXPECT_EQ(run_carom("resume c.carom", folder_, {"prlimit", "--fsize=100000"}).status, 1);
    EXPECT_TRUE(folder_.read("a.xyz.gz") == frames);
}

TEST_F(Resume, NeverReplacesAStateThatHasMovedOnSinceItsCheckpoint) {
    ASSERT_EQ(run_carom("convert gas s.toml --set fill.count=1001", folder_).status, 0);
    const std::string run = "run s.toml --threads 1 --out s.toml --time ";
    ASSERT_EQ(cut_short(run + "150 --checkpoint c.carom", folder_, SIGTERM).status, 143);
    ASSERT_EQ(run_carom(run + "0.5", folder_).status, 0);
    const Snapshot newer = state_after(load_scene(folder_ / "s.toml"), 0);

    Process resumed(carom_command("resume c.carom"), folder_.path());
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "s.toml.part"); }));
    resumed.signal(SIGTERM);
    ASSERT_EQ(resumed.wait().status, 143);
    EXPECT_TRUE(same_bits(state_after(load_scene(folder_ / "s.toml"), 0), newer));

    ASSERT_EQ(run_carom("resume c.carom", folder_).status, 0);
    EXPECT_EQ(load_scene(folder_ / "s.toml").time, 150);
    EXPECT_TRUE(same_bits(state_after(load_scene(folder_ / "s.older-1.toml"), 0), newer));
    EXPECT_THAT(folder_.names(), ElementsAre("c.carom", "s.older-1.toml", "s.spheres.older-1.xyz",
                                             "s.spheres.xyz", "s.toml"));
}

TEST_F(Resume, LeavesOnlyTheOutputsOnceItHasFinished) {
    const std::string run = run_ + " --out a.toml --out a.data --contacts contacts.csv";
    ASSERT_EQ(run_carom(run, folder_).status, 0);
    const Words names = folder_.names();
    Process again(carom_command(run), folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("log.csv.part").empty(); }));
    again.signal(SIGTERM);
    ASSERT_EQ(again.wait().status, 143);
    EXPECT_EQ(folder_.names().size(), 2 * names.size());
    EXPECT_EQ(run_carom("resume c.carom", folder_).status, 0);
    EXPECT_EQ(folder_.names(), names);
}

TEST_F(Resume, NeverTakesAnOlderRunForOneThatWasCutShortWhilePlacing) {
    ASSERT_EQ(run_carom("run gas --time 0 --checkpoint c.carom", folder_).status, 0);
    const std::string older = folder_.read("c.carom");
    const std::string run = "run gas --threads 1 --time 1 --checkpoint c.carom --set fill.count=";
    EXPECT_EQ(run_carom(run + "9000", folder_).status, 1);
    EXPECT_THAT(folder_.names(), ElementsAre("c.carom"));

    Process placing(carom_command(run + "200000 --set box.packing=0.55"), folder_.path());
    ASSERT_TRUE(eventually([&] { return exists(folder_ / "c.older-1.carom"); }));
    placing.signal(SIGTERM);
    EXPECT_THAT(placing.wait().err, mentions("interrupted", "c.older-1.carom"));
    const Outcome resumed = run_carom("resume c.carom", folder_);
    EXPECT_EQ(resumed.status, 1);
    EXPECT_THAT(resumed.err, mentions("run again"));
    EXPECT_TRUE(folder_.read("c.older-1.carom") == older);
}

TEST_F(Resume, HasItsCheckpointSparedByEveryOtherCommand) {
    cut_short(run_, folder_, SIGTERM);
    const std::string checkpoint = folder_.read("c.carom");
    EXPECT_THAT(run_carom("convert gas c.carom", folder_).err, mentions("c.unfinished-1.carom"));
    EXPECT_TRUE(folder_.read("c.unfinished-1.carom") == checkpoint);

    const std::string input = folder_.read("c.carom");
    EXPECT_THAT(run_carom("run c.carom --time 1 --checkpoint c.carom", folder_).err,
                mentions("c.older-1.carom"));
    EXPECT_TRUE(folder_.read("c.older-1.carom") == input);
    ASSERT_EQ(Process({"gzip", "c.carom"}, folder_.path()).wait().status, 0);
    EXPECT_THAT(run_carom("run c.carom.gz --time 1", folder_).err, mentions("gunzip"));
}

TEST_F(Resume, SaysWhyItCannotAndTouchesNothing) {
    const auto refusal = [&](const std::string& arguments, int status = 1) {
        const Outcome outcome = run_carom(arguments, folder_);
        EXPECT_EQ(outcome.status, status) << arguments;
        return outcome.err;
    };
    {
        Process run(carom_command("run gas --time 1e9 --checkpoint c.carom"), folder_.path());
        ASSERT_TRUE(eventually(
            [&] { return exists(folder_ / "c.carom") && exists(folder_ / "c.carom.part"); }));
        EXPECT_THAT(refusal("resume c.carom"), mentions("being written already"));
    }
    remove(folder_ / "c.carom");
    cut_short(run_, folder_, SIGTERM);
    const std::string frames = folder_.read("a.xyz.gz");
    folder_.write("log.csv", std::string(9000, 'x'));
    EXPECT_THAT(refusal("resume c.carom"), mentions("cannot go on with log.csv", "put that file"));
    EXPECT_TRUE(folder_.read("a.xyz.gz") == frames);
    EXPECT_THAT(folder_.names(), ElementsAre("a.xyz.gz", "c.carom", "log.csv"));

    ASSERT_EQ(run_carom("convert c.carom b.carom", folder_).status, 0);
    EXPECT_THAT(refusal("resume b.carom"), mentions("no run to finish", "carom run b.carom"));
    EXPECT_THAT(refusal("resume log.csv"), mentions("no .carom file"));
    EXPECT_THAT(refusal("resume gas"), mentions("no such file"));
    EXPECT_THAT(refusal("run gas --time 1 --checkpoint c.toml"), mentions("end in .carom"));
    EXPECT_THAT(refusal("run gas --time 1 --checkpoint-every 5", 2), mentions("--checkpoint"));
}

TEST_F(Resume, IsNotNeededToGoOnToTheBitFromACaromFile) {
    const std::string scene = hot_gas + " --threads 1";
    const auto summary = summary_of(
        run_carom("run " + scene + " --warmup 3 --time 4 --json --out a.carom", folder_));
    ASSERT_EQ(run_carom("run " + scene + " --time 3 --out b.carom", folder_).status, 0);
    EXPECT_EQ(summary_of(run_carom("run b.carom --time 4 --json --out b.carom", folder_)), summary);
    EXPECT_TRUE(folder_.read("a.carom") == folder_.read("b.carom"));

    EXPECT_THAT(run_carom("info b.carom --json", folder_).out,
                mentions(R"("format":"carom")", R"("spheres":[150])", R"("last_time":7.0)"));
    ASSERT_EQ(run_carom("convert b.carom b.xyz", folder_).status, 0);
    EXPECT_TRUE(same_bits(state_after(load_scene(folder_ / "b.xyz"), 0),
                          state_after(load_scene(folder_ / "a.carom"), 0)));
    ASSERT_EQ(run_carom("convert discs d.carom", folder_).status, 0);
    EXPECT_EQ(run_carom("export d.carom job --time 1", folder_).status, 0);
}

TEST(ContactsOfARun, CarryItsWeightAndNameWhatTheyTouch) {
    const Folder folder;
    const auto summary = summary_of(run_carom(
        "run " + small_pile + " --threads 1 --time 10 --contacts c.csv --out s.toml --json",
        folder));
    const Words rows = split(folder.read("c.csv"), '\n');
    ASSERT_EQ(rows.at(0), "id,other,x,y,z,nx,ny,nz,overlap,fx,fy,fz");
    std::map<std::string, double> lift;
    std::set<std::string> boundaries;
    int pairs = 0;
    for (const std::string& row : std::span(rows).subspan(1)) {
        const Words cells = split(row, ',');
        lift[cells.at(0)] += std::stod(cells.at(10));
        if (std::isdigit(cells[1][0]) == 0) {
            boundaries.insert(cells[1]);
            continue;
        }
        lift[cells[1]] -= std::stod(cells[10]);
        ++pairs;
    }
    EXPECT_EQ(lift.size(), 80);
    for (const auto& [id, force] : lift) EXPECT_NEAR(force, 20, 1) << id;
    EXPECT_THAT(boundaries, ElementsAre("peg", "x_high", "x_low", "y_low", "z_high", "z_low"));
    EXPECT_DOUBLE_EQ(summary["coordination"].get<double>(), 2.0 * pairs / 80);

    // The state has them too, so the pile goes on with the same load on its floor.
    const auto floor_after = [&](const std::string& scene) {
        const Outcome run = run_carom("run " + scene + " --threads 1 --time 0.5 --json", folder);
        return summary_of(run)["forces"]["y_low"][1].get<double>();
    };
    const double load = floor_after(small_pile + " --warmup 10");
    EXPECT_NEAR(floor_after("s.toml"), load, 0.01 * std::abs(load));
}

}  // namespace
}  // namespace carom::test
