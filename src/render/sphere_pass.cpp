#include "render/sphere_pass.hpp"

#include <ranges>

namespace carom {

SpherePass::SpherePass()
    : buffer_({{offsetof(Instance, ball), 4},
               {offsetof(Instance, color), 4, GL_UNSIGNED_BYTE},
               {offsetof(Instance, turn), 4, GL_SHORT}}) {
    std::array<float, 2> widths{};
    glGetFloatv(GL_POINT_SIZE_RANGE, widths.data());
    widest_point_ = widths[1] - 1;
}

template <class Places>
void SpherePass::upload(const Crowd& crowd, const Places& places) {
    instances_.clear();
    for (const std::size_t i : places) {
        instances_.push_back({crowd.balls[i], crowd.coloring.color_of(crowd.places[i]),
                              crowd.turns.empty() ? Crowd::Turn{0} : crowd.turns[i]});
    }
    buffer_.upload(instances_);
}

void SpherePass::draw(const Crowd& crowd, const Stage& stage, bool skip_hidden) {
    if (skip_hidden) {
        upload(crowd, sight_.visible(crowd.balls, stage));
    } else if (!holds_all_) {
        upload(crowd, std::views::iota(std::size_t{0}, crowd.balls.size()));
    }
    holds_all_ = !skip_hidden;
    const bool as_points = skip_hidden && sight_.widest() < widest_point_;
    stage.use((as_points ? points_ : quads_).at(crowd.turns.empty() ? 0 : 1));
    if (as_points) {
        buffer_.draw_points();
    } else {
        buffer_.draw_quads();
    }
}

}  // namespace carom
