#include "viewer/input/controls.hpp"

#include <GLFW/glfw3.h>

#include <cmath>

#include "viewer/state/keyframes.hpp"
#include "viewer/widgets/menus.hpp"

namespace carom {
namespace {

constexpr double double_click_seconds = 0.5;

void press_view_key(int symbol, Session& session) {
    OrbitCamera& camera = session.camera;
    View& view = session.editor.view();
    if (symbol == GLFW_KEY_F || symbol == GLFW_KEY_0) session.selection.stop_following();
    switch (symbol) {
        case GLFW_KEY_M:
            return camera.toggle_mode();
        case GLFW_KEY_E:
            return camera.set_equalized(!camera.arcball().equalized());
        case GLFW_KEY_F:
            return camera.frame_box();
        case GLFW_KEY_0:
            return camera.reset();
        case GLFW_KEY_1:
            return camera.look_along(Axis::x);
        case GLFW_KEY_2:
            return camera.look_along(Axis::y);
        case GLFW_KEY_3:
            return camera.look_along(Axis::z);
        case GLFW_KEY_O:
            return camera.toggle_projection();
        case GLFW_KEY_C:
            view.split = !view.split;
            return;
        case GLFW_KEY_K:
            session.rotation_folds.keyframes = true;
            return keep_view(session);
        case GLFW_KEY_H:
            view.panels = !view.panels;
            return;
        default:
            return;
    }
}

void press_time_key(int symbol, Session& session) {
    switch (symbol) {
        case GLFW_KEY_SPACE:
            return session.playback.toggle_pause();
        case GLFW_KEY_RIGHT:
            return session.playback.step(1);
        case GLFW_KEY_LEFT:
            return session.playback.step(-1);
        case GLFW_KEY_HOME:
            return session.playback.seek(-HUGE_VAL);
        case GLFW_KEY_END:
            return session.playback.seek(HUGE_VAL);
        case GLFW_KEY_N:
            return session.playback.run_to_collision();
        case GLFW_KEY_S:
            return session.playback.toggle_slow_motion();
        case GLFW_KEY_R:
            return session.playback.restart();
        default:
            return;
    }
}

void select(Session& session, const std::optional<Pick>& pick) {
    if (pick && pick->kind == Pick::Kind::sphere) return session.selection.select_sphere(pick->id);
    if (pick) return session.selection.select({pick->section, pick->index});
    session.selection.clear();
}

}  // namespace

void Controls::press_edit_key(int symbol) {
    if (symbol == GLFW_KEY_V) tools_.chosen = Tool::orbit;
    if (symbol == GLFW_KEY_G) tools_.chosen = Tool::move;
    if (symbol == GLFW_KEY_T) tools_.chosen = Tool::fling;
    if (symbol == GLFW_KEY_U) tools_.chosen = Tool::turn;
    if (symbol == GLFW_KEY_A) tools_.chosen = Tool::add_sphere;
    if (symbol == GLFW_KEY_B) reverse_motion(session_);
    if (symbol == GLFW_KEY_UP) scale_temperature(session_, heating);
    if (symbol == GLFW_KEY_DOWN) scale_temperature(session_, 1 / heating);
    if (symbol == GLFW_KEY_DELETE || symbol == GLFW_KEY_BACKSPACE) delete_selected(session_);
}

void Controls::press_with_control(const KeyChanged& key, bool typing) {
    if (key.symbol == GLFW_KEY_Q) dialogs_.quit();
    if (key.symbol == GLFW_KEY_S) dialogs_.show(Dialog::save);
    if (key.symbol == GLFW_KEY_O) dialogs_.show(Dialog::open);
    if (key.symbol == GLFW_KEY_P) dialogs_.show(Dialog::picture);
    if (typing || dialogs_.shown() != Dialog::none || tools_.is_holding()) return;
    if (key.symbol == GLFW_KEY_Y || (key.symbol == GLFW_KEY_Z && shift_held_)) {
        session_.redo();
    } else if (key.symbol == GLFW_KEY_Z) {
        session_.undo();
    }
}

/// Backs out of one thing at a time.
void Controls::escape() {
    if (close_open_menu()) return;
    if (dialogs_.shown() != Dialog::none) {
        dialogs_.show(Dialog::none);
    } else if (tools_.is_holding()) {
        tools_.cancel();
    } else if (tools_.chosen != Tool::orbit) {
        tools_.chosen = Tool::orbit;
    } else {
        session_.selection.clear();
    }
}

void Controls::change_key(const KeyChanged& key, bool typing) {
    const bool is_shift = key.key == GLFW_KEY_LEFT_SHIFT || key.key == GLFW_KEY_RIGHT_SHIFT;
    shift_held_ = is_shift ? key.action != GLFW_RELEASE : (key.modifiers & GLFW_MOD_SHIFT) != 0;
    const bool may_repeat = key.symbol >= GLFW_KEY_RIGHT && key.symbol <= GLFW_KEY_UP;
    if (key.action == GLFW_RELEASE || (key.action == GLFW_REPEAT && !may_repeat)) return;
    if (key.action == GLFW_PRESS && !held_button_) session_.editor.begin_gesture();

    const Dialog dialog = dialogs_.shown();
    if (key.symbol == GLFW_KEY_F1)
        dialogs_.show(dialog == Dialog::help ? Dialog::none : Dialog::help);
    if (key.symbol == GLFW_KEY_F12) session_.screenshot_wanted = true;
    if (key.symbol == GLFW_KEY_ESCAPE && (!typing || dialog != Dialog::none)) escape();
    if ((key.modifiers & GLFW_MOD_CONTROL) != 0) return press_with_control(key, typing);
    if (typing || (dialog != Dialog::none && dialog != Dialog::help) || tools_.is_holding() ||
        (key.modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) {
        return;
    }
    if (key.symbol == GLFW_KEY_P) dialogs_.show(Dialog::presets);
    press_view_key(key.symbol, session_);
    press_time_key(key.symbol, session_);
    press_edit_key(key.symbol);
}

void Controls::press_left(double seconds) {
    // What was seen at the press counts, since the spheres move on.
    const std::optional<Pick> pick = view_.pick(session_, pointer_);
    if (tools_.press(session_, pane_under(session_, pointer_), pointer_, pick)) return;
    click_ = {pointer_, seconds, pick};
    session_.camera.press(pointer_ - session_.viewport().corner);
}

void Controls::release_left() {
    tools_.release(session_);
    session_.camera.release();
    const std::optional<Click> first = std::exchange(last_click_, click_);
    const std::optional<Click> click = std::exchange(click_, std::nullopt);
    if (!click) return;
    const bool is_double = first && first->pick &&
                           click->seconds - first->seconds < double_click_seconds &&
                           distance(click->place, first->place) <= click_slack;
    if (!is_double) return select(session_, click->pick);
    last_click_.reset();
    select(session_, first->pick);
    if (first->pick->kind == Pick::Kind::sphere) {
        session_.selection.follow();
    } else {
        session_.camera.orbit_around(first->pick->point);
    }
}

void Controls::change_button(const ButtonChanged& change, Capture capture) {
    const bool left = change.button == GLFW_MOUSE_BUTTON_LEFT;
    if (!held_button_) session_.editor.begin_gesture();
    if (!change.down) {
        if (held_button_ != change.button) return;
        held_button_.reset();
        if (left) release_left();
    } else if (!held_button_ && !capture.pointer && change.button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        held_button_ = change.button;
        // What is half typed belongs to the old selection, and a tool would select at once.
        if (left && (!capture.keys || tools_.chosen == Tool::orbit)) press_left(change.seconds);
    }
}

void Controls::move_pointer(Vec2 place) {
    if (click_ && distance(place, click_->place) > click_slack) click_.reset();
    if (tools_.is_holding()) {
        tools_.drag_to(session_, place, shift_held_);
    } else if (held_button_ == GLFW_MOUSE_BUTTON_LEFT) {
        session_.camera.drag_to(place - session_.viewport().corner);
    } else if (held_button_) {
        session_.selection.stop_following();
        session_.camera.pan(place - pointer_);
    }
    pointer_ = place;
}

void Controls::zoom(double steps, Vec2 place) {
    if (tools_.is_holding()) return;
    // A followed sphere stays in the middle.
    const Pane pane = pane_under(session_, place);
    const Vec2 toward = session_.selection.is_following() ? pane.corner + pane.size / 2.0 : place;
    session_.camera.zoom(steps, toward - session_.viewport().corner);
}

void Controls::handle(const InputEvent& event, Capture capture) {
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        move_pointer(moved->place);
    } else if (const auto* change = std::get_if<ButtonChanged>(&event)) {
        change_button(*change, capture);
    } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        if (!capture.pointer) zoom(wheel->steps.y, pointer_);
    } else if (const auto* pinch = std::get_if<Pinched>(&event)) {
        if (!session_.selection.is_following()) session_.camera.pan(pinch->shift);
        zoom(-std::log(pinch->spread) / std::log(zoom_step), pinch->middle);
    } else if (const auto* key = std::get_if<KeyChanged>(&event)) {
        change_key(*key, capture.keys);
    }
}

}  // namespace carom
