#pragma once

#include <map>

#include "render/lines.hpp"
#include "render/mesh_edges.hpp"
#include "render/program.hpp"
#include "render/surface.hpp"
#include "render/vertex_buffer.hpp"

namespace carom {

/// Meshes, each of which goes to the GPU once and is then posed by a matrix.
class SurfacePass {
public:
    /// Uploads the meshes that are new, and frees those that have gone.
    void show(std::vector<DrawnSurface> surfaces, const DrawContext& context);

    void draw_opaque(const DrawContext& context) const;
    /// The others, from back to front. They need blending.
    void draw_translucent(const DrawContext& context) const;
    /// Creases, silhouettes and outlines. They make an opaque surface smooth, and a clear one plain
    /// to see.
    void add_edges(LineList& lines, const DrawContext& context) const;
    /// The same of the selected surfaces, to be drawn over everything.
    void add_selection(LineList& lines, const DrawContext& context) const;

    /// In box sides, and with the box's centre.
    [[nodiscard]] const Region& bounds() const { return bounds_; }
    /// How many triangles have gone to the GPU so far.
    [[nodiscard]] std::size_t uploaded() const { return uploaded_; }

private:
    /// Its corners are measured from its middle, in its own size, so that floats hold them.
    struct Model {
        explicit Model(const TriangleMesh& mesh);

        VertexBuffer<glm::vec3> buffer{{{0, 3}}};
        Region bounds;
        Vec3 middle{0};
        double size = 1;
        std::optional<std::vector<MeshEdge>> edges;  ///< Found when first needed.
    };

    void draw(const DrawnSurface& surface, const DrawContext& context) const;
    /// Calls `visit(segment, normal)` for each line of a surface that the eye should see.
    template <class Visit>
    void for_each_edge(const DrawnSurface& surface, const DrawContext& context, Visit visit) const;

    Program program_{"surface"};
    std::map<std::shared_ptr<const TriangleMesh>, Model> models_;
    std::vector<DrawnSurface> surfaces_;
    Region bounds_;
    std::size_t uploaded_ = 0;
};

}  // namespace carom
