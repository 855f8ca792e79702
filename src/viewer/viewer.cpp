#include "viewer/viewer.hpp"

#include <fmt/chrono.h>

#include <cstdlib>
#include <ctime>

#include "base/translation.hpp"
#include "io/safe_file.hpp"
#include "overlay/label_layout.hpp"
#include "platform/browser.hpp"
#include "render/image.hpp"
#include "viewer/close_up.hpp"
#include "viewer/frame_clock.hpp"
#include "viewer/input/controls.hpp"
#include "viewer/input/gui.hpp"
#include "viewer/last_resort.hpp"
#include "viewer/panels/collision_table.hpp"
#include "viewer/panels/file_panel.hpp"
#include "viewer/panels/inspector.hpp"
#include "viewer/panels/instructions.hpp"
#include "viewer/panels/lesson_editor.hpp"
#include "viewer/panels/notice_cards.hpp"
#include "viewer/panels/object_list.hpp"
#include "viewer/panels/pane_controls.hpp"
#include "viewer/panels/plots.hpp"
#include "viewer/panels/readouts.hpp"
#include "viewer/panels/rotation_panel.hpp"
#include "viewer/panels/scene_panel.hpp"
#include "viewer/panels/side_panel.hpp"
#include "viewer/panels/tape_measure.hpp"
#include "viewer/panels/time_bar.hpp"
#include "viewer/panels/toolbar.hpp"
#include "viewer/pictures/pictures.hpp"
#include "viewer/state/new_file.hpp"
#include "viewer/state/window_layout.hpp"

namespace carom {
namespace {

/// In heights of the font. In a shorter panel the instructions come first, to stay in sight.
constexpr float room_for_rotation_first = 32;
constexpr float room_beside_inspector = 54;
/// The GUI needs a few frames to lay out what has changed, and to scroll to it.
constexpr int frames_to_settle = 4;

std::string window_title(const Scene& scene, const std::filesystem::path& name, bool edited) {
    const std::string title =
        scene.title.empty() ? name.filename().string() : tr_scene(scene.title);
    return (edited ? tr("{} (edited)", title) : title) + " - carom";
}

/// The parts whose state belongs to one document, such as the spans of sliders.
struct Panels {
    ScenePanel scene;
    Inspector inspector;
    TapeMeasure tape;
    TimeBar time;
    bool title_folded = false;
    bool wants_inspector = false;
};

class Viewer final : public OpenViewer {
public:
    Viewer(const Document& document, const ViewerOptions& options)
        : window_(window_title(document.loaded.scene, document.loaded.name, false), options.size),
          gui_(window_),
          session_(document, {.size = max(Vec2(window_.size()), 1.0)}, options.threads,
                   Window::wake, workers_stepped_by()),
          dialogs_(session_, options.on_exit != nullptr),
          controls_(session_, scene_view_, tools_, dialogs_) {
        session_.preferences = Preferences::load(Preferences::file());
        session_.languages = &languages_;
        for (const std::string& problem : languages_.problems()) session_.notify(problem, true);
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
            pictures_.finish_film();
            if (options.on_exit) session_.settle();
        }
        if (!options.on_exit) return;
        options.on_exit(*session_.frame(), session_.saver.scene_to_save(), dialogs_.is_quitting());
    }

    bool turn() override {
        plots_.step();
        if (!wait_for_a_reason_to_draw()) return plots_.step() || plots_.has_update();
        draw_frame();
        return true;
    }

    void renew_graphics() override {
        gui_.renew_graphics();
        dialogs_.renew_graphics();
        pictures_.renew_graphics();
        std::destroy_at(&scene_view_);
        std::construct_at(&scene_view_);
        frames_owed_ = frames_to_settle;
    }

    Session& session() override { return session_; }
    const Widgets& widgets() const override { return widgets_; }

private:
    void lay_out() {
        const View& view = session_.scene().view;
        const Vec2 window = max(Vec2(window_.size()), 1.0);
        using Strip = WindowLayout::Strip;
        const Strip plot = view.plot == Plot::none ? Strip::none
                           : plots_.tall()         ? Strip::tall
                                                   : Strip::usual;
        layout_ = !view.panels
                      ? WindowLayout(window)
                      : WindowLayout({window, em(1), toolbar_.height(), side_panel_.body_height(),
                                      has_table_in_strip() ? Strip::usual : plot, drawer_open_});
        session_.framing.set_viewport(layout_.scene);
    }

    /// Sleeps while nothing changes, so that a paused window costs nothing.
    bool wait_for_a_reason_to_draw() {
        const bool hidden = window_.minimized();
        const bool busy = !window_.events().empty() || frames_owed_ > 0 ||
                          session_.camera.moving() || dialogs_.is_working() ||
                          pictures_.is_filming();
        const bool ticking =
            session_.progress() || dialogs_.is_reading() || widgets_.tooltip_pending();
        Window::wait(busy && !hidden ? 0 : ticking ? 0.05 : 0.25);

        const std::size_t notices = session_.notices.shown().size();
        const double seconds = clock_.tick();
        session_.pass_time(seconds);
        placing_seconds_ =
            session_.progress() && !dialogs_.is_reading() ? placing_seconds_ + seconds : 0;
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

    /// A banner has no foot, so there the collision's table takes the plot's place.
    [[nodiscard]] bool is_banner() const { return layout_.is_stacked && layout_.drawer_closed; }
    [[nodiscard]] bool has_table_in_strip() const { return tabled_ && is_banner(); }

    void draw_drawer_buttons() {
        if (!layout_.drawer_closed) {
            if (widgets_.button("drawer.close", tr("Hide the controls"), equal_width(1), {}))
                drawer_open_ = false;
            return;
        }
        const float half = equal_width(2);
        if (widgets_.button("drawer", tr("Controls"), half, tr("The tools and all settings.")))
            drawer_open_ = true;
        ImGui::SameLine();
        if (widgets_.button("presets", tr("Presets"), half, {})) dialogs_.show(Dialog::presets);
    }

    void draw_settings() {
        bool open = session_.preferences.all_settings;
        if (widgets_.fold("fold.settings", tr("All settings"), open)) {
            session_.preferences.all_settings = open;
            session_.remember_preferences();
        }
        if (!open) return;
        panels_.scene.draw(session_, widgets_);
        draw_object_list(session_, widgets_);
    }

    void draw_panel_body() {
        const Scene& scene = session_.scene();
        // A sheet is short, and the banner has shown them.
        const bool is_sheet = layout_.is_stacked && !layout_.drawer_closed;
        const bool has_instructions =
            !is_sheet && !(scene.title.empty() && scene.description.empty());
        const bool rotation_first =
            !layout_.drawer_closed && layout_.panel.size.y > em(room_for_rotation_first);
        if (layout_.has_drawer) draw_drawer_buttons();
        if (rotation_first) draw_rotation_panel(session_, widgets_);
        if (rotation_first && has_instructions) draw_rule();
        if (has_instructions) draw_instructions(scene, widgets_, panels_.title_folded);
        side_panel_.keep_in_sight();
        if (is_banner()) return;
        if (!rotation_first && !layout_.drawer_closed) {
            if (has_instructions) draw_rule();
            draw_rotation_panel(session_, widgets_);
        }
        panels_.scene.draw_lesson(session_, widgets_);
        draw_file_panel(session_, widgets_, dialogs_);
        if (layout_.drawer_closed) return;
        if (!session_.plays_a_file()) draw_settings();
        plots_.draw_section(session_, widgets_);
        scene_view_.draw_section(session_, widgets_);
        draw_lesson_editor(session_, widgets_);
    }

    /// Where it would cover the scene, it waits until the user has selected something.
    [[nodiscard]] bool shows_inspector() {
        const bool clicked = ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                             !ImGui::GetIO().WantCaptureMouse &&
                             ImGui::GetMouseDragDelta().x == 0 && ImGui::GetMouseDragDelta().y == 0;
        panels_.wants_inspector |= clicked || (session_.frame() && !session_.selection.sphere());
        return panels_.wants_inspector || layout_.scene.size.x > em(room_beside_inspector);
    }

    void draw_numbers() {
        if (tabled_) return draw_collision_table(session_, widgets_, *tabled_);
        draw_readouts(session_, widgets_);
    }

    void draw_panels() {
        // An edit ends the collision, but its table stays until the slider is let go.
        if (collision() || !ImGui::IsAnyItemActive())
            tabled_ = collision() ? std::optional(*collision()) : std::nullopt;
        if (!layout_.drawer_closed) toolbar_.draw(session_, widgets_, tools_, dialogs_);
        const std::function<void()> numbers = [&] { draw_numbers(); };
        const auto& readouts = session_.scene().view.readouts;
        const bool has_foot = !is_banner() && (tabled_ || !readouts || !readouts->empty());
        side_panel_.draw(
            layout_.panel, widgets_, [&] { draw_panel_body(); }, has_foot ? numbers : nullptr);
        panels_.time.draw(session_, widgets_, layout_.time_bar, clock_.frames_a_second());
        if (has_table_in_strip()) {
            begin_docked("table", layout_.strip.corner, layout_.strip.size, Vec2{em(0.8F)}, true);
            draw_numbers();
            ImGui::End();
        } else {
            plots_.draw(session_, widgets_, layout_.strip);
        }
        // The inspector may cover the target, and its velocity is the one about to be replaced.
        if (shows_inspector() && !tools_.is_aiming()) panels_.inspector.draw(session_, widgets_);
    }

    /// The axes and the legend are known once the scene has been drawn with them.
    void keep_scene_clear() {
        const auto& shown = scene_view_.shown();
        if (!shown || !session_.frame() || shown->run != session_.frame()->run) return;
        std::vector<Viewport> cards;
        for (const auto& [low, high] : label_space().reserved) cards.push_back({low, high - low});
        if (session_.scene().view.panels && !session_.selection.empty() && shows_inspector())
            cards.push_back(panels_.inspector.area(layout_.scene));
        if (session_.framing.keep_clear_of(cards)) frames_owed_ = frames_to_settle;
    }

    void draw_widgets() {
        widgets_.begin_frame();
        const auto [corner, size] = session_.viewport();
        widgets_.locate("viewport", to_imgui(corner), to_imgui(corner + size));
        if (collision()) keep_close_up(session_, *collision());
        scene_view_.draw_overlays(session_);
        scene_view_.offer_refit(session_, widgets_);
        tools_.draw(session_, widgets_);
        panels_.tape.draw(session_, widgets_);
        Viewport room = session_.viewport();
        if (session_.scene().view.panels) {
            room = draw_pane_controls(session_, widgets_);
            draw_panels();
        } else if (collision()) {
            draw_collision_card(session_, widgets_, *collision());
        }
        // A complaint whose row is out of sight must still be heard.
        const auto& complaint = session_.editor.complaint();
        if (complaint && !widgets_.shows(complaint->path + ".complaint") &&
            session_.editor.take_fresh_complaint()) {
            session_.notify(complaint->message, true);
        }
        room = pictures_.draw_film_card(widgets_, room);
        // Otherwise each screenshot would show the "Saved" of those before it.
        if (!session_.screenshot_wanted)
            draw_notices(session_, room, session_.can_edit() ? tools_.hint() : "", widgets_);
        if (const auto share = session_.progress(); share && placing_seconds_ > progress_delay) {
            draw_progress(session_.viewport(), *share);
        }
        dialogs_.draw(widgets_);
        const bool was_filming = pictures_.is_filming();
        pictures_.draw(widgets_);
        // A film ends without any input, and its notice is yet to be drawn.
        if (was_filming && !pictures_.is_filming()) frames_owed_ = frames_to_settle;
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
        const Dialog dialog = dialogs_.shown();
        draw_widgets();
        keep_scene_clear();
        // A dialog may also come or go without any input.
        if (dialogs_.shown() != dialog) frames_owed_ = frames_to_settle;
        // In Dear ImGui 1.92, a field hears Enter only from the second frame after it is focused.
        if (!had_focus && ImGui::IsAnyItemActive()) frames_owed_ = frames_to_settle;
        if (session_.scene().view.panels && side_panel_.is_settling())
            frames_owed_ = frames_to_settle;
        session_.playback.is_held = pictures_.holds_the_clock() || tools_.stops_the_clock() ||
                                    (session_.scene().view.panels && panels_.time.is_scrubbing());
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
        if (has_update && (!had_frame || session_.scene().view.paused || dialogs_.is_reading()))
            frames_owed_ = frames_to_settle;
        if (session_.openings() != openings || session_.plays_a_file() != played_a_file) {
            panels_ = {};
            side_panel_.scroll_to_top();
            drawer_open_ = false;
            tools_ = {};
        }
        if (std::exchange(spoken_, languages_.spoken()) != languages_.spoken()) plots_.remake();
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

    Languages languages_{Preferences::languages_folder(),
                         Preferences::load(Preferences::file()).language};
    std::size_t spoken_ = languages_.spoken();
    Window window_;
    Gui gui_;
    SceneView scene_view_;
    Plots plots_;
    std::optional<Collision> tabled_;
    Session session_;
    Tools tools_;
    Dialogs dialogs_;
    Controls controls_;
    Pictures pictures_{session_, scene_view_, plots_, dialogs_};
    Widgets widgets_;
    WindowLayout layout_;
    bool drawer_open_ = false;
    Toolbar toolbar_;
    SidePanel side_panel_;
    Panels panels_;
    FrameClock clock_;
    std::optional<std::string> published_map_;
    int frames_owed_ = frames_to_settle;
    double placing_seconds_ = 0;
};

}  // namespace

std::unique_ptr<OpenViewer> open_viewer(const Document& document) {
    return std::make_unique<Viewer>(document, ViewerOptions{});
}

void run_viewer(const Document& document, const ViewerOptions& options) try {
    Viewer(document, options).run(options);
} catch (const KeyError& error) {
    throw document.loaded.located(error);
}

}  // namespace carom
