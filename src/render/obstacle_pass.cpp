#include "render/obstacle_pass.hpp"

#include <tuple>

#include "model/fixtures.hpp"

namespace carom {
namespace {

using geometry::Hull;

auto shape_of(const Obstacle& o) {
    return std::tie(o.shape, o.center, o.size, o.radius, o.points, o.rotation.axis,
                    o.rotation.degrees);
}

/// Those that this pass does not draw are blank, so that their motion is no change.
std::vector<Obstacle> plain_obstacles(const Snapshot& snapshot) {
    std::vector<Obstacle> plain;
    for (const Obstacle& obstacle : snapshot.obstacles) {
        const bool is_ours = !is_drawn_as_surface(obstacle) && !is_gone(obstacle, snapshot.time);
        plain.push_back(is_ours ? obstacle : Obstacle{});
    }
    return plain;
}

}  // namespace

ObstaclePass::ObstaclePass()
    : buffer_({{offsetof(Vertex, place), 4},
               {offsetof(Vertex, normal), 3},
               {offsetof(Vertex, color), 4, GL_UNSIGNED_BYTE}}) {}

void ObstaclePass::gather(const Snapshot& snapshot, std::optional<std::size_t> selected,
                          const DrawContext& context) {
    std::vector<Rgba> colors = obstacle_colors(snapshot, selected, context.palette);
    std::vector<Obstacle> plain = plain_obstacles(snapshot);
    selected_ = selected;
    const bool current = context.has_room_of(made_for_) &&
                         std::ranges::equal(plain, obstacles_, {}, shape_of, shape_of);
    if (current && colors == colors_) return;
    if (!current) {
        solids_ = clipped_solids(snapshot, context);
        obstacles_ = std::move(plain);
        made_for_ = context;
    }
    colors_ = std::move(colors);
    upload(context);
}

void ObstaclePass::upload(const DrawContext& context) {
    std::vector<Vertex> vertices;
    pieces_.clear();
    bounds_ = {};
    for (const Solid& solid : solids_) {
        const auto first = static_cast<GLint>(vertices.size());
        const auto add = [&](Vec3 point, double radius, Vec3 normal) {
            const glm::dvec4 place{context.placed(point), radius / context.unit()};
            const Rgba color{glm::u8vec3(colors_[solid.obstacle]),
                             std::round(255 * precedence_of(solid.obstacle))};
            vertices.push_back({place, normal, color});
            bounds_ = spanning(bounds_, {Vec3(place) - place.w, Vec3(place) + place.w});
        };
        if (const auto* ball = std::get_if<geometry::Sphere>(&solid.shape)) {
            for (const int corner : {0, 1, 2, 2, 1, 3})
                add(ball->center, ball->radius, {corner % 2 * 2 - 1, corner / 2 * 2 - 1, 0});
        } else {
            const Hull& hull = std::get<Hull>(solid.shape);
            for (const Hull::Face& face : hull.faces()) {
                for (std::size_t i = 2; i < face.corners.size(); ++i) {
                    for (const std::size_t corner : {std::size_t{0}, i - 1, i})
                        add(hull.corners()[face.corners[corner]], 0, face.normal);
                }
            }
        }
        const geometry::Box bounds = geometry::bounds(solid.shape);
        pieces_.push_back({(bounds.low + bounds.high) / 2.0, first,
                           static_cast<GLsizei>(vertices.size()) - first});
    }
    buffer_.upload(vertices);
}

void ObstaclePass::draw(const DrawContext& context, double opacity) {
    if (pieces_.empty() || opacity == 0) return;
    context.use(program_);
    const Vec3 normal = context.lens.rotation * context.cut.normal;
    program_.set("opacity", opacity);
    program_.set("cut_normal", normal);
    program_.set("cut_offset", dot(normal, context.seen(context.box.center())) -
                                   context.cut.beyond(context.box.center()) / context.unit());
    glEnable(GL_CULL_FACE);
    if (opacity == 1) {
        buffer_.draw_triangles();
    } else {
        std::vector<Piece> pieces = pieces_;
        const Vec3 back = transpose(context.lens.rotation)[2];
        std::ranges::stable_sort(pieces, {}, [&](const Piece& p) { return dot(p.center, back); });
        std::vector<GLuint> order;
        for (const Piece& piece : pieces) {
            for (GLint i = 0; i < piece.count; ++i) order.push_back(piece.first + i);
        }
        buffer_.upload_order(order);
        buffer_.draw_indexed();
    }
    glDisable(GL_CULL_FACE);
}

void ObstaclePass::add_edges(LineList& lines, const DrawContext& context, double opacity) const {
    const Vec3 back = transpose(context.lens.rotation)[2];
    const Vec3 eye = context.lens.target + back * context.lens.distance;
    for (const Solid& solid : solids_) {
        const auto* hull = std::get_if<Hull>(&solid.shape);
        if (!hull) continue;
        for (const Hull::Edge& edge : hull->edges()) {
            const Vec3 start = hull->corners()[edge.corners[0]];
            const Vec3 end = hull->corners()[edge.corners[1]];
            const Vec3 a = hull->faces()[edge.faces[0]].normal;
            const Vec3 b = hull->faces()[edge.faces[1]].normal;
            const Vec3 toward_eye = context.perspective() ? eye - start : back;
            const Vec3 normal =
                (dot(a, toward_eye) > 0 ? a : Vec3{0}) + (dot(b, toward_eye) > 0 ? b : Vec3{0});
            // Of a tile in 2D, only the top needs it.
            const bool is_side = context.box.dimensions == 2 && normal.z * normal.z < 0.5;
            if (squared(normal) < 1e-6 || is_side) continue;
            // A sharp edge catches the light, and stays in sight when the faces fade.
            const double sharpness = std::min(1.0, 1 - dot(a, b));
            Rgba color = blend(colors_[solid.obstacle], Rgba{255}, 0.22 * sharpness);
            color.a = static_cast<std::uint8_t>(255 * std::lerp(0.5 * sharpness, 1.0, opacity));
            const Vec3 lit_as = context.box.dimensions == 2 ? Vec3{0, 0, normal.z} : normal;
            lines.push_back({context.placed(start),
                             1,
                             context.placed(end),
                             0,
                             color,
                             {127.0 * normalize(lit_as), 0}});
        }
    }
}

void ObstaclePass::add_selection(LineList& lines, const DrawContext& context) const {
    for (const Solid& solid : solids_) {
        const auto* hull = std::get_if<Hull>(&solid.shape);
        if (!hull || solid.obstacle != selected_) continue;
        for (const Hull::Edge& edge : hull->edges()) {
            lines.push_back({context.placed(hull->corners()[edge.corners[0]]),
                             1.6F,
                             context.placed(hull->corners()[edge.corners[1]]),
                             0,
                             {255.0 * context.palette.ink, 255}});
        }
    }
}

std::vector<geometry::Sphere> ObstaclePass::selected_balls() const {
    std::vector<geometry::Sphere> balls;
    for (const Solid& solid : solids_) {
        const auto* ball = std::get_if<geometry::Sphere>(&solid.shape);
        if (ball && solid.obstacle == selected_) balls.push_back(*ball);
    }
    return balls;
}

}  // namespace carom
