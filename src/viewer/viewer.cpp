#include "viewer/viewer.hpp"

#include <fmt/chrono.h>

#include <cstdlib>
#include <ctime>

#include "base/translation.hpp"
#include "io/safe_file.hpp"
#include "render/image.hpp"
#include "viewer/close_up.hpp"
#include "viewer/frame_clock.hpp"
#include "viewer/input/controls.hpp"
#include "viewer/input/gui.hpp"
#include "viewer/last_resort.hpp"
#include "viewer/panels/collision_table.hpp"
#include "viewer/panels/file_panel.hpp"
#include "viewer/panels/inspector.hpp"
#include "viewer/panels/material_panel.hpp"
#include "viewer/panels/object_list.hpp"
#include "viewer/panels/plots.hpp"
#include "viewer/panels/readouts.hpp"
#include "viewer/panels/rotation_panel.hpp"
#include "viewer/panels/scene_panel.hpp"
#include "viewer/panels/solver_panel.hpp"
#include "viewer/panels/time_bar.hpp"
#include "viewer/panels/toolbar.hpp"
#include "viewer/state/new_file.hpp"

namespace carom {
namespace {

// In heights of the font.
constexpr float panel_width = 21;
constexpr float room_for_two_cards = 36;
constexpr float room_for_figure = 56;
constexpr float room_for_table = 80;
/// The GUI needs a few frames to lay out what has changed.
constexpr int frames_to_settle = 3;
/// A progress bar that only flashes is worse than none.
constexpr double progress_delay = 0.25;

std::string window_title(const Scene& scene, const std::filesystem::path& name, bool edited) {
    const std::string title =
        scene.title.empty() ? name.filename().string() : tr_scene(scene.title);
    return (edited ? tr("{} (edited)", title) : title) + " - carom";
}

/// The parts whose state belongs to one document, such as the spans of sliders.
struct Panels {
    ScenePanel scene;
    MaterialPanel materials;
    TimeBar time;
    bool title_folded = false;
};

class Viewer {
public:
    Viewer(const Document& document, const ViewerOptions& options)
        : window_(window_title(document.loaded.scene, document.loaded.name, false), options.size),
          gui_(window_),
          session_(document, {.size = max(Vec2(window_.size()), 1.0)}, options.threads,
                   Window::wake),
          dialogs_(session_, options.on_exit != nullptr),
          controls_(session_, scene_view_, tools_, dialogs_) {
        session_.preferences = Preferences::load(Preferences::file());
        session_.on_first_notes = options.on_notes;
    }

    void run(const ViewerOptions& options) {
        session_.send();
        {
            const LastResort rescue([&] {
                if (options.on_exit && session_.frame())
                    options.on_exit(*session_.frame(), session_.saver.scene_to_save(), false);
            });
            while (!dialogs_.is_quitting() && !options.interrupted()) {
                if (wait_for_a_reason_to_draw()) draw_frame();
            }
            if (options.on_exit) session_.settle();
        }
        if (!options.on_exit) return;
        options.on_exit(*session_.frame(), session_.saver.scene_to_save(), dialogs_.is_quitting());
    }

private:
    void lay_out() {
        const View& view = session_.scene().view;
        const Vec2 window = max(Vec2(window_.size()), 1.0);
        Vec2 corner{0};
        double foot = 0;
        if (view.panels) {
            corner = {std::round(em(panel_width)), toolbar_.height()};
            foot = TimeBar::height() + plots_.height(view, window.y);
        }
        const Viewport viewport{corner, max(window - corner - Vec2{0, foot}, 1.0)};
        // Framing leaves some room of its own.
        session_.framing.set_viewport(viewport, view.panels ? 0.7 * card_margin(viewport) : 0);
    }

    /// Sleeps while nothing changes, so that a paused window costs nothing.
    bool wait_for_a_reason_to_draw() {
        const bool hidden = window_.minimized();
        const bool busy =
            !window_.events().empty() || frames_owed_ > 0 || session_.camera.gliding();
        const bool ticking = session_.progress() || widgets_.tooltip_pending();
        Window::wait(busy && !hidden ? 0 : ticking ? 0.05 : 0.25);

        const std::size_t notices = session_.notices.shown().size();
        const double seconds = clock_.tick();
        session_.pass_time(seconds);
        placing_seconds_ = session_.progress() ? placing_seconds_ + seconds : 0;
        const bool closing = window_.take_close_request();
        if (closing) dialogs_.quit();
        const auto dropped = window_.take_dropped_file();
        if (dropped) dialogs_.open_dropped(*dropped);
        if (window_.take_damage() || !window_.events().empty() || closing || dropped ||
            session_.notices.shown().size() != notices) {
            frames_owed_ = frames_to_settle;
        }
        return !hidden && (busy || ticking || frames_owed_ > 0 || session_.has_update() ||
                           plots_.has_update());
    }

    [[nodiscard]] const Collision* collision() const {
        const auto& frame = session_.frame();
        return frame && frame->collision ? &*frame->collision : nullptr;
    }

    /// Whether the collision's table leaves its figure in sight. If not, it goes in the panel.
    [[nodiscard]] bool is_wide() const { return session_.viewport().size.x > em(room_for_table); }

    void draw_panel() {
        const Vec2 corner = session_.viewport().corner;
        const ImVec2 padding = ImGui::GetStyle().WindowPadding;
        begin_docked("panel", {0, corner.y}, {corner.x, ImGui::GetIO().DisplaySize.y - corner.y},
                     {padding.x, padding.y}, true);
        // An edit ends the collision, and its slider must not jump from under the pointer.
        const bool is_new = collision() && !(tabled_ && tabled_->time == collision()->time);
        if (collision() || !ImGui::IsAnyItemActive())
            tabled_ = collision() ? std::optional(*collision()) : std::nullopt;
        if (tabled_ && !is_wide()) {
            if (is_new) ImGui::SetScrollY(0);
            draw_collision_table(session_, widgets_, *tabled_);
            ImGui::Separator();
        }
        draw_rotation_panel(session_, widgets_);
        draw_file_panel(session_, widgets_, dialogs_);
        if (!session_.plays_a_file()) {
            panels_.scene.draw(session_, widgets_);
            panels_.materials.draw(session_, widgets_);
            draw_walls_panel(session_, widgets_);
            draw_solver_panel(session_, widgets_);
            draw_object_list(session_, widgets_);
        }
        plots_.draw_section(session_, widgets_);
        scene_view_.draw_section(session_, widgets_);
        ImGui::End();
    }

    void draw_cards() {
        const Vec2 room = session_.viewport().size;
        // Cards give way to the figure of a collision, and to the balls of a split view.
        const bool is_busy =
            session_.camera.split() || (collision() && room.x < em(room_for_figure));
        const bool crowded = !session_.selection.empty() && room.y < em(room_for_two_cards);
        if (collision() && is_wide()) draw_collision_card(session_, widgets_, *collision());
        if (!collision() && !is_busy) draw_title(session_, widgets_, panels_.title_folded);
        const float drop = is_busy || crowded ? 0 : draw_measurements(session_, widgets_);
        // The inspector may cover the target, and its velocity is the one about to be replaced.
        if (!tools_.is_aiming()) draw_inspector(session_, widgets_, drop);
    }

    void draw_widgets() {
        widgets_.begin_frame();
        const auto [corner, size] = session_.viewport();
        widgets_.locate("viewport", to_imgui(corner), to_imgui(corner + size));
        if (collision()) keep_close_up(session_, *collision());
        scene_view_.draw_overlays(session_);
        tools_.draw(session_);
        if (session_.scene().view.panels) {
            toolbar_.draw(session_, widgets_, tools_, dialogs_);
            draw_panel();
            panels_.time.draw(session_, widgets_, clock_.frames_a_second());
            plots_.draw(session_, widgets_);
            draw_cards();
        } else if (collision()) {
            draw_collision_card(session_, widgets_, *collision());
        }
        // A complaint whose row is out of sight must still be heard.
        const auto& complaint = session_.editor.complaint();
        if (complaint && !widgets_.shows(complaint->path + ".complaint") &&
            session_.editor.take_fresh_complaint()) {
            session_.notify(complaint->message, true);
        }
        // Otherwise each screenshot would show the "Saved" of those before it.
        if (!session_.screenshot_wanted)
            draw_notices(session_, session_.can_edit() ? tools_.hint() : "", widgets_);
        if (const auto share = session_.progress(); share && placing_seconds_ > progress_delay) {
            draw_progress(session_.viewport(), *share);
        }
        dialogs_.draw(widgets_);
    }

    void draw_frame() {
        const std::vector<InputEvent> input = gui_.begin_frame(session_.preferences);
        const Controls::Capture capture{ImGui::GetIO().WantCaptureMouse,
                                        ImGui::GetIO().WantTextInput};
        lay_out();
        for (const InputEvent& event : input) controls_.handle(event, capture);

        // A slow scene keeps its last picture while input is waiting, or the panel is in use.
        const bool in_demand = !window_.events().empty() || (capture.pointer && !input.empty());
        const bool refresh = session_.screenshot_wanted || clock_.scene_is_due(in_demand);
        if (refresh) receive();
        lay_out();
        const bool had_focus = ImGui::IsAnyItemActive();
        draw_widgets();
        // In Dear ImGui 1.92, a field hears Enter only from the second frame after it is focused.
        if (!had_focus && ImGui::IsAnyItemActive()) frames_owed_ = frames_to_settle;
        session_.playback.is_held =
            tools_.is_holding() || (session_.scene().view.panels && panels_.time.is_scrubbing());
        session_.send();
        scene_view_.draw(session_, window_, refresh);
        Gui::end_frame();
        if (std::exchange(session_.screenshot_wanted, false)) save_screenshot();
        window_.swap_buffers();
        window_.set_title(window_title(session_.scene(), session_.saver.name(),
                                       session_.saver.has_unsaved_edits()));
        clock_.frame_done(refresh);
        frames_owed_ = std::max(frames_owed_ - 1, refresh && !scene_view_.can_improve() ? 0 : 1);
        publish_widget_map();
    }

    void receive() {
        const bool has_update = session_.has_update();
        const bool had_frame = session_.frame() != nullptr;
        const bool played_a_file = session_.plays_a_file();
        const int openings = session_.openings();
        session_.receive();
        // While playing, the next frame comes anyway.
        if (has_update && (!had_frame || session_.scene().view.paused))
            frames_owed_ = frames_to_settle;
        if (session_.openings() != openings || session_.plays_a_file() != played_a_file) {
            panels_ = {};
            tools_ = {};
        }
        plots_.observe(session_);
    }

    void save_screenshot() {
        const std::time_t now = std::time(nullptr);
        std::tm local{};
        localtime_r(&now, &local);
        save_under_new_name(fmt::format("carom-{:%Y%m%d-%H%M%S}", local), ".png",
                            Image::read(window_.size_in_pixels()).png(), session_);
    }

    /// Tells the window tests where to click. They take the file's first writing to mean "ready".
    void publish_widget_map() {
        static const char* const file = std::getenv("CAROM_TEST_WIDGET_MAP");
        if (!file || !session_.frame() || frames_owed_ > 1 || published_map_ == widgets_.map())
            return;
        published_map_ = widgets_.map();
        save_file(file, widgets_.map());
    }

    Window window_;
    Gui gui_;
    SceneView scene_view_;
    Plots plots_;
    std::optional<Collision> tabled_;
    Session session_;
    Tools tools_;
    Dialogs dialogs_;
    Controls controls_;
    Widgets widgets_;
    Toolbar toolbar_;
    Panels panels_;
    FrameClock clock_;
    std::optional<std::string> published_map_;
    int frames_owed_ = frames_to_settle;
    double placing_seconds_ = 0;
};

}  // namespace

void run_viewer(const Document& document, const ViewerOptions& options) try {
    Viewer(document, options).run(options);
} catch (const KeyError& error) {
    throw document.loaded.located(error);
}

}  // namespace carom
