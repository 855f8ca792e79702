#pragma once

#include "render/clipped_solids.hpp"
#include "render/lines.hpp"
#include "render/program.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// All plain obstacles in one draw: hulls as triangles, and balls as quads that cast rays.
class ObstaclePass {
public:
    ObstaclePass();

    /// Does nothing while the obstacles, their colours, the box and the cut stay as they were.
    void gather(const Snapshot& snapshot, std::optional<std::size_t> selected,
                const DrawContext& context);
    /// From back to front. Below an opacity of 1 it needs blending.
    void draw(const DrawContext& context, double opacity);
    /// The hulls' edges that face the eye. Drawn over them, they make them smooth.
    void add_edges(LineList& lines, const DrawContext& context, double opacity) const;
    /// All edges of the selected obstacle.
    void add_selection(LineList& lines, const DrawContext& context) const;
    /// The selected obstacle and its periodic copies, if it is a ball.
    [[nodiscard]] std::vector<geometry::Sphere> selected_balls() const;
    /// In box sides, and with the box's centre.
    [[nodiscard]] const Region& bounds() const { return bounds_; }

private:
    struct Vertex {
        glm::vec4 place;
        glm::vec3 normal;
        Rgba color;  ///< With its precedence for an alpha.
    };
    /// The vertices of one solid.
    struct Piece {
        Vec3 center;
        GLint first;
        GLsizei count;
    };

    void upload(const DrawContext& context);

    Program program_{"obstacle"};
    VertexBuffer<Vertex> buffer_;
    std::vector<Solid> solids_;
    std::vector<Piece> pieces_;
    std::vector<Rgba> colors_;  ///< By obstacle.
    std::optional<std::size_t> selected_;
    Region bounds_;

    // What the solids were made from.
    std::vector<Obstacle> obstacles_;
    DrawContext made_for_;
};

}  // namespace carom
