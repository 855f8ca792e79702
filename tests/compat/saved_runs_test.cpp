// Runs that releases have saved, each with the summary that it had then. Add to them, and never
// edit one.

#include <nlohmann/json.hpp>

#include "carom/io.hpp"
#include "io/summary.hpp"
#include "model/saved_run.hpp"
#include "sim/engine.hpp"
#include "support/files.hpp"
#include "support/scenes.hpp"

namespace carom::test {
namespace {

const std::filesystem::path saved_runs = CAROM_SOURCE "/tests/compat/carom_1";

/// Counts and sums are saved. These are not: the free volume is sampled again, to 0.2%, and springs
/// are fitted again to the forces that they held.
double tolerance_of(const std::string& key) {
    if (key == "/free_volume" || key.starts_with("/compressibility")) return 2e-3;
    return key == "/potential_energy" || key == "/energy_error" ? 1e-5 : 1e-9;
}

void expect_saved_summary(const Scene& scene, const std::string& name) {
    const auto saved = nlohmann::json::parse(read_file(saved_runs / (name + ".json"))).flatten();
    const Simulation run(scene, 1);
    const auto now = nlohmann::json::parse(summary_json(run.measure(), 0)).flatten();
    for (const auto& [key, value] : saved.items()) {
        if (key == "/seconds") continue;
        if (value.is_number_float()) {
            EXPECT_NEAR(now.at(key).get<double>(), value.get<double>(),
                        tolerance_of(key) * (1 + std::abs(value.get<double>())))
                << name << key;
        } else {
            EXPECT_EQ(now.at(key), value) << name << key;
        }
    }
}

TEST(SavedRuns, OpenWholeWithOrWithoutTheirSolversOwnState) {
    for (const std::string name : {"gas", "pile"}) {
        Scene scene = load_scene(saved_runs / (name + ".carom"));
        expect_saved_summary(scene, name);
        if (Engine::continues_to_the_bit(*scene.saved_run)) {
            EXPECT_THAT(Simulation(scene, 1).notes(), testing::IsEmpty())
                << "a solver's state has changed, so its saved_layout must be raised";
        }
        SavedRun stable = *scene.saved_run;
        stable.fields.erase("solver.layout");
        scene.saved_run = std::make_shared<SavedRun>(stable);
        expect_saved_summary(scene, name);
        Simulation run(scene, 1);
        run.advance(0.5);
        EXPECT_NEAR(run.measure().energy_error, 0, 1e-3);
    }
}

TEST(SavedRuns, HaveTheSameContactsAsAStateOfThatMoment) {
    const auto contacts = load_scene(saved_runs / "pile.carom").contacts;
    const auto in_state = load_scene(saved_runs / "pile.toml").contacts;
    ASSERT_GT(contacts->size(), 10);
    EXPECT_TRUE(std::ranges::equal(*contacts, *in_state, [](const Contact& a, const Contact& b) {
        return a.id == b.id && a.other == b.other && a.force == b.force && a.torque == b.torque;
    }));
}

}  // namespace
}  // namespace carom::test
