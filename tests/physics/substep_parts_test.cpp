#include "base/random.hpp"
#include "physics/stepped/hard_contacts.hpp"
#include "physics/stepped/impact_lanes.hpp"
#include "physics/stepped/impact_queue.hpp"
#include "physics/stepped/revision.hpp"
#include "support/piles.hpp"

// The parts of a substep that only save time, each against a slow and simple method.

namespace carom::test {
namespace {

TEST(ImpactQueue, GivesEventsInOrderOfTimeThenOfHitsThenOfPairs) {
    Random random(1, Random::velocities);
    const auto key = [](const stepped::ImpactEvent& event) {
        return std::tuple{event.time, event.hits, event.pair};
    };
    std::vector<stepped::ImpactEvent> all(600);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        const double time =
            i % 3 == 0 ? random.uniform(0, 2) : std::floor(random.uniform(0, 4)) / 2;
        all[i] = {time, i * 7 % 601, i < 400 ? 0 : i % 4, stepped::ImpactEvent::Kind::bounce};
    }
    stepped::ImpactQueue queue;
    queue.begin(std::span(all).first(400), 2);
    for (const stepped::ImpactEvent& event : std::span(all).subspan(400)) queue.push(event);
    std::ranges::sort(all, {}, key);
    for (const stepped::ImpactEvent& event : all) {
        ASSERT_FALSE(queue.empty());
        ASSERT_EQ(key(queue.pop()), key(event));
    }
    EXPECT_TRUE(queue.empty());
}

/// Pairs that meet at the very end of a substep of 0.001, strewn over so wide a space.
stepped::Assembly pairs_that_just_meet(double width, double drift) {
    Random random(2, Random::velocities);
    stepped::Assembly assembly;
    for (std::uint32_t slot = 0; slot < 2 * stepped::PairBits::most; slot += 2) {
        const Vec3 place = random.normal_vector(3) * width;
        const Vec3 velocity = random.normal_vector(3) * drift;
        const Vec3 normal = random.direction(3);
        const double closing = std::pow(10, random.uniform(-6, 1));
        stepped::append_sphere(assembly, {.position = place, .velocity = velocity, .mass = 1}, 0);
        stepped::append_sphere(assembly,
                               {.position = place + normal * (1 + 0.999e-3 * closing),
                                .velocity = velocity - normal * closing,
                                .mass = 1},
                               0);
        assembly.pairs.push_back({slot, slot + 1});
    }
    return assembly;
}

stepped::PairBits rough_bits(const stepped::Assembly& assembly, const Space& space = {}) {
    stepped::FloatBodies flights;
    flights.reset(assembly, space, {});
    const stepped::FloatBodies::Writer writer = flights.writer();
    for (std::uint32_t slot = 0; slot < assembly.size(); ++slot)
        flights.allow_for(writer.copy(slot, assembly.bodies[slot], assembly.spins[slot]));
    stepped::PairBits bits;
    test_pairs(assembly.pairs, stepped::RoughTest({1e-3, 1e-6, 0, 1, 0}, flights, space), &bits);
    return bits;
}

TEST(RoughTest, MissesNoPairHoweverFarAwayOrFast) {
    for (const double width : {1.0, 1e3, 1e6}) {
        for (const double drift : {0.0, 1e3}) {
            const stepped::PairBits bits = rough_bits(pairs_that_just_meet(width, drift));
            EXPECT_EQ(bits.touching & bits.fast, ~0ULL) << width << ", " << drift;
        }
    }
}

TEST(RoughTest, MissesNoPairAcrossAPeriodicSideHoweverShort) {
    for (const double side : {1.2, 2.01, 3.0, 50.0}) {
        Space space;
        space.size = Vec3{side};
        space.periodic = {true, false, true};
        stepped::Assembly assembly = pairs_that_just_meet(side, 1);
        for (stepped::Body& body : assembly.bodies) space.wrap(body.position);
        const stepped::PairBits bits = rough_bits(assembly, space);
        EXPECT_EQ(bits.touching & bits.fast, ~0ULL) << side;
    }
}

TEST(RoughTest, PassesNoPairThatIsClearlyApart) {
    stepped::Assembly assembly = pairs_that_just_meet(10, 1);
    for (stepped::Body& body : assembly.bodies) body.radius = 0.499;
    EXPECT_EQ(rough_bits(assembly).touching, 0U);
}

/// Two balls, which a spring far into its hardening part holds apart against `squeeze`.
struct PressedPair {
    static constexpr double substep = 1e-3;
    stepped::Assembly assembly;
    stepped::HardContact contact{.a = 0,
                                 .b = 1,
                                 .spring = {1.5e5, 1, 1500, 0, 0, 0.5},
                                 .implicit_share = 0.8,
                                 .normal = {1, 0, 0},
                                 .arm = 1,
                                 .overlap = 0.0095};

    explicit PressedPair(double squeeze) {
        stepped::append_sphere(assembly, {.position = {0, 0, 0}, .mass = 1}, 0);
        stepped::append_sphere(assembly, {.position = {1, 0, 0}, .mass = 3}, 0);
        contact.normal_force = contact.spring.force(contact.overlap, 0);
        assembly.loads[1].force.x = contact.normal_force - squeeze;
        assembly.loads[0].force.x = squeeze - contact.normal_force;
    }
    void solve() { add_implicit_forces({&contact, 1}, assembly, {0, -9.81, 0}, substep); }
};

TEST(ImplicitContacts, ChangeNoSteadyForce) {
    PressedPair pair(1.5e5 * 0.0095 + 1500);
    pair.contact.shear = pair.contact.last_shear = {0, 300, 0};
    pair.solve();
    EXPECT_NEAR(length(pair.assembly.loads[0].force), 0, 1e-9);
    EXPECT_NEAR(length(pair.assembly.loads[0].moment), 0, 1e-9);
}

TEST(ImplicitContacts, ExertTheMeanOfTheLastThePresentAndTheNextForce) {
    PressedPair pair(4000);
    const stepped::HardContact& contact = pair.contact;
    pair.contact.closing = 0.4;
    pair.contact.slip = {0, 0.1, 0};
    pair.solve();
    const stepped::Load& a = pair.assembly.loads[0];
    const stepped::Load& b = pair.assembly.loads[1];
    EXPECT_EQ(a.force, -b.force);

    const double h = PressedPair::substep;
    const Vec3 parting = b.force / 3.0 - a.force;
    const double next = contact.overlap + h * (0.4 - h * parting.x);
    const auto force = [&](double overlap) { return 1.5 * contact.spring.hard_force(overlap, 0); };
    const double mean =
        (force(contact.overlap - 0.4 * h) + 2 * force(contact.overlap) + force(next)) / 4;
    EXPECT_NEAR(contact.added_normal, 0.8 * (mean - force(contact.overlap)), 0.01);
    // The surfaces of solid balls give way to a force across them 3.5 times as fast as the centres.
    const double next_shear =
        -2.0 / 7 * contact.spring.hard_stiffness(next, 0) * h * (0.1 + h * 3.5 * parting.y);
    EXPECT_NEAR(contact.added_shear.y, 0.8 * next_shear / 4, 0.01);
}

TEST(ImplicitContacts, CarryAHeavyBallAsShortSubstepsDo) {
    // Among many that lie still, the two contacts under the ball are few enough to be implicit.
    const auto dip_and_load = [](const std::string& settings) {
        Scene scene = scene_with(
            "box.size=[24,6,24] physics.gravity=[0,-9.81,0] physics.restitution=0.3 "
            "physics.friction=0.5 physics.sleep=false physics.stiffness=1e5 " +
            settings);
        for (int i = 0; i < 144; ++i) {
            const glm::ivec3 place{i % 12, 0, i / 12};
            scene.spheres.push_back({.position = Vec3{1, 0.5, 1} + 2.0 * Vec3(place), .mass = 1});
        }
        scene.spheres.push_back({.position = {1, 1.5, 1}, .mass = 300});
        Simulation simulation(scene, 1);
        double lowest = 1.5;
        for (int step = 0; step < 120; ++step) {
            simulation.advance(1.0 / 60);
            lowest = std::min(lowest, simulation.snapshot().spheres.back().position.y);
        }
        return Vec3{1.5 - lowest, 1.5 - simulation.snapshot().spheres.back().position.y,
                    floor_load(simulation)};
    };
    const Vec3 usual = dip_and_load("");
    const Vec3 fine = dip_and_load("physics.substeps=256");
    EXPECT_GT(fine[1], 2 * stepped::linear_overlap);
    EXPECT_NEAR(usual[0], fine[0], 0.03 * fine[0]);
    EXPECT_NEAR(usual[1], fine[1], 1e-3 * fine[1]);
    EXPECT_NEAR(usual[2], 444, 0.5);
}

}  // namespace
}  // namespace carom::test
