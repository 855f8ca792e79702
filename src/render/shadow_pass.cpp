#include "render/shadow_pass.hpp"

#include <numbers>

namespace carom {

void ShadowPass::gather(const SphereBatch& batch, Vec3 up, const DrawContext& context) {
    up_ = up;
    axis_ = up.x != 0 ? 0 : up.y != 0 ? 1 : 2;
    const Space& box = context.box;
    if (box.dimensions == 2 || !box.has_walls(axis_) || batch.balls.size() > most_spheres)
        return clear();
    const Vec3 sides = box.size / context.unit();
    const int a = (axis_ + 1) % 3;
    const int b = (axis_ + 2) % 3;
    const auto height_of = [&](glm::vec4 ball) {
        return std::max(0.0, dot(Vec3(ball), up) + sides[axis_] / 2 - ball.w);
    };
    // Only the lowest spheres that would cover the floor once cast shadows. More would make it
    // black, and slow to draw.
    std::vector<glm::vec4> balls = batch.balls;
    std::ranges::sort(balls, {}, height_of);
    double room = sides[a] * sides[b];
    const auto first_without = std::ranges::find_if(
        balls, [&](glm::vec4 ball) { return (room -= std::numbers::pi * ball.w * ball.w) < 0; });
    const double reach =
        first_without == balls.end() ? HUGE_VAL : height_of(*first_without) + first_without->w;
    balls.erase(first_without, balls.end());

    std::vector<glm::vec4> blots;
    for (const glm::vec4 ball : balls) {
        const double lift = std::min(1.0, height_of(ball) / sides[axis_]);
        const double darkness =
            context.palette.shadow * (1 - height_of(ball) / reach) / (1 + 1.2 * lift);
        blots.emplace_back(ball[a], ball[b], ball.w * (1.25 + 0.6 * lift), darkness);
    }
    buffer_.upload(blots);
}

void ShadowPass::draw(const DrawContext& context) const {
    const Vec3 floor = context.box.center() - up_ * context.box.size / 2.0;
    const Vec3 sight = context.perspective() ? context.seen(floor) : Vec3{0, 0, -1};
    if (!(dot(context.lens.rotation * up_, sight) < 0)) return;
    const int a = (axis_ + 1) % 3;
    const int b = (axis_ + 2) % 3;
    context.use(program_);
    program_.set("floor_center", context.placed(floor));
    program_.set("side_a", Mat3{1}[a]);
    program_.set("side_b", Mat3{1}[b]);
    program_.set("half_sides",
                 Vec2{context.box.size[a], context.box.size[b]} / (2 * context.unit()));
    buffer_.draw_quads();
}

}  // namespace carom
