#pragma once

#include "render/force_chains.hpp"
#include "render/program.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// The bars of the force chains, from back to front, so that no sphere hides them. They need
/// blending.
class ForcePass {
public:
    void draw(const ForceChains& chains, const DrawContext& context) {
        if (chains.bars().empty()) return;
        sorted_ = chains.bars();
        const glm::vec3 toward_eye = transpose(context.lens.rotation)[2];
        std::ranges::sort(sorted_, {},
                          [&](const Bar& bar) { return dot(bar.start + bar.end, toward_eye); });
        buffer_.upload(sorted_);
        context.use(program_);
        buffer_.draw_quads();
    }

private:
    using Bar = ForceChains::Bar;

    Program program_{"force"};
    VertexBuffer<Bar> buffer_{{{offsetof(Bar, start), 4},
                               {offsetof(Bar, end), 3},
                               {offsetof(Bar, color), 4, GL_UNSIGNED_BYTE}}};
    std::vector<Bar> sorted_;
};

}  // namespace carom
