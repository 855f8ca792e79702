#include "physics/neighbors/broad_phase.hpp"

#include <numeric>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

/// Sorts the bodies, and shows all but the first.
BroadPhase opened(Bodies& bodies, const World& world) {
    std::vector<std::uint32_t> slots(bodies.size());
    std::iota(slots.begin(), slots.end(), 0);
    BroadPhase broad_phase;
    broad_phase.set_world(world);
    broad_phase.open(plan_first_window(bodies, world), Bodies(bodies), slots, bodies);
    for (std::uint32_t slot = 1; slot < bodies.size(); ++slot)
        broad_phase.show(slot, broad_phase.sweep(bodies, slot, 0));
    return broad_phase;
}

/// The earliest times of all that one sphere's search finds.
std::vector<double> search(const BroadPhase& broad_phase, const Bodies& bodies,
                           std::uint32_t slot) {
    SearchBatch batch;
    broad_phase.add_search(slot, slot, broad_phase.sweep(bodies, slot, 0), 0, batch);
    broad_phase.run(batch);
    std::vector<double> times;
    for (const FilterMatch& match : batch.matches())
        times.push_back(broad_phase.earliest_time(match));
    return times;
}

/// Two spheres that touch by the least amount, wherever floats are coarsest.
TEST(BroadPhase, PassesAPairThatBarelyGrazesInABoxOfAnySize) {
    Random random(1, Random::places);
    for (int trial = 0; trial < 20000; ++trial) {
        const double side = std::pow(10, random.uniform(1.5, 8));
        const World world{
            Space(Box{.size = Vec3{side}, .origin = Vec3{random.uniform(-50, 50) * side}}, 3)};
        const Vec3 meeting = world.space.low + side * random.uniform(0.6, 0.9);
        const Vec3 normal = random.direction(3);
        const Vec3 common = random.direction(3);
        const Vec3 relative =
            normalize(cross(normal, random.direction(3))) * std::pow(10, random.uniform(-6, 0));
        const double when = side * random.uniform(0, 0.02);

        Bodies bodies;
        bodies.flights.push_back({meeting - common * when, common, 0, 0, 0});
        bodies.flights.push_back(
            {meeting + normal - (common + relative) * when, common + relative, 0, 0, 1});
        bodies.balls.assign(2, {0.5, 1});
        const BroadPhase broad_phase = opened(bodies, world);
        const auto sweep = broad_phase.sweep(bodies, 0, 0);
        ASSERT_GT(sweep.cell_exit, when);

        ASSERT_THAT(search(broad_phase, bodies, 0), testing::Contains(testing::Le(when)))
            << "trial " << trial;
    }
}

TEST(BroadPhase, PassesFewPairsThatNeverMeet) {
    const Snapshot gas = state_after(scene_with("fill.count=2000 box.packing=0.2"), 0);
    Bodies bodies = Bodies::of(gas.spheres);
    const BroadPhase broad_phase = opened(bodies, {Space(gas)});
    double candidates = 0;
    for (std::uint32_t slot = 0; slot < bodies.size(); ++slot)
        candidates += static_cast<double>(search(broad_phase, bodies, slot).size());
    // At this packing a sphere has 4.77 impacts in a unit of time.
    EXPECT_LT(candidates / 2000, 1.5 * 4.77 * broad_phase.plan().end);
}

TEST(WindowPlan, HasCellsInProportionToTheCountNotTheVolume) {
    const World world{Space(Box{.size = Vec3{1e6}}, 3)};
    Bodies bodies;
    bodies.flights.assign(10, {.velocity = Vec3{1}});
    bodies.balls.assign(10, {0.5, 1});
    const auto plan = plan_first_window(bodies, world);
    ASSERT_EQ(plan.levels.size(), 1);
    EXPECT_LE(plan.levels[0].grid.cell_count(), 60);
    EXPECT_GT(plan.end, 1e4);
}

TEST(WindowPlan, GivesAGiantAGridOfItsOwn) {
    Bodies bodies;
    bodies.flights.resize(20001);
    bodies.balls.assign(20000, {0.5, 1});
    bodies.balls.push_back({50, 1});
    const auto classes = size_classes(bodies, Space(Box{.size = Vec3{120}}, 3));
    ASSERT_EQ(classes.size(), 2);
    EXPECT_EQ(classes[0].largest_radius, 0.5);
    EXPECT_EQ(classes[1].count, 1);
}

}  // namespace
}  // namespace carom::test
