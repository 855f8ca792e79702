#include "io/carom_file.hpp"

#include "base/archive.hpp"
#include "base/random.hpp"
#include "carom/io.hpp"
#include "io/load.hpp"
#include "io/state_writer.hpp"
#include "io/summary.hpp"
#include "sim/engine.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class CaromFile : public testing::Test {
protected:
    /// A run with something in each part of its ledger.
    static Simulation busy_run(const std::string& more = "") {
        Simulation run(scene_with("fill.count=30 box.size=6 box.temperature=2 box.target_size=5.5 "
                                  "physics.restitution=0.8 physics.friction=0.4 sensor.name=s "
                                  "sensor.region=[[0,0,0],[3,6,6]] " +
                                  more),
                       1);
        run.advance(2.3);
        return run;
    }

    static std::string summary_of(const Simulation& run) { return summary_json(run.measure(), 0); }

    /// Gives the bytes their right checksum, as if a carom had written them.
    void write_sealed(const std::string& bytes) {
        folder_.write("a.carom", bytes + to_bytes(checksum_of(bytes)).substr(1));
    }

    void change_fields(const std::function<void(SavedFields&)>& change) {
        const std::string bytes = folder_.read("a.carom");
        SavedFields fields;
        from_bytes(std::string_view(bytes).substr(12, bytes.size() - 16), fields);
        change(fields);
        write_sealed(bytes.substr(0, 12) + to_bytes(fields));
    }

    std::string refusal() {
        return error_from([&] { const Simulation run(load_scene(file_), 1); });
    }

    Folder folder_;
    const std::filesystem::path file_ = folder_ / "a.carom";
};

TEST_F(CaromFile, ContinuesAnySceneToTheBit) {
    for (int seed = 1; seed <= 25; ++seed) {
        const Scene scene = random_scene(seed, 50);
        const double span = 3 * crossing_time(state_after(scene, 0));
        Simulation unbroken(scene, 1);
        unbroken.advance(span);
        unbroken.save(file_);
        Simulation continued(load_scene(file_), 2);
        EXPECT_THAT(continued.notes(), IsEmpty());
        EXPECT_EQ(summary_of(continued), summary_of(unbroken)) << seed;
        unbroken.advance(span);
        continued.advance(span);
        EXPECT_EQ(summary_of(continued), summary_of(unbroken)) << seed;
        unbroken.save(file_);
        continued.save(folder_ / "b.carom");
        EXPECT_TRUE(folder_.read("a.carom") == folder_.read("b.carom")) << seed;
    }
}

TEST_F(CaromFile, ContinuesPilesToTheBitFromTheMiddleOfAStep) {
    for (const std::string more :
         {"", "physics.stick=true", "physics.dimensions=2 fill.count=20", "fill.count=0",
          "box.periodic=[true,false,true] physics.rolling_friction=0.2",
          "box.temperature=1 box.target_size=[5,5,5] box.wall_speed=1",
          "obstacle.center=[2,1,2] obstacle.size=2",
          "sensor.name=s sensor.region=[[0,0,0],[5,2,5]]"}) {
        Engine unbroken(scene_with("fill.count=40 box.size=[5,8,5] physics.gravity=[0,-20,0] "
                                   "physics.restitution=0.3 physics.friction=0.5 " +
                                   more),
                        {.threads = 1});
        // The last of these finds most piles asleep.
        for (const double time : {0.5, 1.5, 5.0}) {
            unbroken.advance_to(time);
            unbroken.advance_to(time + 0.3, 1);
            StateWriter writer(file_);
            writer.write(unbroken.snapshot_with_contacts(), {}, unbroken.saved_fields());
            writer.commit();
            Engine continued(load_scene(file_), {.threads = 2});
            EXPECT_THAT(continued.notes(), IsEmpty()) << more;
            for (Engine* each : {&unbroken, &continued}) each->advance_to(time + 0.3);
            EXPECT_TRUE(continued.saved_fields() == unbroken.saved_fields()) << more << time;
        }
    }
}

TEST_F(CaromFile, IsTheSameOnAnyNumberOfThreads) {
    // Both are large enough to be shared out.
    for (const char* settings : {"fill.count=30000 box.packing=0.2 box.periodic=true",
                                 "fill.count=3000 box.size=[30,8,14] physics.gravity=[0,-20,0] "
                                 "physics.restitution=0.2 physics.friction=0.5"}) {
        for (const int threads : {1, 3}) {
            Simulation run(scene_with(settings), threads);
            run.advance(0.5);
            run.save(folder_ / (std::to_string(threads) + ".carom"));
        }
        EXPECT_TRUE(folder_.read("1.carom") == folder_.read("3.carom")) << settings;
    }
}

TEST_F(CaromFile, KeepsEditsAndNeverUsesAnIdTwice) {
    Simulation run = busy_run();
    run.remove(std::vector<std::int64_t>{30});
    run.set({{"physics.restitution", "0.5"}});
    run.advance(0.4);
    run.save(file_);
    Simulation continued(load_scene(file_), 1);
    for (Simulation* each : {&run, &continued}) {
        EXPECT_THAT(each->add(std::vector<Particle>{{.position = Vec3{1}, .radius = 0.1}}),
                    ElementsAre(31));
        each->advance(1);
    }
    EXPECT_EQ(summary_of(continued), summary_of(run));
}

TEST_F(CaromFile, OpensWholeWhenItsSolverHasAnotherLayout) {
    const Simulation run = busy_run();
    run.save(file_);
    change_fields([](SavedFields& fields) {
        fields["solver.layout"] = "exact 0";
        fields["of.a.later.release"] = std::vector{1.0};
    });
    Simulation opened(load_scene(file_), 1);
    EXPECT_THAT(opened.notes(), ElementsAre(mentions("another release")));
    EXPECT_TRUE(same_bits(opened.snapshot(), run.snapshot()));
    EXPECT_EQ(summary_of(opened), summary_of(run));
    opened.advance(1);
    EXPECT_NEAR(opened.measure().energy_error, 0, 1e-12);
}

TEST_F(CaromFile, StartsANewRunFromItsStateIfMoreThanTheViewIsChanged) {
    const Simulation run = busy_run();
    run.save(file_);
    const auto opened = [&](const std::string& setting) {
        return Simulation(load(file_, {{setting}}).scene, 1);
    };
    EXPECT_EQ(summary_of(opened("view.color=mass")), summary_of(run));
    const Simulation elastic = opened("physics.restitution=1");
    EXPECT_TRUE(same_bits(elastic.snapshot(), run.snapshot()));
    EXPECT_EQ(elastic.snapshot().physics.restitution, 1);
    EXPECT_EQ(elastic.measure().collisions, 0);
    EXPECT_EQ(opened("import.mass=3").snapshot().spheres.at(0).mass, 3);
    EXPECT_THAT(error_from([&] { (void)opened("import.radii.1=0.1"); }),
                mentions("only particle files"));
}

TEST_F(CaromFile, KeepsColumnsAndGivesASceneThatOutlivesIt) {
    folder_.write("a.csv", "x,y,z,radius,heat\n1,1,1,0.5,7\n3,1,1,0.5,9\n");
    Simulation(load(folder_ / "a.csv", {{"view.color=heat", "title=Two"}}).scene).save(file_);
    save_scene(load_scene(file_), folder_ / "a.toml");
    remove(file_);
    const Scene scene = load_scene(folder_ / "a.toml");
    EXPECT_EQ(scene.title + scene.view.color, "Twoheat");
    EXPECT_THAT(state_after(scene, 0).columns->at(0).values, ElementsAre(7, 9));
}

TEST_F(CaromFile, ThatIsDamagedOrNewerIsRefused) {
    busy_run().save(file_);
    const std::string whole = folder_.read("a.carom");
    for (std::size_t place = 0; place < whole.size(); place += 1 + place / 8) {
        folder_.write("a.carom", whole.substr(0, place));
        EXPECT_THAT(refusal(), mentions("a.carom", "damaged", "cut short")) << place;
        std::string flipped = whole;
        flipped[place] ^= 4;
        folder_.write("a.carom", flipped);
        EXPECT_THAT(refusal(), mentions(place < 8 ? "no .carom file" : "damaged")) << place;
    }
    std::string newer = whole.substr(0, whole.size() - 4);
    newer[8] = 2;
    write_sealed(newer);
    EXPECT_THAT(refusal(), mentions("file was saved by a newer carom", "update carom"));
}

TEST_F(CaromFile, WithAnyBytesUnderARightChecksumOpensOrIsRefused) {
    std::vector<std::string> files;
    for (const char* more : {"", "physics.gravity=[0,-50,0]"}) {
        busy_run(more).save(file_);
        files.push_back(folder_.read("a.carom"));
    }
    Random random(1, Random::places);
    const auto below = [&](std::size_t limit) {
        return static_cast<std::size_t>(random.uniform(0, static_cast<double>(limit)));
    };
    const auto byte = [&] { return static_cast<char>(below(256)); };
    int refused = 0;
    constexpr int tries = 600;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::string& whole = files[attempt % 2];
        std::string bytes = whole.substr(0, whole.size() - 4);
        for (int changes = 0; changes < 2; ++changes) bytes[below(bytes.size() - 12) + 12] = byte();
        write_sealed(bytes);
        try {
            EXPECT_LE(Simulation(load_scene(file_), 1).measure().spheres, 30);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, tries / 20);
    EXPECT_LT(refused, tries);
}

}  // namespace
}  // namespace carom::test
