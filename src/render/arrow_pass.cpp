#include "render/arrow_pass.hpp"

#include "render/typical_speed.hpp"

namespace carom {

ArrowPass::ArrowPass() : buffer_({{offsetof(Arrow, ball), 4}, {offsetof(Arrow, span), 3}}) {}

void ArrowPass::gather(const Snapshot& snapshot, const SphereBatch& batch,
                       const DrawContext& context) {
    arrows_.clear();
    const double speed = typical_speed(snapshot);
    if (!(speed > 0)) return;
    const double spacing =
        length_factor(1 / static_cast<double>(snapshot.spheres.size()), context.box.dimensions);
    const double typical_length = std::max(2 * batch.mean_radius, 0.15 * spacing);
    // The scale is held, so that an arrow changes only with its velocity. It gives way only before
    // arrows shrink out of sight or fill the box.
    const double fitting = typical_length * context.unit() / speed;
    flight_time_ = flight_time_ > 0 ? std::clamp(flight_time_, fitting / 5, 3 * fitting) : fitting;
    for (std::size_t i = 0; i < batch.balls.size(); ++i) {
        const Vec3 span =
            snapshot.spheres[batch.places[i]].velocity * (flight_time_ / context.unit());
        if (length(span) > 1e-3 * typical_length) arrows_.push_back({batch.balls[i], span});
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
