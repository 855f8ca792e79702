#pragma once

#include "camera/orbit_camera.hpp"
#include "runner/runner.hpp"
#include "viewer/state/notices.hpp"
#include "viewer/state/preferences.hpp"
#include "viewer/state/scene_editor.hpp"
#include "viewer/state/viewport.hpp"

namespace carom {

/// All that the window shows, and what the user can do to it. It draws nothing.
class Session {
public:
    Session(Document document, const Viewport& viewport, int threads, std::function<void()> wake);

    /// Hands edits of the scene to the runner.
    void send();
    /// Hands over a request, after any such edits.
    void send(Request request);
    /// Takes the runner's update. Throws `KeyError` if the first scene cannot start.
    void receive();
    /// Pauses and waits for every edit, so that `frame` is the true last state.
    void settle(std::chrono::milliseconds patience = std::chrono::seconds(20));
    void pass_time(double seconds);
    void notify(const std::string& text, bool is_warning = false) {
        notices_.add(text, is_warning);
    }

    /// Replaces the scene once the new one has started. If it cannot, a notice says why.
    void open(Document document);
    // These throw `Error`.
    void save_scene(const std::filesystem::path& file);
    void save_state(const std::filesystem::path& file);

    void toggle_pause();
    /// Pauses, and goes on by some frames, or back.
    void step(int frames = 1);
    void seek(double position);
    void run_to_collision();
    void toggle_slow_motion();
    void restart();

    /// Edits from now until the next call are one step to undo.
    void begin_gesture() { ++gesture_; }

    void select_nothing();
    void select_sphere(std::int64_t id);
    /// Makes the camera orbit the selected sphere, and go along with it.
    void follow_selected();
    void stop_following() { followed_.reset(); }

    /// A new scene is framed to keep clear of a `margin` on its left and right.
    void set_viewport(const Viewport& viewport, double margin = 0);
    void toggle_projection();
    void toggle_rotation_mode();

    [[nodiscard]] const Viewport& viewport() const { return viewport_; }
    /// Of the file or preset that is open.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Scene& scene() const { return editor.scene(); }
    /// With the camera as it is now.
    [[nodiscard]] Scene scene_to_save() const;
    /// Null until the spheres are placed.
    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
    /// Null unless the frame has it.
    [[nodiscard]] const Particle* selected_sphere() const;
    [[nodiscard]] bool has_obstacle() const {
        return selected_obstacle && *selected_obstacle < scene().obstacles.size();
    }
    [[nodiscard]] bool has_sensor() const {
        return selected_sensor && *selected_sensor < scene().sensors.size();
    }
    [[nodiscard]] bool has_selection() const {
        return frame_ && (selected_sphere() || has_obstacle() || has_sensor());
    }
    [[nodiscard]] std::optional<double> progress() const { return runner_.progress(); }
    [[nodiscard]] bool has_update() const { return runner_.has_update(); }
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_.shown(); }
    /// Grows with each document that is opened.
    [[nodiscard]] int openings() const { return openings_; }
    [[nodiscard]] std::uint64_t gesture() const { return gesture_; }
    [[nodiscard]] bool plays_a_file() const { return frame_ && frame_->timeline.is_file; }
    [[nodiscard]] bool can_edit() const { return frame_ && !plays_a_file(); }
    [[nodiscard]] bool is_following() const { return followed_.has_value(); }
    [[nodiscard]] bool is_slow() const;
    [[nodiscard]] bool has_unsaved_edits() const;

    Preferences preferences;
    SceneEditor editor;
    OrbitCamera camera;
    /// Where the camera was last sent to look at a collision.
    struct CloseUp {
        Vec3 contact;
        Vec3 target;
    };
    std::optional<CloseUp> close_up;
    /// Places in the scene's lists. The selected sphere is `view.selected`.
    std::optional<std::size_t> selected_obstacle;
    std::optional<std::size_t> selected_sensor;
    /// Stops the clock without pausing, while the pointer holds something.
    bool clock_held = false;
    bool screenshot_wanted = false;
    /// Hears what had to be changed for the first scene to start.
    std::function<void(const Notes&)> on_first_notes = [](const Notes&) {};

private:
    void judge_scene(const RequestResult& result);
    void judge_document(const RequestResult& result);
    void show(std::shared_ptr<const Frame> frame);
    void pass_on(const Notes& notes);
    void mark_saved(std::shared_ptr<const Scene> recipe);

    Viewport viewport_;
    std::string name_;
    Runner runner_;
    std::shared_ptr<const Frame> frame_;
    std::optional<std::uint64_t> sent_revision_;
    std::deque<LoadedScene> opening_;
    int openings_ = 0;
    bool camera_is_new_ = true;  // It is framed again once the layout is known.
    std::uint64_t gesture_ = 0;
    std::optional<double> usual_speed_;
    std::optional<Vec3> followed_;
    mutable std::size_t selected_place_ = 0;  // Where the selected sphere was last found.

    std::shared_ptr<const Scene> recipe_;  // The last that the editor has heard of.
    std::shared_ptr<const Scene> saved_recipe_;
    std::uint64_t saved_sphere_edit_ = 0;
    std::vector<double> saved_edits_;
    bool recipe_is_unsaved_ = false;

    Notices notices_;
};

}  // namespace carom
