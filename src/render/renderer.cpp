#include "render/renderer.hpp"

#include <chrono>

#include "render/arrow_pass.hpp"
#include "render/driver.hpp"
#include "render/force_pass.hpp"
#include "render/gimbals.hpp"
#include "render/line_pass.hpp"
#include "render/mark_pass.hpp"
#include "render/obstacle_pass.hpp"
#include "render/obstacle_surfaces.hpp"
#include "render/piston.hpp"
#include "render/post_process_pass.hpp"
#include "render/shadow_pass.hpp"
#include "render/sphere_pass.hpp"
#include "render/surface_pass.hpp"
#include "render/trails.hpp"
#include "render/wall_pass.hpp"
#include "render/zones.hpp"

namespace carom {
namespace {

/// In pixels: how far a dot or a rim may reach beyond its sphere, with some to spare.
constexpr double rim_margin = 3;

/// Along periodic axes it is that of the unwrapped spheres, so that it moves without jumps.
std::optional<Vec3> center_of_mass(const Snapshot& snapshot) {
    // A tilted box's spheres are taken where they stand.
    Space box(snapshot);
    if (snapshot.tilted_box) box.periodic = glm::bvec3{false};
    Vec3 moment{0};
    double mass = 0;
    for (const Particle& sphere : snapshot.spheres) {
        const Vec3 shift = Vec3(sphere.image) * Vec3(box.periodic) * box.size;
        moment += sphere.mass * (sphere.position - box.low + shift);
        mass += sphere.mass;
    }
    if (!(mass > 0)) return std::nullopt;
    Vec3 center = box.low + moment / mass;
    box.wrap(center);
    return center;
}

/// The grid's cells are thin along x, and a search reads each row of them at once.
std::vector<Region> joined_along_x(std::span<const Region> cells) {
    std::vector<Region> rows;
    for (const Region& cell : cells) {
        const Vec3 next = rows.empty()
                              ? Vec3{HUGE_VAL}
                              : Vec3{rows.back().high.x, rows.back().low.y, rows.back().low.z};
        if (distance(cell.low, next) < 1e-3 * (cell.high.x - cell.low.x)) {
            rows.back().high = cell.high;
        } else {
            rows.push_back(cell);
        }
    }
    return rows;
}

/// Blends colours, and leaves alone the alpha that describes rims.
void begin_blending() {
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void end_blending() {
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

template <class Work>
double seconds_for(Work work, bool with_driver) {
    const auto start = std::chrono::steady_clock::now();
    work();
    if (with_driver) finish_drawing();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

std::optional<std::size_t> selected_place(const Snapshot& snapshot, const View& view) {
    if (!view.selected) return std::nullopt;
    const auto found = std::ranges::find(snapshot.spheres, *view.selected, &Particle::id);
    if (found == snapshot.spheres.end()) return std::nullopt;
    return found - snapshot.spheres.begin();
}

struct Renderer::Passes {
    // What the snapshot and the view came to.
    DrawContext context;
    SphereBatch batch;
    Region bounds;  ///< Of spheres and obstacles.
    Trails trails;
    ForceChains chains;
    ObstacleSurfaces obstacle_surfaces;
    LineList fixed_lines;
    LineList lines_on_top;
    std::vector<geometry::Sphere> ringed;
    std::optional<Vec3> center;
    double opacity = 1;
    bool has_loose_figures = false;  ///< Ones that may reach anywhere in a pane.
    bool occluded = false;
    bool can_occlude = layout_for_pairs() != 0;

    // What the last picture came to.
    Region painted;  ///< In pixels. All else is backdrop.
    glm::vec3 backdrop{0};

    WallPass walls;
    ShadowPass shadows;
    SpherePass spheres;
    ObstaclePass obstacles;
    SurfacePass surfaces;
    PostProcessPass post;
    LinePass lines;
    ForcePass forces;
    ArrowPass arrows;
    MarkPass marks;

    Texture rough{Texture::Holds::colors};
    Texture depths{Texture::Holds::depths};
    Texture picture{Texture::Holds::colors};
    Framebuffer for_solids{rough, &depths};
    Framebuffer for_post_process{picture};
    Framebuffer for_figures{picture, &depths};

    /// Obstacles, the piston, and the regions that spheres pass through.
    void gather_objects(const Snapshot& snapshot, const View& view, const DrawOptions& options) {
        obstacles.gather(snapshot, options.selected_obstacle, context);
        std::vector<DrawnSurface> all =
            obstacle_surfaces.gather(snapshot, view, options.selected_obstacle, context);
        for (const Zone& zone : zones_of(snapshot)) add_zone(zone, context, fixed_lines, all);
        if (const auto& region = options.selected_region)
            add_region(lines_on_top, context, *region, Rgba{255.0 * context.palette.ink, 255});
        if (const std::optional<Piston> piston = piston_of(snapshot, view))
            add_piston(*piston, context, lines_on_top, all);
        surfaces.show(std::move(all), context);
    }

    void enter(const Pane& pane) {
        context.lens = pane.lens;
        context.viewport = pane.size;
        context.pane_corner = pane.corner;
        const glm::ivec2 size{pane.size};
        glViewport(static_cast<GLint>(pane.corner.x), 0, size.x, size.y);
        // Large points would spill into the other pane.
        glScissor(static_cast<GLint>(pane.corner.x), 0, size.x, size.y);
    }

    void draw_solids(std::span<const Pane> panes, bool culling) {
        for_solids.bind();
        backdrop = context.palette.backdrop;
        glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDepthFunc(GL_LEQUAL);
        for (const Pane& pane : panes) {
            enter(pane);
            walls.draw(context);
            begin_blending();
            shadows.draw(context);
            end_blending();
            glEnable(GL_DEPTH_TEST);
            glEnable(GL_SCISSOR_TEST);
            spheres.draw(batch, context, culling);
            glDisable(GL_SCISSOR_TEST);
            surfaces.draw_opaque(context);
            if (opacity < 1) begin_blending();
            obstacles.draw(context, opacity);
            begin_blending();
            surfaces.draw_translucent(context);
            end_blending();
            glDisable(GL_DEPTH_TEST);
        }
    }

    void post_process(std::span<const Pane> panes, AmbientOcclusion occlusion) {
        // Most of a picture is often backdrop, which needs only to be copied.
        for_post_process.bind();
        for_solids.bind_for_reading();
        const glm::ivec2 size = rough.size();
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        for (const Pane& pane : panes) {
            enter(pane);
            post.draw({rough, depths, for_post_process, {context, bounds, rim_margin}}, context,
                      occluded ? occlusion : AmbientOcclusion::none, batch.mean_radius);
        }
    }

    /// The walls and the shadows lie within the box's edges, so those stand for them.
    void note_painted(std::span<const Line> drawn) {
        Region all = bounds;
        double widest = 0;
        for (const Line& line : drawn) {
            all = spanning(all, {min(line.start, line.end), max(line.start, line.end)});
            widest = std::max<double>(widest, line.width);
        }
        // A margin is sure to hold only within the context's reach.
        const bool is_loose = has_loose_figures || length(max(-all.low, all.high)) > context.reach;
        const Silhouette shape(context, all, rim_margin + widest * context.stroke());
        painted = spanning(painted, is_loose ? Region{Vec3{0}, {rough.size(), 0}} : shape.box);
    }

    void draw_figures(std::span<const Pane> panes) {
        painted = {{rough.size(), 0}, Vec3{0}};
        for_figures.bind();
        begin_blending();
        for (const Pane& pane : panes) {
            enter(pane);
            LineList edges;
            obstacles.add_edges(edges, context, opacity);
            surfaces.add_edges(edges, context);
            edges.insert(edges.end(), fixed_lines.begin(), fixed_lines.end());
            add_gimbals(edges, context, pane);
            glEnable(GL_DEPTH_TEST);
            lines.draw(edges, context);
            note_painted(edges);
            glDisable(GL_DEPTH_TEST);
            forces.draw(chains, context);
            // In a plane, nothing stands in front of an arrow.
            if (context.box.dimensions == 3) glEnable(GL_DEPTH_TEST);
            arrows.draw(context);
            glDisable(GL_DEPTH_TEST);

            edges = lines_on_top;
            obstacles.add_selection(edges, context);
            surfaces.add_selection(edges, context);
            lines.draw(edges, context);
            note_painted(edges);
            for (const geometry::Sphere& ball : ringed) marks.draw_ring(context, ball);
            if (center) marks.draw_center_of_mass(context, *center);
        }
        end_blending();
    }
};

Renderer::Renderer() : culling_(is_software_rasteriser()) {
    heed_driver_if_asked();
    passes_ = std::make_unique<Passes>();
}

Renderer::~Renderer() = default;

void Renderer::set_snapshot(const Snapshot& snapshot, const View& view,
                            const DrawOptions& options) {
    Passes& p = *passes_;
    DrawContext& context = p.context = DrawContext(snapshot, view);
    context.palette = palette_of(options.light);
    p.batch.gather(snapshot, view, context, options.steady_colors);
    p.spheres.invalidate();
    p.fixed_lines.clear();
    p.lines_on_top.clear();
    add_box(p.fixed_lines, context);
    p.gather_objects(snapshot, view, options);
    // Spheres stick out of periodic sides, and out of a 2D scene's plane.
    context.box_reach += 2 * p.batch.largest_radius;
    p.bounds = spanning(p.batch.bounds, spanning(p.obstacles.bounds(), p.surfaces.bounds()));
    context.reach = std::max(context.box_reach, length(max(-p.bounds.low, p.bounds.high)));
    p.opacity = view.obstacle_opacity;
    p.occluded = view.occlusion && p.can_occlude && !view.forces && context.box.dimensions == 3;

    const std::optional<std::size_t> selected = selected_place(snapshot, view);
    p.ringed = p.obstacles.selected_balls();
    if (selected && !context.cut.hides(snapshot.spheres[*selected].position))
        p.ringed.push_back(
            {snapshot.spheres[*selected].position, snapshot.spheres[*selected].radius});
    p.center = view.center_of_mass ? center_of_mass(snapshot) : std::nullopt;
    p.has_loose_figures = view.arrows || view.forces || !p.ringed.empty() || p.center;
    if (view.arrows) {
        p.arrows.gather(snapshot, p.batch, context);
    } else {
        p.arrows.clear();
    }
    if (view.forces) {
        p.chains.gather(snapshot, view.color_map, context);
    } else {
        p.chains.clear();
    }
    if (view.trails) {
        p.trails.extend(snapshot, selected, context);
    } else {
        p.trails.clear();
    }
    if (view.shadows && !view.forces && !snapshot.tilted_box) {
        p.shadows.gather(p.batch, up_direction(view, snapshot.physics.gravity), context);
    } else {
        p.shadows.clear();
    }

    // What belongs to the selected sphere is mostly deep among the others, so it shows through.
    p.trails.add_to(selected ? p.lines_on_top : p.fixed_lines, p.batch.coloring, context);
    const auto accent = [&](int alpha) { return Rgba{glm::u8vec3(context.palette.accent), alpha}; };
    for (const Region& cell : options.cells) add_region(p.fixed_lines, context, cell, accent(35));
    for (const Region& row : joined_along_x(options.cells)) {
        add_region(p.fixed_lines, context, row, accent(255));
        add_region(p.lines_on_top, context, row, accent(110));
    }
    solids_stale_ = true;
}

void Renderer::forget_run(bool keep_arrow_scale) {
    passes_->trails.clear();
    if (!keep_arrow_scale) passes_->arrows.forget_scale();
    passes_->batch.coloring.forget_scale();
}

void Renderer::refit_colors() {
    passes_->batch.coloring.refit();
}

bool Renderer::colors_fit() const {
    const ColorScale& shown = passes_->batch.coloring.scale();
    const ColorScale& fitted = passes_->batch.coloring.fitted();
    const double miss =
        std::max(std::abs(shown.low - fitted.low), std::abs(shown.high - fitted.high));
    return passes_->batch.ghostly || shown.quantity == "material" ||
           miss <= 0.2 * (shown.high - shown.low);
}

void Renderer::set_occlusion(AmbientOcclusion occlusion) {
    post_process_stale_ = post_process_stale_ || (occlusion != occlusion_ && passes_->occluded);
    occlusion_ = occlusion;
}

void Renderer::set_culling(bool culling) {
    solids_stale_ = solids_stale_ || culling != culling_;
    culling_ = culling;
}

std::optional<Timing> Renderer::draw(const Lens& lens, glm::ivec2 size) {
    return draw(std::array{Pane{lens, Vec2{0}, size}}, size);
}

std::optional<Timing> Renderer::draw(const OrbitCamera& camera, glm::ivec2 size) {
    std::vector<Pane> panes = camera.panes();
    for (std::size_t i = 0; i < panes.size(); ++i) {
        const Pane column = Pane::column(panes[i].lens, i, panes.size(), size);
        panes[i].corner = column.corner;
        panes[i].size = column.size;
    }
    return draw(panes, size);
}

std::optional<Timing> Renderer::draw(std::span<const Pane> panes, glm::ivec2 size) {
    Passes& p = *passes_;
    const bool whole = solids_stale_ || size != size_ || !std::ranges::equal(panes, panes_);
    if (!whole && !post_process_stale_) return std::nullopt;
    for (Texture* texture : {&p.rough, &p.depths, &p.picture}) texture->resize(size);
    size_ = size;
    panes_.assign(panes.begin(), panes.end());
    solids_stale_ = post_process_stale_ = false;

    const bool is_timed = is_timing_ && whole && p.occluded;
    Timing timing;
    if (whole) timing.solids = seconds_for([&] { p.draw_solids(panes, culling_); }, is_timed);
    timing.post_process = seconds_for([&] { p.post_process(panes, occlusion_); }, is_timed);
    p.draw_figures(panes);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return is_timed ? std::optional(timing) : std::nullopt;
}

void Renderer::present(glm::ivec2 low_left, glm::ivec2 size) const {
    if (size_.x == 0) return;
    const Passes& p = *passes_;
    glClearColor(p.backdrop.r, p.backdrop.g, p.backdrop.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // Clearing costs a software rasteriser far less than copying does.
    const bool is_stretched = size != size_;
    const glm::ivec2 low = is_stretched ? glm::ivec2{0} : glm::ivec2(floor(p.painted.low));
    const glm::ivec2 high = is_stretched ? size_ : glm::ivec2(ceil(p.painted.high));
    if (any(greaterThanEqual(low, high))) return;
    const glm::ivec2 start = low_left + low;
    const glm::ivec2 end = low_left + (is_stretched ? size : high);
    p.for_post_process.bind_for_reading();
    glBlitFramebuffer(low.x, low.y, high.x, high.y, start.x, start.y, end.x, end.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

Image Renderer::image() const {
    passes_->for_post_process.bind_for_reading();
    Image image = Image::read(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    return image;
}

const ColorScale& Renderer::color_scale() const {
    return passes_->batch.ghostly ? passes_->chains.scale() : passes_->batch.coloring.scale();
}

std::size_t Renderer::triangles_uploaded() const {
    return passes_->surfaces.uploaded();
}

std::size_t Renderer::spheres_drawn() const {
    return passes_->spheres.count();
}

}  // namespace carom
