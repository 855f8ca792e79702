#include <algorithm>

#include "carom/io.hpp"
#include "carom/version.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

class CommandLine : public testing::Test {
protected:
    void expect_refusal(const std::string& arguments, int status, const std::string& cause) {
        SCOPED_TRACE(arguments);
        const std::vector<std::string> files = folder_.names();
        const Outcome outcome =
            run_carom(arguments, folder_, {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY"});
        EXPECT_EQ(outcome.status, status);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, mentions(cause));
        EXPECT_EQ(folder_.names(), files);
    }

    Folder folder_;
};

TEST_F(CommandLine, ThatIsWrongExitsWithTwo) {
    expect_refusal("run gas", 2, "--time is required");
    expect_refusal("run --time 1", 2, "SCENE is required");
    expect_refusal("run gas --time -1", 2, "a time of 0 or more");
    expect_refusal("run gas --time nan", 2, "a time of 0 or more");
    expect_refusal("run gas --time 1 --every 0", 2, "a time above 0");
    expect_refusal("run gas --time 1 --threads 0", 2, "1 or more");
    expect_refusal("run gas --time 1 --set seed", 2, "KEY=VALUE");
    expect_refusal("run gas --time 1 --fast", 2, "--fast");
    expect_refusal("render gas --out a.png --size 10", 2, "like 1280x720");
    expect_refusal("rendr gas", 2, "did you mean \"render\"?");
    expect_refusal("render gas --out a.mp4 --fps 0", 2, "from 1 to 240");
    expect_refusal("info", 2, "FILE is required");
    expect_refusal("convert gas", 2, "FILE is required");
    expect_refusal("export gas job", 2, "--time is required");
}

TEST_F(CommandLine, WithBadInputExitsWithOneAndLeavesNoFile) {
    folder_.write("full.toml", "[[fill]]\n\ncount = 5000\n");
    expect_refusal("run full.toml --time 1 --out a.xyz", 1, "full.toml:3: no room");
    expect_refusal("run gone.toml --time 1", 1, "no such file");
    expect_refusal("run gas --time 1 --set fill.mass=0", 1,
                   "--set \"fill.mass=0\": fill.0.mass must be");
    expect_refusal("run gas --time 1 --frame 0", 1, "--frame needs a particle file");
    expect_refusal("run gas --time 1e9 --out a.pdb", 1, ".xyz");
    expect_refusal("run gas --time 1e9 --out nowhere/a.xyz", 1, "make its folder");
    expect_refusal("run gas --time 1e9 --out a.xyz --out ./a.xyz", 1, "its own name");
    expect_refusal("run gas --time 1e9 --log a.txt", 1, ".csv");
    expect_refusal("convert gas a.toml.gz", 1, "end the name with");
    expect_refusal("export conveyor job --time 1", 1, "cannot carry obstacle.0.belt");
    expect_refusal("export gas job --time 1 --set box.temperature=1", 1, "thermal walls");
    expect_refusal("export gas job --time 1 --set box.target_size=12", 1, "a piston");
    expect_refusal("export gas job --time 1 --set physics.restitution_falloff=1", 1,
                   "falls with speed");
    expect_refusal("export gas job --time 1 --set fill.count=0", 1, "no spheres");
    expect_refusal("export gas job --time 1e9", 1, "shorter --time");
    expect_refusal("presets gass", 1, "did you mean \"gas\"?");
}

TEST_F(CommandLine, WithoutADisplaySaysWhatToDo) {
    for (const char* arguments : {"", "discs", "view gas --out a.toml"})
        expect_refusal(arguments, 1, "carom run");
}

TEST_F(CommandLine, ListsPresetsAndPrintsOneAsASceneThatAFileOfItsNameOverrides) {
    EXPECT_THAT(run_carom("presets", folder_).out, mentions("gas ", "discs ", "million "));
    folder_.write("mine.toml", run_carom("presets discs", folder_).out);
    EXPECT_THAT(run_carom("run mine.toml --time 0", folder_).out, mentions(" 800,"));
    folder_.write("gas", "1\n\nX 0 0 0\n");
    const Outcome outcome = run_carom("run --set import.radius=1 gas --time 0 --json", folder_);
    EXPECT_THAT(outcome.out, mentions("\"spheres\":1,"));
    EXPECT_THAT(outcome.err, mentions("note: "));
}

TEST_F(CommandLine, ListsEachPresetOnOneLine) {
    const std::string list = run_carom("presets", folder_).out;
    EXPECT_EQ(std::ranges::count(list, '\n'), std::ssize(presets()));
}

TEST_F(CommandLine, ShowsAProgressBarOnlyOnATerminal) {
    const Words run = carom_command("run gas --time 1e9");
    const std::string script =
        "import os, pty, signal, sys\n"
        "child, terminal = pty.fork()\n"
        "if child == 0: os.execv(sys.argv[1], sys.argv[1:])\n"
        "print(os.read(terminal, 99)); os.kill(child, signal.SIGKILL)";
    Words command{CAROM_PYTHON, "-c", script};
    command.insert(command.end(), run.begin(), run.end());
    EXPECT_THAT(Process(command, folder_.path()).wait().out, mentions("running [", "0%"));
    EXPECT_EQ(run_carom("run gas --time 200", folder_).err, "");
}

TEST_F(CommandLine, ExplainsItself) {
    EXPECT_EQ(run_carom("--version", folder_).out, "carom " + std::string(version()) + "\n");
    EXPECT_THAT(run_carom("--help", folder_).out, mentions("view", "run", "render", "presets"));
    EXPECT_THAT(run_carom("run --help", folder_).out, mentions("--warmup T", "--set KEY=VALUE"));
}

}  // namespace
}  // namespace carom::test
