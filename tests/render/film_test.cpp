#include <fmt/format.h>

#include <csignal>

#include "render/films.hpp"
#include "support/process.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;

const std::string front =
    " --size 120x120 --set view.orientation=[1,0,0,0] --set view.projection=orthographic"
    " --set view.target=5 --set view.distance=20 --set view.color=material --set "
    "view.occlusion=false";

class Film : public testing::Test {
protected:
    void SetUp() override {
        if (Process({"ffmpeg", "-version"}, "/").wait().status != 0)
            GTEST_SKIP() << "install ffmpeg to run this";
    }

    /// The x of the one sphere in a picture from the `front`, where a unit is ten pixels.
    static double place_in(const Image& image) { return 5 + colorful_offset(image) / 10; }

    std::vector<double> places_in(const std::string& name) {
        std::vector<double> seen;
        for (const Image& frame : frames_of_film(folder_ / name)) seen.push_back(place_in(frame));
        return seen;
    }

    void expect_places(const std::string& arguments, const std::string& name,
                       const std::vector<double>& places) {
        SCOPED_TRACE(arguments);
        const Outcome outcome =
            run_carom("render " + arguments + " --out=" + name + front, folder_);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(places_in(name), testing::Pointwise(testing::DoubleNear(0.2), places));
    }

    Folder folder_;
};

TEST_F(Film, OfARunKeepsTimeWhateverItsNameLooksLike) {
    folder_.write("a.toml",
                  "view.speed = 2\n[[sphere]]\nposition = [2, 5, 5]\nvelocity = [2, 0, 0]\n");
    expect_places("a.toml --time 2 --fps 4", "-a:$(b);%d.mp4", {2, 3, 4, 5, 6});
    expect_places("a.toml --time 0 --fps 1 --turntable", "a.gif", {2, 3.5, 6.5, 8, 6.5, 3.5});
}

TEST_F(Film, OfAFileShowsEachFrameUnmovedThoughItsBoxIsTilted) {
    std::string frames;
    for (const int x : {3, 10, 6})
        frames += fmt::format("1\nLattice=\"8 0 0 1 8 0 0 0 8\" Origin=\"0 0 0\"\nX {} 5 5\n", x);
    folder_.write("a.xyz", frames);
    expect_places("a.xyz", "a.gif", {3, 10, 6});
    expect_places("a.xyz --frame 1", "a.mp4", {10, 6});
    ASSERT_EQ(run_carom("render a.xyz --out a.png" + front, folder_).status, 0);
    EXPECT_NEAR(place_in(read_png(folder_ / "a.png")), 6, 0.1);
}

TEST_F(Film, IsFinishedAtCtrlC) {
    Process render(
        carom_command("render gas --set fill.count=20 --time 3000 --size 64x64 --out a.mp4"),
        folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("a.mp4.part").empty(); }));
    render.signal(SIGINT);
    EXPECT_EQ(render.wait().status, 130);
    EXPECT_THAT(folder_.names(), ElementsAre("a.mp4"));
    EXPECT_EQ(Process({"ffmpeg", "-xerror", "-i", "a.mp4", "-f", "null", "-"}, folder_.path())
                  .wait()
                  .status,
              0);
}

TEST_F(Film, IsKeptBesideAnOlderOneWhenEveryProcessOfTheJobIsTerminated) {
    folder_.write("a.mp4", "older");
    Process render(
        carom_command("render gas --set fill.count=20 --time 3000 --size 64x64 --out a.mp4"),
        folder_.path());
    ASSERT_TRUE(eventually([&] { return !folder_.read("a.mp4.part").empty(); }));
    const pid_t ffmpeg =
        std::stoi(read_file(fmt::format("/proc/{0}/task/{0}/children", render.id())));
    kill(ffmpeg, SIGTERM);
    render.signal(SIGTERM);
    const Outcome outcome = render.wait();
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_THAT(outcome.err, mentions("frames in a.unfinished-1.mp4"));
    EXPECT_EQ(folder_.read("a.mp4"), "older");
    EXPECT_FALSE(places_in("a.unfinished-1.mp4").empty());
}

TEST_F(Film, KeepsTheFramesBeforeABadOne) {
    folder_.write("a.xyz", "1\nLattice=\"8 0 0 0 8 0 0 0 8\" Origin=\"0 0 0\"\nX 3 5 5\n");
    folder_.write("a.xyz", folder_.read("a.xyz") + folder_.read("a.xyz") + "1\n\nX nan 5 5\n");
    const Outcome outcome =
        run_carom("render a.xyz --set import.radius=0.5 --out a.gif" + front, folder_);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, mentions("kept 2 frames in a.gif"));
    EXPECT_THAT(places_in("a.gif"), testing::Pointwise(testing::DoubleNear(0.2), {3.0, 3.0}));
}

TEST_F(Film, OrPictureThatRunsOutOfMemoryLeavesOnlyOurMessage) {
    const auto render = [&](const std::string& arguments, int megabytes) {
        return run_carom(
            arguments, folder_,
            {"env", "-u", "CAROM_GL_DEBUG", "prlimit", fmt::format("--as={}000000", megabytes)});
    };
    if (render("--version", 200).status != 0) GTEST_SKIP() << "a sanitizer needs more addresses";
    // Where the driver fails, and whether it survives that, depends on the limit.
    for (int megabytes = 200; megabytes <= 650; megabytes += 30) {
        const std::string name = megabytes % 60 == 20 ? "a.png" : "a.gif";
        const Outcome outcome =
            render("render gas --threads 1 --size 9000x9000 --out " + name, megabytes);
        EXPECT_EQ(outcome.status, 1) << megabytes;
        EXPECT_THAT(split(outcome.err, '\n'), ElementsAre(testing::StartsWith("carom: ")));
        EXPECT_THAT(folder_.names(), testing::IsEmpty());
    }
}

TEST_F(Film, ThatCannotBeMadeSaysWhyAndLeavesTheOlderOne) {
    folder_.write("a.gif", "older");
    const std::string film =
        "render gas --set fill.count=100 --time 0.2 --size 160x120 --out a.gif";
    EXPECT_THAT(run_carom(film, folder_, {"env", "PATH=/nowhere"}).err,
                mentions("need ffmpeg", "install"));
    const Outcome full = run_carom(
        film, folder_, {"env", "MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=4000"});
    EXPECT_EQ(full.status, 1);
    EXPECT_THAT(full.err, mentions("ffmpeg failed", "room"));
    EXPECT_EQ(run_carom(film + " --fps 60", folder_).status, 2);
    EXPECT_EQ(run_carom("render gas --out a.png --turntable", folder_).status, 2);
    EXPECT_THAT(folder_.names(), ElementsAre("a.gif"));
    EXPECT_EQ(folder_.read("a.gif"), "older");
}

}  // namespace
}  // namespace carom::test
