#include <set>

#include "model/contact_law.hpp"
#include "model/motion.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"
#include "support/random_settings.hpp"
#include "support/scenes.hpp"

// What docs/physics.md promises of every run, checked from snapshots and summaries alone.

namespace carom::test {
namespace {

constexpr int scenes_in_batch = 50;
constexpr int batches = 6;

/// The sums that the ledger must agree with, taken here from the spheres themselves.
struct Accounts {
    double energy = 0;
    double energy_scale = 0;
    Vec3 momentum{0};
    double momentum_scale = 0;
    double mass = 0;

    explicit Accounts(const Snapshot& state) {
        double potential = 0;
        for (const Particle& s : state.spheres) {
            energy += s.mass * (squared(s.velocity) / 2 + squared(s.spin * s.radius) / 5);
            potential -=
                s.mass * dot(state.physics.gravity, Space(state).unwrapped(s) - state.box.origin);
            momentum += s.mass * s.velocity;
            momentum_scale += s.mass * length(s.velocity);
            mass += s.mass;
        }
        energy_scale = energy + std::abs(potential);
        energy += potential;
    }
};

void check_places(const Snapshot& now, const Measurements& m) {
    const Space box = shaken_space(now);
    bool is_at_rest = true;
    for (const Particle& sphere : now.spheres) {
        for (int axis = 0; axis < box.dimensions; ++axis) {
            ASSERT_GE(sphere.position[axis], box.low[axis]) << "sphere " << sphere.id;
            ASSERT_LE(sphere.position[axis], box.high()[axis]) << "sphere " << sphere.id;
        }
        is_at_rest = is_at_rest &&
                     squared(sphere.velocity) < 1e-6 * length(now.physics.gravity) * sphere.radius;
    }
    const double limit = m.solver == "exact" ? 1e-9 : is_at_rest ? 0.01 : 0.05;
    ASSERT_LT(std::max(overlap_by_all_pairs(now), m.max_overlap), limit);
}

void check_accounts(const Snapshot& start, const Snapshot& now, const Measurements& m) {
    const Accounts before(start);
    const Accounts after(now);
    const double tolerance =
        (m.solver == "exact" ? 1e-9 : 1e-3) * std::max(before.energy_scale, after.energy_scale);
    // What the springs of lasting contacts hold.
    const double elastic = m.kinetic_energy + m.potential_energy - after.energy;
    ASSERT_GE(elastic, -1e-9 * after.energy_scale);
    if (!now.contacts) {
        ASSERT_LE(elastic, tolerance);
    }
    ASSERT_NEAR(after.energy + elastic + m.dissipated_energy - m.added_energy, before.energy,
                tolerance);
    ASSERT_GE(m.dissipated_energy, -tolerance);
    if (!ContactLaws(start).any_loss() && !start.physics.stick) {
        ASSERT_LE(m.dissipated_energy, tolerance);
    }

    ASSERT_EQ(std::ssize(now.spheres), std::ssize(start.spheres) + m.inserted - m.removed);
    // The summary does not tell the momentum that comes and goes with spheres.
    if (m.inserted + m.removed > 0) return;
    const double elapsed = now.time - start.time;
    Vec3 lost = after.momentum - before.momentum - before.mass * elapsed * start.physics.gravity;
    for (const BoundaryForce& boundary : m.forces)
        lost += boundary.force.value_or(Vec3{0}) * elapsed;
    const double scale = before.momentum_scale + after.momentum_scale +
                         before.mass * elapsed * length(start.physics.gravity);
    ASSERT_LE(length(lost), 0.005 * scale);
}

void check_run(const RandomSettings& drawn) {
    Simulation simulation(scene_with(drawn.settings), 1);
    const Snapshot start = simulation.snapshot();
    for (int look = 0; look < 12 && !testing::Test::HasFatalFailure(); ++look) {
        simulation.advance(drawn.duration / 12);
        const Snapshot now = simulation.snapshot();
        const Measurements m = simulation.measure();
        SCOPED_TRACE("at time " + std::to_string(now.time));
        check_places(now, m);
        check_accounts(start, now, m);
    }
    if (!testing::Test::HasFatalFailure()) {
        EXPECT_NEAR(simulation.time() - start.time, drawn.duration, 0.02 * drawn.duration);
    }
}

class Promises : public testing::TestWithParam<int> {};

TEST_P(Promises, HoldInRandomScenesOrTheRunStopsWithARemedy) {
    std::vector<std::string> stops;
    for (int seed = GetParam() * scenes_in_batch; seed < (GetParam() + 1) * scenes_in_batch;
         ++seed) {
        const RandomSettings drawn = random_settings(seed);
        SCOPED_TRACE(drawn.settings);
        try {
            ASSERT_NO_FATAL_FAILURE(check_run(drawn));
        } catch (const Error& error) {
            EXPECT_THAT(error.what(), mentions("; "));
            stops.push_back(drawn.settings + error.what());
        }
    }
    EXPECT_THAT(stops, testing::SizeIs(testing::Le(1)));
}

INSTANTIATE_TEST_SUITE_P(Batches, Promises, testing::Range(0, batches));

TEST(PromiseScenes, DrawOnEveryKeyOfThePhysics) {
    std::set<std::string> drawn;
    for (int seed = 0; seed < batches * scenes_in_batch; ++seed) {
        std::istringstream words(random_settings(seed).settings);
        for (std::string word; words >> word;) {
            const KeyRef key = KeyRef::at(word.substr(0, word.find('=')));
            drawn.insert(std::string(key.section().name) + "." + std::string(key.key().name));
        }
    }
    // These only name, label or restate what others set.
    const std::set<std::string> passive{
        ".title",       ".description",    "box.packing",    "material.color", "obstacle.name",
        "sensor.by",    "sensor.material", "sphere.density", "sphere.id",      "sphere.type",
        "sphere.image", ".topic",          ".next_id",       "fill.name",      "fill.type",
        "inlet.name",   "inlet.type",      "inlet.inserted", "inlet.next_at",  "outlet.name"};
    for (const Section& section : sections()) {
        if (section.holds_view || section.name == "import") continue;
        for (const Key& key : section.keys) {
            const std::string path = std::string(section.name) + "." + std::string(key.name);
            EXPECT_TRUE(drawn.contains(path) || passive.contains(path)) << path;
        }
    }
}

}  // namespace
}  // namespace carom::test
