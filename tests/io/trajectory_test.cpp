#include <fmt/format.h>

#include "carom/io.hpp"
#include "io/particle_text.hpp"
#include "io/state_writer.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

class Trajectories : public ParticleText {
protected:
    /// About 2.6 MB, in which each sphere's x is its frame's place.
    static std::string long_file() {
        std::string text;
        Random random(1, Random::places);
        for (int frame = 0; frame < 100; ++frame) {
            text +=
                "100\r\nLattice=\"9 0 0 0 9 0 0 0 9\" Origin=\"0 0 0\" "
                "Properties=pos:R:3:radius:R:1\r\n";
            for (int i = 0; i < 100; ++i)
                text += fmt::format("{} {} 0 0.5{:230}\r\n", frame, random.uniform(0, 9), "");
        }
        return text;
    }

    std::string gzipped(const std::string& text) {
        folder_.write("plain", text);
        return Process({"gzip", "-1", "-c", "plain"}, folder_.path()).wait().out;
    }

    std::unique_ptr<Trajectory> saved(const std::vector<Snapshot>& frames,
                                      const std::string& name) {
        save(frames, name);
        return open_trajectory(folder_ / name);
    }
};

TEST_F(Trajectories, OpenByTheirFirstFrameAndGoToAnyOther) {
    const std::string text = long_file();
    const std::size_t half = text.size() / 2;
    for (const std::string& content :
         {text, utf16(text, true), gzipped(text.substr(0, half)) + gzipped(text.substr(half))}) {
        Trajectory& trajectory = open(content);
        EXPECT_EQ(trajectory.snapshot(0).spheres.size(), 100);
        EXPECT_EQ(trajectory.frames(), 1);
        EXPECT_FALSE(trajectory.is_indexed());
        while (!trajectory.index_more()) {
        }
        ASSERT_EQ(trajectory.frames(), 100);
        for (const std::size_t frame : {99, 3, 50, 49, 85, 0, 42})
            EXPECT_EQ(trajectory.snapshot(frame).spheres.at(99).position.x, frame);
    }
}

TEST_F(Trajectories, GoOnAfterACancelAndKeepWhatPrecedesAFault) {
    struct Cancelled {};
    Trajectory& trajectory = open(long_file() + "oops\n");
    trajectory.set_progress([](double share) {
        if (share > 0.5) throw Cancelled{};
    });
    EXPECT_THROW((void)trajectory.find(-1), Cancelled);
    trajectory.set_progress({});
    EXPECT_THAT(error_from([&] { (void)trajectory.find(-1); }), mentions("a:10201:", "oops"));
    ASSERT_EQ(trajectory.frames(), 100);
    EXPECT_EQ(trajectory.snapshot(70).spheres.at(0).position.x, 70);
}

TEST_F(Trajectories, FromAGzipThatBreaksOffKeepTheirWholeFrames) {
    const std::string packed = gzipped(long_file());
    Trajectory& trajectory = open(packed.substr(0, packed.size() / 2));
    const std::size_t last = trajectory.find(-1);
    EXPECT_NEAR(static_cast<double>(last), 49, 3);
    EXPECT_EQ(trajectory.snapshot(last).spheres.at(99).position.x, last);
    EXPECT_THAT(notes(), Contains(mentions("dropped")));
    const std::string table = gzipped("x,y,z\n1,2,3\n4,5,6\n");
    EXPECT_THAT(refusal_of(table.substr(0, table.size() - 4)), mentions("cut short"));
}

TEST_F(Trajectories, TellOfADroppedFrameHoweverManyNotesCameBefore) {
    const std::string start = "2\nProperties=pos:R:3:q:R:1\n0 0 0 1\n";
    std::string text;
    for (int frame = 0; frame < 100; ++frame) text += start + "1 1 1 nan\n";
    Trajectory& trajectory = open(text + start);
    for (std::size_t frame = 0; trajectory.file().has_frame(frame); ++frame)
        (void)trajectory.snapshot(frame);
    EXPECT_THAT(notes(),
                testing::AllOf(Contains(mentions("dropped")), testing::SizeIs(testing::Lt(40))));
}

TEST_F(Trajectories, HaveOneRadiusOneBoxAndOneTypeForANameInAllFrames) {
    const std::string text =
        "2\n\nO 0 0 0\nH 4 0 0\n2\n\nH 0 0 0\nO 0 1 0\n2\n\nH 0 0 0\nO 0 0 2\n";
    Trajectory& trajectory = open(text);
    const Snapshot last = trajectory.snapshot(trajectory.find(-1));
    const Snapshot first = trajectory.snapshot(0);
    EXPECT_EQ(first.spheres.at(0).radius, 0.5);
    EXPECT_EQ(last.spheres.at(0).radius, 0.5);
    EXPECT_EQ(load_scene(folder_ / "a").imported->radius, 0.5);
    EXPECT_EQ(first.box.size, last.box.size);
    EXPECT_EQ(first.spheres.at(1).type, last.spheres.at(0).type);
    EXPECT_EQ(std::ranges::count_if(notes(), testing::Matches(mentions("no radii"))), 1);
}

Snapshot awkward_state(std::int64_t seed) {
    Snapshot state = state_after(random_scene(seed, 20), 0);
    Random random(seed, Random::places);
    Column column{"c_heat[2]"};
    for (Particle& sphere : state.spheres) {
        sphere.spin.z = random.uniform(-1, 1) * 1e-30;
        column.values.push_back(random.uniform(-1e9, 1e9));
    }
    state.columns = std::make_shared<std::vector<Column>>(1, column);
    return state;
}

TEST_F(Trajectories, KeepEveryBitThroughEveryFormat) {
    std::int64_t seed = 0;
    for (const std::string extension :
         {".xyz", ".extxyz.gz", ".dump", ".lammpstrj.gz", ".csv", ".TSV", ".data", ".data.gz"}) {
        SCOPED_TRACE(extension);
        const bool is_data = extension.starts_with(".data");
        std::vector frames{awkward_state(++seed)};
        if (!is_data) frames.push_back(awkward_state(++seed));
        const auto trajectory = saved(frames, "é b" + extension);
        ASSERT_EQ(trajectory->find(-1) + 1, frames.size());
        const Snapshot read = trajectory->snapshot(frames.size() - 1);
        ASSERT_EQ(read.spheres.size(), frames.back().spheres.size());
        for (std::size_t i = 0; i < read.spheres.size(); ++i) {
            const auto bits = [](const Particle& s) {
                return std::tuple(s.id, s.position, s.velocity, s.spin, s.radius);
            };
            const Particle& written = frames.back().spheres[i];
            EXPECT_EQ(bits(read.spheres[i]), bits(written));
            EXPECT_NEAR(read.spheres[i].mass / written.mass, 1, is_data ? 1e-15 : 0);
        }
        if (is_data) continue;
        EXPECT_EQ(read.columns->at(0).values, frames.back().columns->at(0).values);
    }
}

TEST_F(Trajectories, KeepATiltedBoxAndTheirSpecies) {
    for (const char* edges : {"4 0 0 -1 5 0 2 1 6", "0 2 2 2 0 2 2 2 0"}) {
        const Snapshot frame =
            shown(fmt::format("2\nLattice=\"{}\" Origin=\"1 2 3\"\nFE 0 0 0\nbig 9 9 9\n", edges));
        for (const char* name : {"b.xyz", "b.dump", "b.data"}) {
            const Snapshot read = saved({frame}, name)->snapshot(0);
            EXPECT_EQ(read.tilted_box.value(), frame.tilted_box.value()) << name;
            EXPECT_EQ(read.box.origin, (Vec3{1, 2, 3}));
        }
        EXPECT_THAT(column_of(saved({frame}, "b.csv")->snapshot(0), "element"), ElementsAre(26, 0));
        EXPECT_THAT(folder_.read("b.xyz"), mentions("\nFe 0 0 0 ", "\nX 9 9 9 "));
        EXPECT_THAT(error_from([&] { save_state(frame, folder_ / "b.toml"); }), mentions("tilted"));
    }
}

TEST_F(Trajectories, WriteNoColumnsNameAsAFormulaOrAsAnotherQuantity) {
    const Snapshot frame = shown("x;y;z;radius;r;=1+cmd|'a, b';xs;[2Jpos\n1;2;3;4;5;6;7;8\n");
    for (const char* name : {"b.csv", "b.xyz", "b.dump"}) {
        const Snapshot read = saved({frame}, name)->snapshot(0);
        EXPECT_TRUE(same_bits(read, frame)) << name;
        ASSERT_EQ(read.columns->size(), 4);
        EXPECT_THAT(folder_.read(name), testing::Not(testing::ContainsRegex("=1\\+|cmd\\||'")));
    }
}

TEST_F(Trajectories, SavedAsASceneKeepObstaclesSensorsAndTheColumnThatColoursThem) {
    Snapshot frame = shown("x,y,z,r,heat (J)\n1,2,3,0.5,7\n");
    frame.obstacles = {{.shape = ObstacleShape::sphere, .center = Vec3{9}, .radius = 1}};
    frame.sensors = {{"left", {Vec3{0}, Vec3{1}}}};
    StateWriter writer(folder_ / "b.toml");
    writer.write(frame, {.view = {.color = "heat (J)"}});
    writer.commit();
    const Scene scene = load_scene(folder_ / "b.toml");
    EXPECT_EQ(scene.obstacles.at(0).radius, 1);
    EXPECT_EQ(scene.sensors.at(0).name, "left");
    EXPECT_THAT(column_of(state_after(scene, 0), scene.view.color), ElementsAre(7));
}

TEST_F(Trajectories, SavedAsASceneSayThatOtherColumnsAreLeftOut) {
    StateWriter writer(folder_ / "b.toml");
    writer.write(shown("x,y,z,r,heat\n1,2,3,0.5,7\n"), {});
    EXPECT_THAT(writer.take_notes(), ElementsAre(mentions("b.toml", "columns are left out")));
}

}  // namespace
}  // namespace carom::test
