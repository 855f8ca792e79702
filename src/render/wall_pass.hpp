#pragma once

#include "render/draw_context.hpp"
#include "render/gl_object.hpp"
#include "render/program.hpp"

namespace carom {

/// The box's far walls. They write no depth, so that spheres outside the box show against them.
class WallPass {
public:
    void draw(const DrawContext& context) const;

private:
    Program program_{"wall"};
    GlVertexArray no_attributes_;
};

}  // namespace carom
