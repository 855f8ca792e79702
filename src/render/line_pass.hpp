#pragma once

#include "render/lines.hpp"
#include "render/program.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// Lines with smooth edges, in one instanced draw. They need blending.
class LinePass {
public:
    void draw(std::span<const Line> lines, const DrawContext& context) {
        buffer_.upload(lines);
        context.use(program_);
        buffer_.draw_quads();
    }

private:
    Program program_{"line"};
    VertexBuffer<Line> buffer_{{{offsetof(Line, start), 4},
                                {offsetof(Line, end), 4},
                                {offsetof(Line, color), 4, GL_UNSIGNED_BYTE},
                                {offsetof(Line, normal), 3, GL_BYTE}}};
};

}  // namespace carom
