#include <cstring>

#include "carom/io.hpp"
#include "io/formats/gsd_layout.hpp"
#include "io/particle_text.hpp"
#include "io/state_writer.hpp"

// GSD and VTK, by themselves. tests/python tries them on other programs.

namespace carom::test {
namespace {

class BinaryFormats : public ParticleText {
protected:
    /// Frames of a run whose count changes, and starts at 0.
    static std::vector<Snapshot> poured_frames(int count, const std::string& more = "") {
        Simulation run(
            scene_with("box.origin=[100,-3,0.1] box.periodic=[true,false,false] "
                       "physics.friction=0.5 material.name=tin inlet.material=tin inlet.type=-4 "
                       "inlet.region=[[100,-3,0],[110,7,11]] inlet.rate=8 inlet.temperature=30 "
                       "inlet.radius=[0.3,0.6] inlet.density=2 " +
                       more),
            1);
        std::vector<Snapshot> frames;
        for (int frame = 0; frame < count; ++frame, run.advance(0.25))
            frames.push_back(run.snapshot());
        return frames;
    }

    std::string written(const std::string& name, const std::vector<Snapshot>& frames) {
        save(frames, name);
        return folder_.read(name);
    }
};

TEST_F(BinaryFormats, GsdKeepsSevenDigitsOfEverything) {
    for (const char* more : {"", "physics.dimensions=2"}) {
        const std::vector<Snapshot> frames = poured_frames(20, more);
        Trajectory& file = open(written("a.gsd", frames));
        ASSERT_EQ(file.find(-1), 19);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const Snapshot& saved = frames[frame];
            const Snapshot read = file.snapshot(frame);
            EXPECT_EQ(read.time, saved.time);
            EXPECT_EQ(read.box.origin, saved.box.origin);
            EXPECT_EQ(read.box.size, saved.box.size);
            EXPECT_EQ(read.box.periodic, saved.box.periodic);
            EXPECT_EQ(read.physics.dimensions, saved.physics.dimensions);
            EXPECT_EQ(read.physics.friction, 0.5);
            ASSERT_EQ(read.spheres.size(), saved.spheres.size());
            for (std::size_t i = 0; i < read.spheres.size(); ++i) {
                const Particle& a = read.spheres[i];
                const Particle& b = saved.spheres[i];
                EXPECT_TRUE(near(a.position, b.position, 2e-6));
                EXPECT_TRUE(near(a.velocity, b.velocity, 2e-7 * length(b.velocity)));
                EXPECT_TRUE(near(a.spin, b.spin, 3e-7 * length(b.spin)));
                EXPECT_NEAR(a.radius, b.radius, 1e-7);
                EXPECT_NEAR(a.mass, b.mass, 2e-7);
                EXPECT_EQ(std::tie(a.id, a.type, a.image, a.material),
                          std::tie(b.id, b.type, b.image, b.material));
            }
        }
        EXPECT_THAT(notes(), testing::IsEmpty());
    }
}

TEST_F(BinaryFormats, GsdLeavesOutAColumnInFramesWhereItHasGaps) {
    std::vector frames(3, state_after(scene_with("fill.count=2"), 0));
    frames[0].columns = std::make_shared<std::vector<Column>>(1, Column{"charge", {3, 4}});
    frames[2].columns = std::make_shared<std::vector<Column>>(1, Column{"charge", {3, NAN}});
    Trajectory& file = open(written("a.gsd", frames));
    ASSERT_EQ(file.find(-1), 2);
    EXPECT_THAT(column_of(file.snapshot(0), "charge"), testing::ElementsAre(3, 4));
    EXPECT_FALSE(file.snapshot(1).columns);
    EXPECT_THAT(notes(), testing::IsEmpty());
    EXPECT_FALSE(file.snapshot(2).columns);
    EXPECT_THAT(notes(), testing::Contains(mentions("a: the column \"charge\" is left out")));
}

TEST_F(BinaryFormats, GsdRefusesWhatFloatsCannotHold) {
    const Snapshot speck = state_after(scene_with("sphere.position=5 sphere.mass=1e-45"), 0);
    EXPECT_THAT(error_from([&] { save_state(speck, folder_ / "a.gsd"); }),
                mentions("particles/mass", "other units"));
    EXPECT_THAT(error_from([&] { save_state(speck, folder_ / "a.gsd.gz"); }),
                mentions("end the name with"));
    EXPECT_THAT(folder_.names(), testing::IsEmpty());
}

TEST_F(BinaryFormats, GsdThatIsCutShortKeepsItsWholeFramesOrSaysWhy) {
    const std::string whole = written("a.gsd", poured_frames(5));
    EXPECT_EQ(open(whole.substr(0, whole.size() - 3)).find(-1), 3);
    EXPECT_THAT(notes(), testing::Contains(mentions("cut short", "frame 4")));
    EXPECT_THAT(refusal_of(whole.substr(0, 100)), mentions("damaged", "header", "; copy"));
    EXPECT_THAT(refusal_of(whole.substr(0, 900)), mentions("damaged", "index"));
    EXPECT_THAT(
        error_from([&] { (void)load_scene(folder_.write("b.gsd", std::string(300, 'x'))); }),
        mentions("b.gsd", "does not start as a GSD file"));
    EXPECT_THAT(refusal_of(replaced(whole, "hoomd", "other")), mentions("schema is \"other\""));
}

TEST_F(BinaryFormats, GsdWithAnyWordChangedGivesSpheresOrAnError) {
    const std::string whole = written("a.gsd", std::vector{poured_frames(2).back()});
    gsd::Header header;
    std::memcpy(static_cast<void*>(&header), whole.data(), sizeof header);
    int refused = 0;
    for (std::size_t at = 8; at < header.index_place + 18 * sizeof(gsd::Entry); at += 4) {
        std::string changed = whole;
        changed.replace(at, 4, "\xFF\xFF\xFF\x7F");
        const std::string refusal = refusal_of(changed);
        if (refusal == "nothing was thrown") continue;
        ++refused;
        EXPECT_THAT(refusal, mentions("; ")) << at;
    }
    EXPECT_GT(refused, 100);
}

TEST_F(BinaryFormats, AreWholeAfterEachFrameAndGoOnFromAnyOfThem) {
    const std::vector<Snapshot> frames = poured_frames(30);
    for (const std::string name : {"a.gsd", "a.pvd"}) {
        const std::string unbroken = written(name, frames);
        const Folder other;
        SafeFile::Mark mark;
        StateWriter::Progress progress;
        {
            StateWriter killed(other / name);
            for (std::size_t frame = 0; frame < 25; ++frame) {
                killed.write(frames[frame], {});
                if (frame == 3)
                    std::tie(mark, progress) = std::pair{killed.file().mark(), killed.progress()};
                const std::string part = other.read(name + ".part");
                if (name == "a.gsd") {
                    EXPECT_EQ(open(part).find(-1), frame);
                } else {
                    EXPECT_TRUE(part.ends_with("</VTKFile>\n"));
                }
            }
        }
        StateWriter resumed(other / name, SafeFile::find_remains(other / name, mark, 0), progress);
        for (const Snapshot& frame : std::span(frames).subspan(4)) resumed.write(frame, {});
        resumed.commit();
        EXPECT_TRUE(other.read(name) == unbroken) << name;
    }
}

TEST_F(BinaryFormats, AnOlderSeriesStaysWholeUntilItIsReplaced) {
    const std::vector<Snapshot> frames = poured_frames(3);
    written("a&b.pvd", frames);
    folder_.write("a&b.frames/mine.txt", "notes");
    const std::string first = folder_.read("a&b.frames/spheres_000000.vtp");
    StateWriter second(folder_ / "a&b.pvd");
    second.write(frames[2], {});
    EXPECT_EQ(folder_.read("a&b.frames/spheres_000000.vtp"), first);
    second.commit();
    EXPECT_THAT(folder_.read("a&b.pvd"), mentions("\"a&#38;b.frames-2/spheres_000000.vtp\""));
    EXPECT_FALSE(exists(folder_ / "a&b.frames/spheres_000002.vtp"));
    EXPECT_EQ(folder_.read("a&b.frames/mine.txt"), "notes");
    EXPECT_THAT(refusal_of(first), mentions("VTK", "does not read"));
}

}  // namespace
}  // namespace carom::test
