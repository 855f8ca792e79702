#include <fmt/format.h>

#include <csignal>
#include <thread>

#include "base/random.hpp"
#include "carom/io.hpp"
#include "io/file_names.hpp"
#include "io/trajectory.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

// A command keeps what it has made, and harms nothing that was there.

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

const std::string small_gas = "gas --set fill.count=20 --set box.size=6 --threads 1";
const std::string large_gas = "gas --set fill.count=1001 --threads 1";

class Safety : public testing::Test {
protected:
    std::string succeed(const std::string& arguments) {
        const Outcome outcome = run_carom(arguments, folder_);
        EXPECT_EQ(outcome.status, 0) << arguments << '\n' << outcome.err;
        return outcome.err;
    }

    std::string fail(const std::string& arguments, const Words& launcher = {}) {
        const Outcome outcome = run_carom(arguments, folder_, launcher);
        EXPECT_EQ(outcome.status, 1) << arguments << '\n' << outcome.err;
        return outcome.err;
    }

    /// Sends the signal once the file has content.
    Outcome interrupt(const std::string& arguments, const std::string& growing, int signal) {
        Process process(carom_command(arguments), folder_.path());
        EXPECT_TRUE(eventually([&] { return !folder_.read(growing).empty(); }));
        process.signal(signal);
        return process.wait();
    }

    /// The times of a file's frames, which must all be whole.
    std::vector<double> times_in(const std::string& name) {
        const auto trajectory = open_trajectory(folder_ / name);
        std::vector<double> times;
        for (std::size_t frame = 0; trajectory->file().has_frame(frame); ++frame)
            times.push_back(trajectory->snapshot(frame).time);
        // A torn frame brings a note of its own.
        EXPECT_THAT(trajectory->take_notes(), testing::Each(mentions("has no box"))) << name;
        return times;
    }

    Folder folder_;
};

TEST_F(Safety, ALeftoverPartIsSetAsideAndMayBeTheInput) {
    succeed("run gas --time 0.8 --every 0.1 --out y.xyz");
    const std::string frames = folder_.read("y.xyz");
    rename(folder_ / "y.xyz", folder_ / "y.xyz.part");
    EXPECT_THAT(succeed("convert y.xyz.part y.xyz"), mentions("y.xyz.part", "y.unfinished-1.xyz"));
    EXPECT_TRUE(folder_.read("y.unfinished-1.xyz") == frames);
    EXPECT_EQ(times_in("y.xyz").size(), 9);

    const Words names{"a.dump.gz", "a.toml",    "a.spheres.xyz",
                      "log.csv",   "in.lammps", "spheres.data"};
    for (const std::string& name : names) folder_.write(name + ".part", name);
    const std::string notes =
        succeed("run " + large_gas + " --time 0 --out a.dump.gz --out a.toml --log log.csv") +
        succeed("export " + small_gas + " . --time 1");
    const Words aside{"a.unfinished-1.dump.gz",     "a.unfinished-1.toml",
                      "a.spheres.unfinished-1.xyz", "log.unfinished-1.csv",
                      "in.unfinished-1.lammps",     "spheres.unfinished-1.data"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        EXPECT_EQ(folder_.read(aside[i]), names[i]);
        EXPECT_THAT(notes, mentions(aside[i]));
    }
}

TEST_F(Safety, AJamKeepsTheFramesTheRowsAndAStateThatLoads) {
    // The second sphere reaches the first, which fills the box from wall to wall, after time 1.
    folder_.write("jam.toml",
                  "box.size = [1.0000000000001, 9, 9]\n[[sphere]]\nposition = [0.5, 2, 2]\n"
                  "[[sphere]]\nposition = [0.25, 4, 2]\nradius = 0.25\nvelocity = [0, -1, 0]\n");
    folder_.write("a.toml", "older");
    const std::string err = fail(
        "run jam.toml --time 5 --every 0.5 --out a.xyz --out a.toml --out a.data --out a.carom "
        "--log a.csv");
    EXPECT_THAT(err, mentions("jammed", "4 frames in a.xyz", "4 rows in a.csv", "in a.data",
                              "in a.unfinished-1.toml; the older a.toml is unchanged"));
    const double contact = 2 - std::sqrt(0.75 * 0.75 - 0.25 * 0.25);
    EXPECT_THAT(times_in("a.xyz"), ElementsAre(0, 0.5, 1, testing::DoubleNear(contact, 1e-6)));
    EXPECT_EQ(split(folder_.read("a.csv"), '\n').size(), 5);
    EXPECT_EQ(folder_.read("a.toml"), "older");
    EXPECT_NEAR(state_after(load_scene(folder_ / "a.unfinished-1.toml"), 0).time, contact, 1e-6);
    EXPECT_EQ(succeed("run a.carom --time 0"), "");
}

TEST_F(Safety, AFullDiskKeepsTheWholeFramesOfEveryOutputAndTheState) {
    const std::string run = "run " + small_gas + " --time 50 --every 0.25 --out ";
    for (const std::string name : {"a.xyz", "a.dump", "a.tsv", "a.xyz.gz"}) {
        SCOPED_TRACE(name);
        const Folder whole;
        ASSERT_EQ(run_carom(run + name, whole).status, 0);
        EXPECT_THAT(fail(run + name + " --out s.toml --log log.csv", {"prlimit", "--fsize=30000"}),
                    mentions("cannot write " + name, "free some space", "frames in " + name));
        EXPECT_THAT(folder_.names(), ElementsAre(name, "log.csv", "s.toml"));
        const std::size_t frames = times_in(name).size();
        const std::string kept = folder_.read(name);
        // No frame takes 4,000 bytes, so none that would have fitted is lost.
        EXPECT_GT(kept.size(), 26'000);
        EXPECT_THAT(whole.read(name), StartsWith(kept.substr(0, kept.size() - 10)));
        EXPECT_EQ(split(folder_.read("log.csv"), '\n').size(), frames + 1);
        EXPECT_EQ(load_scene(folder_ / "s.toml").time, 0.25 * static_cast<double>(frames));
        if (name.ends_with(".gz")) {
            EXPECT_EQ(Process({"gzip", "-t", name}, folder_.path()).wait().status, 0);
        }
        for (const std::string& file : folder_.names()) remove(folder_ / file);
    }
}

TEST_F(Safety, EachSignalThatEndsAJobIsAsCleanAsCtrlC) {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU}) {
        const std::string name = std::to_string(signal);
        const Outcome outcome =
            interrupt(fmt::format("run {0} --time 1e9 --every 1e3 --out {1}.xyz.gz --out {1}.toml",
                                  small_gas, name),
                      name + ".xyz.gz.part", signal);
        EXPECT_EQ(outcome.status, 128 + signal);
        EXPECT_THAT(outcome.out, mentions("collisions"));
        EXPECT_EQ(times_in(name + ".xyz.gz").back(), load_scene(folder_ / (name + ".toml")).time);
    }
    EXPECT_EQ(folder_.names().size(), 12);
}

TEST_F(Safety, ASignalThatIsIgnoredStaysSo) {
    Process run(
        carom_command("run " + small_gas + " --time 1e9 --every 100 --log a.csv", {"nohup"}),
        folder_.path());
    const auto rows = [&] { return std::ranges::count(folder_.read("a.csv.part"), '\n'); };
    ASSERT_TRUE(eventually([&] { return rows() > 0; }));
    run.signal(SIGHUP);
    const auto before = rows();
    EXPECT_TRUE(eventually([&] { return rows() > before + 5 || !run.running(); }));
    run.signal(SIGTERM);
    EXPECT_EQ(run.wait().status, 128 + SIGTERM);
}

TEST_F(Safety, AClosedStandardErrorHarmsNothing) {
    const std::string run = "run " + small_gas + " --time 1 --every 0.5 --out a.xyz";
    succeed(run);
    const std::string frames = folder_.read("a.xyz");
    // The second leaves a pipe whose reader is gone.
    for (const char* script : {R"("$0" "$@" 2>&-)", R"(exec 2> >(:); wait $!; "$0" "$@")"}) {
        remove(folder_ / "a.xyz");
        folder_.write("a.xyz.part", "this brings a note");
        EXPECT_EQ(run_carom(run, folder_, {"bash", "-c", script}).status, 0) << script;
        EXPECT_EQ(folder_.read("a.xyz"), frames);
    }
}

TEST_F(Safety, AnUnfinishedRunReplacesOnlyTheStateThatItContinues) {
    const std::string outputs = " --out a.xyz --out a.toml --log a.csv";
    succeed("run " + large_gas + " --time 0.2 --every 0.1" + outputs);
    std::map<std::string, std::string> older;
    for (const std::string& name : folder_.names()) older[name] = folder_.read(name);

    const Outcome mistake =
        interrupt("run " + large_gas + " --time 1e9 --every 1e8" + outputs, "a.csv.part", SIGINT);
    EXPECT_THAT(mistake.err,
                mentions("a.unfinished-1.xyz", "a.unfinished-1.toml", "a.unfinished-1.csv"));
    for (const auto& [name, content] : older) EXPECT_TRUE(folder_.read(name) == content) << name;
    EXPECT_EQ(load_scene(folder_ / "a.unfinished-1.toml").time,
              times_in("a.unfinished-1.xyz").back());

    interrupt("run a.toml --warmup 0.1 --time 1e9 --every 1e8" + outputs, "a.csv.part", SIGINT);
    EXPECT_EQ(load_scene(folder_ / "a.toml").time, times_in("a.unfinished-2.xyz").back());
    EXPECT_GT(load_scene(folder_ / "a.toml").time, 0.29);
    EXPECT_TRUE(folder_.read("a.xyz") == older["a.xyz"]);
}

TEST_F(Safety, NoOutputReplacesAnInputUnlessItContinuesAState) {
    succeed("run " + small_gas + " --time 1 --every 0.5 --out frames.csv");
    succeed("convert " + small_gas + " in.csv");
    succeed("convert " + small_gas + " spheres.data");
    succeed("convert " + large_gas + " state.toml");
    folder_.write("frames.toml", "[import]\nfile = \"frames.csv\"\n");
    folder_.write("in.toml", "[import]\nfile = \"in.csv\"\n");
    folder_.write("my.toml", "[[sphere]]  # my ball\nposition = [1, 1, 1]\nmass = 2\nid = 1\n");
    save_scene(load_scene("gas"), folder_ / "saved.toml");
    std::filesystem::create_symlink("frames.csv", folder_ / "link.csv");
    std::map<std::string, std::string> before;
    for (const std::string& name : folder_.names()) before[name] = folder_.read(name);

    for (const char* arguments :
         {"run frames.csv --time 1 --out ./frames.csv",
          "run frames.csv --time 1 --every 0.5 --out link.csv",
          "run frames.toml --time 1 --out frames.csv", "run in.csv --time 1 --log in.csv",
          "run in.toml --time 1 --log ./in.csv", "run in.toml --time 1 --out in.toml",
          "run my.toml --time 1 --out my.toml", "run saved.toml --time 1 --out saved.toml",
          "run state.toml --time 1 --out state.spheres.xyz", "convert my.toml my.toml",
          "run in.toml --time 1 --out in.csv", "convert in.toml in.csv",
          "convert frames.csv frames.csv --frame 0",
          "convert frames.csv frames.csv --set import.temperature=2",
          "export spheres.data . --time 1"}) {
        EXPECT_THAT(fail(arguments), mentions("replace the input", "choose another name"));
    }
    EXPECT_EQ(folder_.names().size(), before.size());
    for (const auto& [name, content] : before) EXPECT_TRUE(folder_.read(name) == content) << name;

    succeed("convert my.toml few.toml");
    for (const std::string name : {"few.toml", "state.toml", "in.csv"}) {
        succeed(fmt::format("run {0} --time 0.25 --out {0}", name));
        EXPECT_EQ(load_scene(folder_ / name).time, 0.25);
    }
}

TEST_F(Safety, AConversionKeepsTheFramesBeforeABadOne) {
    succeed("run " + small_gas + " --time 1 --every 0.5 --out a.xyz");
    folder_.write("a.xyz", folder_.read("a.xyz") + "1\n\nX nan 0 0\n");
    const std::string source = folder_.read("a.xyz");
    EXPECT_THAT(fail("convert a.xyz b.dump"), mentions("kept 3 frames in b.dump"));
    EXPECT_THAT(fail("convert a.xyz a.xyz"), mentions("kept 3 frames in a.unfinished-1.xyz"));
    EXPECT_THAT(times_in("b.dump"), ElementsAre(0, 0.5, 1));
    EXPECT_EQ(folder_.read("a.xyz"), source);
}

TEST_F(Safety, AKillAtAnyMomentLosesNothing) {
    const std::string run =
        "run s.toml --threads 1 --time 0.25 --every 0.125 --out s.toml --out t.xyz --log t.csv";
    succeed("convert " + large_gas + " s.toml");
    const auto began = std::chrono::steady_clock::now();
    succeed(run);
    const auto duration = std::chrono::steady_clock::now() - began;

    Random random(1, Random::places);
    std::set<std::string> made;  // Every trajectory that a kill has left.
    int kills = 0;
    for (int attempt = 0; attempt < 400 && kills < 40; ++attempt) {
        const double time = load_scene(folder_ / "s.toml").time;
        const std::string older = folder_.read("t.xyz");
        Process process(carom_command(run), folder_.path());
        std::this_thread::sleep_for(duration * random.uniform(0, 1.2));
        process.signal(SIGKILL);
        kills += process.wait().status == -SIGKILL ? 1 : 0;

        // The state loads, as the old one or the new one, and its spheres are of the same moment.
        const Scene state = load_scene(folder_ / "s.toml");
        ASSERT_THAT(state.time, testing::AnyOf(time, time + 0.25));
        const auto is_of_its_time = [&](const std::filesystem::path& version) {
            const std::string clock = fmt::format("Time={} ", Value{state.time}.text());
            return read_file(version).find(clock) != std::string::npos &&
                   load_scene(version).imported->particles->back().position ==
                       state.imported->particles->back().position;
        };
        EXPECT_TRUE(std::ranges::any_of(versions_of(folder_ / "s.spheres.xyz"), is_of_its_time));
        if (folder_.read("t.xyz") != older) {
            EXPECT_THAT(times_in("t.xyz"), ElementsAre(time, time + 0.125, time + 0.25));
        }
        if (!folder_.read("t.xyz.part").empty()) made.insert(folder_.read("t.xyz.part"));
    }
    EXPECT_EQ(kills, 40);
    EXPECT_THAT(made, testing::Not(IsEmpty()));
    succeed(run);
    for (const auto& version : versions_of(folder_ / "t.xyz")) made.erase(read_file(version));
    EXPECT_EQ(made.size(), 0);
}

}  // namespace
}  // namespace carom::test
