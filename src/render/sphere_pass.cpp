#include "render/sphere_pass.hpp"

#include <ranges>

#include "render/driver.hpp"

namespace carom {

SpherePass::SpherePass()
    : buffer_({{offsetof(Instance, ball), 4},
               {offsetof(Instance, color), 4, GL_UNSIGNED_BYTE},
               {offsetof(Instance, turn), 4, GL_SHORT}}) {
    widest_point_ = widest_point() - 1;
}

template <class Places>
void SpherePass::upload(const SphereBatch& batch, const Places& places, Rgba ghost) {
    instances_.clear();
    for (const std::size_t i : places) {
        instances_.push_back({batch.balls[i],
                              batch.ghostly ? ghost : batch.coloring.color_of(batch.places[i]),
                              batch.turns.empty() ? SphereBatch::PackedQuat{0} : batch.turns[i]});
    }
    buffer_.upload(instances_);
}

void SpherePass::draw(const SphereBatch& batch, const DrawContext& context, bool culling) {
    if (culling) {
        upload(batch, culler_.visible(batch.balls, context), context.palette.ghost);
    } else if (!holds_all_) {
        upload(batch, std::views::iota(std::size_t{0}, batch.balls.size()), context.palette.ghost);
    }
    holds_all_ = !culling;
    const bool as_points = culling && culler_.widest() < widest_point_;
    const Program& program = (as_points ? points_ : quads_).at(batch.turns.empty() ? 0 : 1);
    context.use(program);
    program.set("fade", batch.ghostly ? context.palette.ghost_fade : 0.0);
    if (as_points) {
        buffer_.draw_points();
    } else {
        buffer_.draw_quads();
    }
}

}  // namespace carom
