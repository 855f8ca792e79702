#include "render/arrow_pass.hpp"

namespace carom {
namespace {

/// The root mean square of the speeds that the spheres would have on the floor. Weighted by mass,
/// it holds still while they bounce and collide.
double typical_speed(const Snapshot& snapshot, const Space& box) {
    if (snapshot.spheres.empty()) return 0;
    const Vec3 gravity = snapshot.physics.gravity * Vec3(not_(box.periodic));
    const Vec3 floor = box.center() + sign(gravity) * box.size / 2.0;
    double squares = 0;
    double weighted = 0;
    double mass = 0;
    for (const Particle& sphere : snapshot.spheres) {
        const double square =
            squared(sphere.velocity) + std::max(0.0, 2 * dot(gravity, floor - sphere.position));
        squares += square;
        weighted += sphere.mass * square;
        mass += sphere.mass;
    }
    // Very light spheres must not get arrows longer than the box.
    return std::sqrt(
        std::max(weighted / mass, squares / static_cast<double>(snapshot.spheres.size()) / 4));
}

}  // namespace

ArrowPass::ArrowPass() : buffer_({{offsetof(Arrow, ball), 4}, {offsetof(Arrow, span), 3}}) {}

void ArrowPass::gather(const Snapshot& snapshot, const SphereBatch& batch,
                       const DrawContext& context) {
    // Arrows shrink as a gas cools, but never out of sight.
    const double speed = typical_speed(snapshot, context.box);
    reference_speed_ = std::clamp(reference_speed_, speed, 5 * speed);
    const double spacing = length_factor(
        1 / std::max(1.0, static_cast<double>(snapshot.spheres.size())), context.box.dimensions);
    const double reference_length = std::max(2 * batch.mean_radius, 0.15 * spacing);
    arrows_.clear();
    if (reference_speed_ == 0) return;
    for (std::size_t i = 0; i < batch.balls.size(); ++i) {
        const Vec3 span =
            snapshot.spheres[batch.places[i]].velocity * (reference_length / reference_speed_);
        if (length(span) > 1e-3 * reference_length) arrows_.push_back({batch.balls[i], span});
    }
}

void ArrowPass::draw(const DrawContext& context) {
    if (arrows_.size() > most_arrows) {
        const glm::mat3 rotation = context.lens.rotation;
        const glm::vec3 center = context.seen(context.box.center());
        const glm::vec2 room = 1.1 * context.viewport * context.pixel() / 2.0;
        std::vector<std::pair<float, std::uint32_t>> in_view;
        for (std::uint32_t i = 0; i < arrows_.size(); ++i) {
            const glm::vec3 seen = rotation * glm::vec3(arrows_[i].ball) + center;
            const auto remoteness =
                static_cast<float>(context.lens.remoteness(Vec3(seen) * context.unit()));
            if (all(lessThan(abs(glm::vec2(seen)), room * remoteness)))
                in_view.emplace_back(-seen.z, i);
        }
        const auto end =
            in_view.begin() + static_cast<std::ptrdiff_t>(std::min(in_view.size(), most_arrows));
        std::ranges::nth_element(in_view, end);
        std::vector<Arrow> nearest;
        std::transform(in_view.begin(), end, std::back_inserter(nearest),
                       [&](const auto& entry) { return arrows_[entry.second]; });
        buffer_.upload(nearest);
    } else {
        buffer_.upload(arrows_);
    }
    context.use(program_);
    buffer_.draw_quads();
}

}  // namespace carom
