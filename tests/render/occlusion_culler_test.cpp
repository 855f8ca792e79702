#include "render/rendering.hpp"

namespace carom::test {
namespace {

class Skipping : public Rendering {
protected:
    /// Draws with and without skipping, and returns the share of the spheres that it kept.
    double expect_same_pixels(const Snapshot& snapshot, const Lens& lens, const View& view,
                              glm::ivec2 pixels) {
        renderer_.set_snapshot(snapshot, view);
        renderer_.set_culling(false);
        renderer_.draw(lens, pixels);
        const Image all = renderer_.image();
        renderer_.set_culling(true);
        renderer_.draw(lens, pixels);
        EXPECT_TRUE(renderer_.image().pixels == all.pixels);
        return static_cast<double>(renderer_.spheres_drawn()) /
               static_cast<double>(snapshot.spheres.size());
    }

    /// Spheres that overlap freely, as a file's may, in a box of side `unit`.
    static Snapshot batch(Random& random, int count, double least, double greatest,
                          double unit = 1) {
        Snapshot snapshot{.box = {.size = Vec3{unit}, .origin = Vec3{1000 * unit}}};
        for (int i = 0; i < count; ++i) {
            const Vec3 place{random.uniform(), random.uniform(), random.uniform()};
            snapshot.spheres.push_back(
                {.position = snapshot.box.origin + unit * place,
                 .velocity = random.normal_vector(3),
                 .radius =
                     unit * least * std::pow(greatest / least, std::pow(random.uniform(), 6))});
        }
        return snapshot;
    }
};

TEST_F(Skipping, ChangesNoPixelFromAnyCameraInsideOrOutWholeOrCutWithAnyRadii) {
    const char* asked = std::getenv("CAROM_TEST_TRIALS");
    const int trials = asked ? std::stoi(asked) : 40;
    double kept = 0;
    for (int trial = 0; trial < trials; ++trial) {
        SCOPED_TRACE(trial);
        Random random(trial, Random::places);
        const double unit = std::pow(10, random.uniform(-6, 7));
        const double least = std::pow(10, random.uniform(-2.6, -1.4));
        Snapshot snapshot = batch(random, 2500, least, trial % 3 == 0 ? least : 6 * least, unit);
        if (trial % 5 == 0) snapshot.spheres[0].radius = unit * random.uniform(0.1, 0.5);
        if (trial % 7 == 0) snapshot.spheres[1].position += 50 * unit * random.direction(3);
        // Twins tie in depth at every pixel.
        for (int i = 2; i < 100; i += 2) {
            snapshot.spheres[i].position = snapshot.spheres[i + 1].position;
            snapshot.spheres[i].radius = snapshot.spheres[i + 1].radius;
        }
        View view{.cut_at = random.uniform(0.3, 1), .cut_reversed = trial % 8 == 1};
        if (trial % 4 == 1) view.cut = static_cast<Axis>(trial % 3);
        const Vec3 target =
            Space(snapshot).center() + random.uniform(0, 0.4) * unit * random.direction(3);
        const Lens lens = random_lens(
            random, target, unit * std::pow(10, random.uniform(-1.3, 1.2)), trial % 6 != 2);
        const glm::ivec2 pixels{random.uniform(20, 130), random.uniform(20, 130)};
        kept += expect_same_pixels(snapshot, lens, view, pixels) / trials;
    }
    EXPECT_LT(kept, 0.4);
}

TEST_F(Skipping, LeavesOutMostOfADenseCrowdThatIsWhollyInView) {
    Random random(1, Random::places);
    const Snapshot snapshot = batch(random, 30000, 0.014, 0.014);
    const Lens lens = OrbitCamera({}, Space(snapshot), size).lens();
    EXPECT_LT(expect_same_pixels(snapshot, lens, {}, {160, 120}), 0.25);
}

}  // namespace
}  // namespace carom::test
