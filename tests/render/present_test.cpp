#include "carom/io.hpp"
#include "render/framebuffer.hpp"
#include "render/silhouette.hpp"
#include "rendering.hpp"

namespace carom::test {
namespace {

class Presenting : public Rendering {
protected:
    /// Whether a window would show all of the last picture.
    bool shows_all() {
        const Image expected = renderer_.image();
        texture_.resize(size);
        window_.bind();
        renderer_.present({0, 0}, size);
        window_.bind();
        const auto same_color = [](glm::ivec3 a, glm::ivec3 b) { return a == b; };
        return std::ranges::equal(Image::read(size).pixels, expected.pixels, same_color);
    }

    Texture texture_{Texture::Holds::colors};
    Framebuffer window_{texture_};
};

TEST_F(Presenting, ShowsEveryPixelFromAnyCameraWithAnyFigures) {
    const Snapshot snapshot =
        state_after(scene_with("fill.count=60 box.periodic=[true,false,false]"), 1);
    for (int trial = 0; trial < 24; ++trial) {
        Random random(trial, Random::places);
        View view;
        view.arrows = trial % 8 == 1;
        view.piston = trial % 2 == 0;
        view.center_of_mass = trial % 8 == 3;
        if (trial % 8 == 5) view.selected = 1;
        const Lens lens = random_lens(random, 5.0 + random.uniform(0, 30) * random.direction(3),
                                      std::pow(10, random.uniform(1, 2.7)), trial % 3 != 0);
        picture(snapshot, lens, view, {.light = trial % 4 == 0});
        EXPECT_TRUE(shows_all()) << trial;
    }
}

TEST_F(Presenting, ShowsEveryPixelOfObstaclesAndZones) {
    Random random(1, Random::places);
    for (const char* preset : {"conveyor", "drum", "gas-law", "hourglass", "silo"}) {
        const Scene scene = load_scene(preset);
        const Snapshot snapshot = state_after(scene, 0);
        const Space box(snapshot);
        for (const bool perspective : {false, true}) {
            picture(snapshot, random_lens(random, box.center(), 5 * length(box.size), perspective),
                    scene.view);
            EXPECT_TRUE(shows_all()) << preset;
        }
    }
}

TEST(Silhouette, OfACubeIsASquareFromTheFrontAHexagonFromACornerAndThePaneFromWithin) {
    DrawContext context(state_after(scene_with(""), 0), {});
    context.viewport = {400, 300};
    const Region cube{Vec3{-0.5}, Vec3{0.5}};
    context.lens = {.target = context.box.center(),
                    .distance = 4 * context.unit(),
                    .projection = Projection::orthographic};
    const Silhouette front(context, cube, 3);
    EXPECT_EQ(front.outline.size(), 4);
    EXPECT_NEAR(front.box.high.x - front.box.low.x, 1 / context.pixel() + 6, 1e-9);

    context.lens.rotation = mat3_cast(angleAxis(0.8, normalize(Vec3{1, 1, 0})));
    EXPECT_EQ(Silhouette(context, cube, 3).outline.size(), 6);

    context.lens.projection = Projection::perspective;
    context.lens.distance = 0.1 * context.unit();
    EXPECT_EQ(Silhouette(context, cube, 3).box.high, Vec3(400, 300, 0));
}

}  // namespace
}  // namespace carom::test
