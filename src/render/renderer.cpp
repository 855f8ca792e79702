#include "render/renderer.hpp"

#include <chrono>

#include "render/arrow_pass.hpp"
#include "render/driver.hpp"
#include "render/finish_pass.hpp"
#include "render/line_pass.hpp"
#include "render/mark_pass.hpp"
#include "render/obstacle_pass.hpp"
#include "render/sphere_pass.hpp"
#include "render/trails.hpp"
#include "render/wall_pass.hpp"

namespace carom {
namespace {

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
double seconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    glFinish();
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
    Stage stage;
    Crowd crowd;
    Region bounds;  ///< Of spheres and obstacles.
    Trails trails;
    Lines fixed_lines;
    Lines lines_on_top;
    std::vector<geometry::Sphere> ringed;
    std::optional<Vec3> center;
    double opacity = 1;
    bool occluded = false;

    WallPass walls;
    SpherePass spheres;
    ObstaclePass obstacles;
    FinishPass finish;
    LinePass lines;
    ArrowPass arrows;
    MarkPass marks;

    Surface rough{Surface::Holds::colors};
    Surface depths{Surface::Holds::depths};
    Surface picture{Surface::Holds::colors};
    Target for_solids{rough, &depths};
    Target for_finish{picture};
    Target for_figures{picture, &depths};

    void enter(const Pane& pane) {
        stage.lens = pane.lens;
        stage.viewport = pane.size;
        stage.pane_corner = pane.corner;
        const glm::ivec2 size{pane.size};
        glViewport(static_cast<GLint>(pane.corner.x), 0, size.x, size.y);
        // Large points would spill into the other pane.
        glScissor(static_cast<GLint>(pane.corner.x), 0, size.x, size.y);
    }

    void draw_solids(std::span<const Pane> panes, bool skipping) {
        for_solids.bind();
        const glm::vec3 backdrop{stage.palette.backdrop};
        glClearColor(backdrop.r, backdrop.g, backdrop.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glDepthFunc(GL_LEQUAL);
        for (const Pane& pane : panes) {
            enter(pane);
            walls.draw(stage);
            glEnable(GL_DEPTH_TEST);
            glEnable(GL_SCISSOR_TEST);
            spheres.draw(crowd, stage, skipping);
            glDisable(GL_SCISSOR_TEST);
            if (opacity < 1) begin_blending();
            obstacles.draw(stage, opacity);
            end_blending();
            glDisable(GL_DEPTH_TEST);
        }
    }

    void draw_finish(std::span<const Pane> panes, Occlusion occlusion) {
        // Most of a picture is often backdrop, which needs only to be copied.
        for_finish.bind();
        for_solids.bind_for_reading();
        const glm::ivec2 size = rough.size();
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        for (const Pane& pane : panes) {
            enter(pane);
            finish.draw({rough, depths, for_finish, stage.pixels_within(bounds)}, stage,
                        occluded ? occlusion : Occlusion::none, crowd.mean_radius);
        }
    }

    void draw_figures(std::span<const Pane> panes) {
        for_figures.bind();
        begin_blending();
        for (const Pane& pane : panes) {
            enter(pane);
            Lines batch;
            obstacles.add_edges(batch, stage, opacity);
            batch.insert(batch.end(), fixed_lines.begin(), fixed_lines.end());
            glEnable(GL_DEPTH_TEST);
            lines.draw(batch, stage);
            // In a plane, nothing stands in front of an arrow.
            if (stage.box.dimensions == 2) glDisable(GL_DEPTH_TEST);
            arrows.draw(stage);
            glDisable(GL_DEPTH_TEST);

            batch = lines_on_top;
            obstacles.add_selection(batch, stage);
            lines.draw(batch, stage);
            for (const geometry::Sphere& ball : ringed) marks.draw_ring(stage, ball);
            if (center) marks.draw_center_of_mass(stage, *center);
        }
        end_blending();
    }
};

Renderer::Renderer() : skipping_(is_software_rasteriser()) {
    heed_driver_if_asked();
    passes_ = std::make_unique<Passes>();
}

Renderer::~Renderer() = default;

void Renderer::set_snapshot(const Snapshot& snapshot, const View& view, const Extras& extras) {
    Passes& p = *passes_;
    Stage& stage = p.stage = Stage(snapshot, view);
    stage.palette = palette_of(extras.light);
    p.crowd.gather(snapshot, view, stage, extras.steady_colors);
    p.spheres.invalidate();
    p.obstacles.gather(snapshot, extras.selected_obstacle, stage);
    // Spheres stick out of periodic sides, and out of a 2D scene's plane.
    stage.box_reach += 2 * p.crowd.largest_radius;
    p.bounds = spanning(p.crowd.bounds, p.obstacles.bounds());
    stage.reach = std::max(stage.box_reach, length(max(-p.bounds.low, p.bounds.high)));
    p.opacity = view.obstacle_opacity;
    p.occluded = view.occlusion && stage.box.dimensions == 3;

    const std::optional<std::size_t> selected = selected_place(snapshot, view);
    p.ringed = p.obstacles.selected_balls();
    if (selected && !stage.cut.hides(snapshot.spheres[*selected].position))
        p.ringed.push_back(
            {snapshot.spheres[*selected].position, snapshot.spheres[*selected].radius});
    p.center = view.center_of_mass ? center_of_mass(snapshot) : std::nullopt;
    if (view.arrows) {
        p.arrows.gather(snapshot, p.crowd, stage);
    } else {
        p.arrows.clear();
    }
    if (view.trails) {
        p.trails.extend(snapshot, selected, stage);
    } else {
        p.trails.clear();
    }

    p.fixed_lines.clear();
    p.lines_on_top.clear();
    add_box(p.fixed_lines, stage);
    for (const Sensor& sensor : snapshot.sensors)
        add_region(p.fixed_lines, stage, sensor.region, stage.palette.sensor);
    // What belongs to the selected sphere is mostly deep in the crowd, so it shows through.
    p.trails.add_to(selected ? p.lines_on_top : p.fixed_lines, p.crowd.coloring, stage);
    const auto accent = [&](int alpha) { return Rgba{glm::u8vec3(stage.palette.accent), alpha}; };
    for (const Region& cell : extras.cells) add_region(p.fixed_lines, stage, cell, accent(35));
    for (const Region& row : joined_along_x(extras.cells)) {
        add_region(p.fixed_lines, stage, row, accent(255));
        add_region(p.lines_on_top, stage, row, accent(110));
    }
    solids_stale_ = true;
}

void Renderer::forget_run() {
    passes_->trails.clear();
    passes_->arrows.forget_scale();
    passes_->crowd.coloring.forget_scale();
}

void Renderer::set_occlusion(Occlusion occlusion) {
    finish_stale_ = finish_stale_ || (occlusion != occlusion_ && passes_->occluded);
    occlusion_ = occlusion;
}

void Renderer::set_skipping(bool skipping) {
    solids_stale_ = solids_stale_ || skipping != skipping_;
    skipping_ = skipping;
}

std::optional<Timing> Renderer::draw(const Lens& lens, glm::ivec2 size) {
    return draw(std::array{Pane{lens, Vec2{0}, size}}, size);
}

std::optional<Timing> Renderer::draw(const OrbitCamera& camera, glm::ivec2 size) {
    if (!camera.split()) return draw(camera.lens(), size);
    const Vec2 half{std::max(1, size.x / 2), size.y};
    return draw(std::array{Pane{camera.pane(0).lens, Vec2{0}, half},
                           Pane{camera.pane(1).lens, {size.x - half.x, 0}, half}},
                size);
}

std::optional<Timing> Renderer::draw(std::span<const Pane> panes, glm::ivec2 size) {
    Passes& p = *passes_;
    const bool whole = solids_stale_ || size != size_ || !std::ranges::equal(panes, panes_);
    if (!whole && !finish_stale_) return std::nullopt;
    for (Surface* surface : {&p.rough, &p.depths, &p.picture}) surface->resize(size);
    size_ = size;
    panes_.assign(panes.begin(), panes.end());
    solids_stale_ = finish_stale_ = false;

    Timing timing;
    if (whole) timing.solids = seconds_for([&] { p.draw_solids(panes, skipping_); });
    timing.finish = seconds_for([&] { p.draw_finish(panes, occlusion_); });
    p.draw_figures(panes);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return whole && p.occluded ? std::optional(timing) : std::nullopt;
}

void Renderer::present(glm::ivec2 low_left, glm::ivec2 size) const {
    if (size_.x == 0) return;
    passes_->for_finish.bind_for_reading();
    glBlitFramebuffer(0, 0, size_.x, size_.y, low_left.x, low_left.y, low_left.x + size.x,
                      low_left.y + size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

Image Renderer::image() const {
    passes_->for_finish.bind_for_reading();
    Image image = Image::read(size_);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    return image;
}

const ColorScale& Renderer::color_scale() const {
    return passes_->crowd.coloring.scale();
}

std::size_t Renderer::spheres_drawn() const {
    return passes_->spheres.count();
}

}  // namespace carom
