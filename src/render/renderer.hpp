#pragma once

#include <memory>
#include <span>

#include "camera/orbit_camera.hpp"
#include "render/ambient_occlusion.hpp"
#include "render/image.hpp"

namespace carom {

/// What a picture shows that neither the snapshot nor the view holds.
struct DrawOptions {
    std::vector<Region> cells;  ///< The grid's, around the selected sphere.
    std::optional<std::size_t> selected_obstacle;
    bool light = false;          ///< The theme.
    bool steady_colors = false;  ///< The colour scale is held from one snapshot to the next.
    std::optional<Region> selected_region;  ///< Of a sensor, an inlet or an outlet.
};

/// The place in the snapshot of the view's selected sphere.
[[nodiscard]] std::optional<std::size_t> selected_place(const Snapshot& snapshot, const View& view);

/// A snapshot and a lens in, pixels out. It needs a current OpenGL 3.3 context for all its life,
/// and keeps its picture off screen, so that a still scene need not be drawn again.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Each snapshot also extends the trails, if the view has them.
    void set_snapshot(const Snapshot& snapshot, const View& view = {},
                      const DrawOptions& options = {});
    /// Forgets the trails and the scales, for a snapshot of another run.
    void forget_run(bool keep_arrow_scale = false);
    /// Makes a held colour scale fit the last snapshot, from the next one on.
    void refit_colors();
    /// The most that a view with occlusion gets.
    void set_occlusion(AmbientOcclusion occlusion);
    /// Whether the CPU leaves out hidden spheres, which changes no pixel. It pays, and so is on,
    /// with a software rasteriser.
    void set_culling(bool culling);
    /// Whether `draw` waits for the driver, so as to time it. It does at first.
    void set_timing(bool timing) { is_timing_ = timing; }

    // These redo only what has changed. If that was all of a view with occlusion, and it was timed,
    // they return how long it took.
    std::optional<Timing> draw(const Lens& lens, glm::ivec2 size);
    /// All of the camera's panes, with its viewport stretched to `size`.
    std::optional<Timing> draw(const OrbitCamera& camera, glm::ivec2 size);

    /// Copies the picture to the window's framebuffer, stretched over a rectangle in pixels. The
    /// rest of it gets the backdrop.
    void present(glm::ivec2 low_left, glm::ivec2 size) const;
    [[nodiscard]] Image image() const;

    /// That of the force chains if they are shown, and otherwise that of the spheres.
    [[nodiscard]] const ColorScale& color_scale() const;
    /// False once a refit would change the spheres' colours much.
    [[nodiscard]] bool colors_fit() const;
    /// Of meshes, since the renderer was made.
    [[nodiscard]] std::size_t triangles_uploaded() const;
    /// How many spheres the rasteriser was last given.
    [[nodiscard]] std::size_t spheres_drawn() const;

private:
    struct Passes;

    std::optional<Timing> draw(std::span<const Pane> panes, glm::ivec2 size);

    std::unique_ptr<Passes> passes_;
    std::vector<Pane> panes_;
    glm::ivec2 size_{0};
    AmbientOcclusion occlusion_ = AmbientOcclusion::fine;
    bool culling_;
    bool is_timing_ = true;
    bool solids_stale_ = true;
    bool post_process_stale_ = true;
};

}  // namespace carom
