#include <csignal>
#include <thread>

#include "carom/io.hpp"
#include "render/pixels.hpp"
#include "window/desktop.hpp"

namespace carom::test {
namespace {

using namespace std::chrono_literals;
using WindowLife = Desktop;

/// Hundredths of a second that a process has spent on the processor.
int processor_ticks(const Process& process) {
    const Words fields = split(read_file("/proc/" + std::to_string(process.id()) + "/stat"), ' ');
    return std::stoi(fields.at(13)) + std::stoi(fields.at(14));
}

TEST_F(WindowLife, ShowsMovingSpheresAndUsesNoProcessorOncePaused) {
    open("gas --set view.plot=none");
    const Image first = screenshot();
    const double beside_panel = 1 - 320.0 / first.size.x;
    EXPECT_GT(colorful_share(first), 0.1 * beside_panel);
    xdotool("key space");
    EXPECT_TRUE(eventually([&] {
        const int before = processor_ticks(*viewer_);
        std::this_thread::sleep_for(1500ms);
        return processor_ticks(*viewer_) - before <= 1;
    }));
    const Scene saved = quit();
    EXPECT_GT(saved.time, 0);
    EXPECT_TRUE(saved.view.paused);
}

TEST_F(WindowLife, SurvivesBeingHiddenAndShrunkToNothing) {
    open("gas");
    xdotool("windowunmap --sync " + window_ + " sleep 0.3 windowmap --sync " + window_);
    xdotool("windowsize --sync " + window_ + " 1 1 sleep 0.3 windowsize --sync " + window_ +
            " 900 700");
    move_to({500, 300});
    EXPECT_TRUE(eventually([&] { return screenshot().size == glm::ivec2{900, 700}; }));
    EXPECT_EQ(quit().spheres.size(), 1000);
}

TEST_F(WindowLife, OpensAndClosesItsHelp) {
    open("gas --paused");
    xdotool("key F1");
    EXPECT_TRUE(eventually([&] { return shows("help.close"); }));
    xdotool("key Escape");
    EXPECT_TRUE(eventually([&] { return !shows("help.close"); }));
}

TEST_F(WindowLife, DoublesItsPanelOnADenseScreen) {
    open("gas --paused --size 900x750");
    const glm::ivec2 usual = place_of("fold.box");
    quit();
    folder_.write("resources", "Xft.dpi: 192\n");
    on_display({"xrdb", "-nocpp", "resources"});
    open("gas --paused --size 1800x1500");
    EXPECT_LT(distance(Vec2(place_of("fold.box")), 2.0 * Vec2(usual)), 12);
    click("matrix");
    EXPECT_EQ(quit().view.rotation, RotationMode::matrix);
}

TEST_F(WindowLife, AnswersTheMouseInAStormOfCollisionsAndSavesAtCtrlC) {
    open("gas --set fill.temperature=1e30");
    click("matrix");
    screenshot();
    viewer_->signal(SIGINT);
    EXPECT_EQ(viewer_->wait().status, 130);
    EXPECT_EQ(load_scene(folder_ / "saved.toml").view.rotation, RotationMode::matrix);
}

TEST_F(WindowLife, KeepsItsStateBesideAnOlderFileAtAHangUpOrWhenTheDisplayGoes) {
    folder_.write("saved.toml", "older");
    open("gas --set fill.count=7");
    viewer_->signal(SIGHUP);
    EXPECT_EQ(viewer_->wait().status, 128 + SIGHUP);
    open("gas --set fill.count=8");
    server_.signal(SIGTERM);
    const Outcome outcome = viewer_->wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, mentions("saved.unfinished-2.toml"));
    EXPECT_EQ(load_scene(folder_ / "saved.unfinished-1.toml").spheres.size(), 7);
    EXPECT_EQ(load_scene(folder_ / "saved.unfinished-2.toml").spheres.size(), 8);
    EXPECT_EQ(folder_.read("saved.toml"), "older");
}

TEST_F(WindowLife, ExplainsWhyItCannotStart) {
    const Outcome old_driver =
        run_carom("", folder_, {"env", display_, "MESA_GL_VERSION_OVERRIDE=3.0"});
    EXPECT_EQ(old_driver.status, 1);
    EXPECT_THAT(old_driver.err, mentions("OpenGL 3.3", "update the graphics driver"));
    const Outcome crowded =
        run_carom("gas --set fill.count=9000 --out a.toml", folder_, {"env", display_});
    EXPECT_EQ(crowded.status, 1);
    EXPECT_THAT(crowded.err, mentions("no room"));
    EXPECT_THAT(folder_.names(), testing::ElementsAre("config"));
}

TEST_F(WindowLife, ShowsTheSamplesFromExaDem) {
    const std::filesystem::path samples = CAROM_SAMPLES;
    if (samples.empty())
        GTEST_SKIP() << "configure with -DCAROM_SAMPLES=FOLDER to read other programs' files";
    for (const auto& [name, count] :
         {std::pair{"exadem_735.xyz", 736}, {"exadem_dem_pos_vel_000008000.xyz", 200}}) {
        copy_file(samples / name, folder_ / name);
        open(name);
        xdotool("key Escape");  // A file without radii asks for one, over a dimmed scene.
        EXPECT_GT(colorful_share(screenshot()), 0.02);
        EXPECT_EQ(quit().spheres.size(), count);
    }
}

}  // namespace
}  // namespace carom::test
