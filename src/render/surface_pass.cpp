#include "render/surface_pass.hpp"

#include <glm/matrix.hpp>
#include <set>

#include "geometry/weld.hpp"

namespace carom {
namespace {

/// Stands for no bound, in box sides.
constexpr double far_away = 1e9;

double opacity_of(const DrawnSurface& surface, const DrawContext& context) {
    const double facing = (context.lens.rotation * surface.clears_toward).z;
    return surface.opacity * (1 - 0.85 * glm::smoothstep(0.6, 0.8, facing));
}

}  // namespace

SurfacePass::Model::Model(const TriangleMesh& mesh) {
    if (mesh.triangles.empty()) return;
    const auto [low, high] = geometry::bounds(mesh);
    bounds = {low, high};
    middle = (bounds.low + bounds.high) / 2.0;
    if (bounds.low != bounds.high) size = largest_part(bounds.high - bounds.low);
    std::vector<glm::vec3> corners(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, corners.begin(),
                           [&](Vec3 vertex) { return glm::vec3((vertex - middle) / size); });
    buffer.upload(corners, GL_STATIC_DRAW);
    buffer.upload_order({mesh.triangles.front().data(), 3 * mesh.triangles.size()}, GL_STATIC_DRAW);
}

void SurfacePass::show(std::vector<DrawnSurface> surfaces, const DrawContext& context) {
    surfaces_ = std::move(surfaces);
    std::set<const TriangleMesh*> in_use;
    bounds_ = {};
    for (const DrawnSurface& surface : surfaces_) {
        const auto [entry, is_new] = models_.try_emplace(surface.mesh, *surface.mesh);
        if (is_new) uploaded_ += surface.mesh->triangles.size();
        Model& model = entry->second;
        if (surface.has_edges && !model.edges) model.edges = edges_of(*surface.mesh);
        in_use.insert(surface.mesh.get());
        if (surface.mesh->triangles.empty()) continue;
        const Region posed = posed_bounds(model.bounds, surface.pose, surface.shift);
        bounds_ = spanning(bounds_, {context.placed(max(posed.low, surface.room.low)),
                                     context.placed(min(posed.high, surface.room.high))});
    }
    std::erase_if(models_, [&](const auto& entry) { return !in_use.contains(entry.first.get()); });
}

void SurfacePass::draw(const DrawnSurface& surface, const DrawContext& context) const {
    const Model& model = models_.at(surface.mesh);
    program_.set("pose", surface.pose * (model.size / context.unit()));
    program_.set("shift", context.placed(surface.pose * model.middle + surface.shift));
    program_.set("room_low", max(context.placed(surface.room.low), -far_away));
    program_.set("room_high", min(context.placed(surface.room.high), far_away));
    program_.set("color", Vec3(surface.color) / 255.0);
    program_.set("opacity", opacity_of(surface, context));
    program_.set("is_glass", surface.is_glass && surface.opacity < 1);
    program_.set("precedence", surface.precedence);
    program_.set("origin", context.placed(surface.origin));
    program_.set("curvature", static_cast<int>(surface.curvature));
    program_.set("axis", surface.pose[1]);
    program_.set("taper", surface.taper);
    program_.set("spoke_a", surface.stripes.spoke_a);
    program_.set("spoke_b", surface.stripes.spoke_b);
    program_.set("belt", surface.stripes.belt * context.unit());
    program_.set("belt_phase", surface.stripes.belt_phase);
    model.buffer.draw_indexed();
}

void SurfacePass::draw_opaque(const DrawContext& context) const {
    context.use(program_);
    for (const DrawnSurface& surface : surfaces_) {
        if (opacity_of(surface, context) == 1) draw(surface, context);
    }
}

void SurfacePass::draw_translucent(const DrawContext& context) const {
    std::vector<const DrawnSurface*> order;
    for (const DrawnSurface& surface : surfaces_) {
        if (surface.opacity > 0 && opacity_of(surface, context) < 1) order.push_back(&surface);
    }
    std::ranges::stable_sort(order, {}, [&](const DrawnSurface* surface) {
        return context.seen(surface->pose * models_.at(surface->mesh).middle + surface->shift).z;
    });
    context.use(program_);
    for (const DrawnSurface* surface : order) draw(*surface, context);
}

template <class Visit>
void SurfacePass::for_each_edge(const DrawnSurface& surface, const DrawContext& context,
                                Visit visit) const {
    const Vec3 back = transpose(context.lens.rotation)[2];
    const Vec3 eye = context.lens.target + back * context.lens.distance;
    for (const Segment& segment : surface.outline) {
        const Vec3 facing = context.box.dimensions == 2 ? Vec3{0, 0, back.z < 0 ? -1 : 1} : back;
        if (const auto part = part_within(surface.room, segment)) visit(*part, facing);
    }
    if (!surface.has_edges) return;
    for (const MeshEdge& edge : *models_.at(surface.mesh).edges) {
        const auto end = [&](std::size_t which) {
            return surface.pose * edge.ends[which] + surface.shift;
        };
        const Vec3 toward_eye = context.perspective() ? eye - end(0) : back;
        const Vec3 a = surface.pose * edge.normals[0];
        const Vec3 b = surface.pose * edge.normals[1];
        const bool is_silhouette = dot(a, toward_eye) * dot(b, toward_eye) < 0;
        if (!edge.is_crease && !is_silhouette) continue;
        const Vec3 normal = normalize(a) + normalize(b);
        if (const auto part = part_within(surface.room, {end(0), end(1)}))
            visit(*part, dot(normal, toward_eye) < 0 ? -normal : normal);
    }
}

void SurfacePass::add_edges(LineList& lines, const DrawContext& context) const {
    for (const DrawnSurface& surface : surfaces_) {
        const bool is_opaque = opacity_of(surface, context) == 1;
        Rgba color =
            blend(surface.color, Rgba{255.0 * context.palette.ink, 255}, is_opaque ? 0.05 : 0.25);
        color.a = is_opaque ? 255 : 210;
        for_each_edge(surface, context, [&](const Segment& segment, Vec3 normal) {
            const Vec3 lit_as = is_opaque && squared(normal) > 1e-6 ? normalize(normal) : Vec3{0};
            lines.push_back({context.placed(segment[0]),
                             1,
                             context.placed(segment[1]),
                             0,
                             color,
                             {127.0 * lit_as, 0}});
        });
    }
}

void SurfacePass::add_selection(LineList& lines, const DrawContext& context) const {
    for (const DrawnSurface& surface : surfaces_) {
        if (!surface.is_selected) continue;
        for_each_edge(surface, context, [&](const Segment& segment, Vec3 /*normal*/) {
            lines.push_back({context.placed(segment[0]),
                             1.3F,
                             context.placed(segment[1]),
                             0,
                             {255.0 * context.palette.ink, 255}});
        });
    }
}

}  // namespace carom
