#include "viewer/dialogs/dialogs.hpp"

#include "base/translation.hpp"
#include "io/mesh_file.hpp"
#include "io/safe_file.hpp"
#include "platform/browser.hpp"
#include "viewer/dialogs/help.hpp"
#include "viewer/dialogs/sharing.hpp"
#include "viewer/panels/notice_cards.hpp"
#include "viewer/state/new_objects.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

bool begin_dialog(const char* name, bool open, float width) {
    if (open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    width = std::min(width, window.x);
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y});
    if (!ImGui::BeginPopupModal(name, nullptr,
                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_AlwaysAutoResize)) {
        return false;
    }
    if (open) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

namespace {

/// A state gets a name of its own, so that it does not replace the recipe.
std::string name_to_save_as(const std::filesystem::path& source, bool as_state) {
    const std::string stem = source.stem().string();
    return stem + (as_state && !stem.ends_with("-state") ? "-state.toml" : ".toml");
}

void draw_naming(Session& session, Widgets& widgets) {
    const Scene& scene = session.scene();
    KeyRows::label(tr("Title"));
    if (const auto typed = widgets.field("save.title", tr_scene(scene.title), equal_width(1),
                                         KeyRows::help("title")))
        session.editor.set("title", {*typed});
    KeyRows::label(tr("Description"));
    if (const auto typed = widgets.text_area("save.description", tr_scene(scene.description), 3,
                                             KeyRows::help("description")))
        session.editor.set("description", {*typed});
}

}  // namespace

bool Dialogs::suggests_state() const {
    return session_.plays_a_file() || (session_.frame() && session_.frame()->sphere_edit != 0);
}

void Dialogs::show(Dialog dialog) {
    if (dialog == Dialog::open && Browser::present) return Browser::present->pick_files();
    stop_reading();
    if (dialog == shown_) return;
    if (shown_ != Dialog::unsaved || dialog != Dialog::save) leaving_ = nullptr;
    shown_ = dialog;
    if (dialog == Dialog::open) browser_.start(session_.saver.name(), "");
    if (dialog == Dialog::save)
        browser_.start(session_.saver.name(),
                       name_to_save_as(session_.saver.name(), suggests_state()));
}

void Dialogs::leave(std::function<void()> how) {
    if (!session_.saver.has_unsaved_edits()) {
        show(Dialog::none);
        return how();
    }
    stop_reading();
    shown_ = Dialog::unsaved;
    leaving_ = std::move(how);
}

void Dialogs::open(Document document) {
    leave([this, document = std::move(document)] { session_.open(document); });
}

void Dialogs::open_file(const std::filesystem::path& file) {
    if (!is_mesh_file(file)) return read(file);
    add_mesh(session_, file);
    show(Dialog::none);
}

void Dialogs::open_dropped(const std::filesystem::path& file) try {
    open_file(file);
} catch (const std::exception& error) {
    session_.notify(error.what(), true);
}

void Dialogs::read(const std::filesystem::path& file) {
    stop_reading();
    session_.read(reading_.emplace(request::Read{file}));
    reading_since_ = std::chrono::steady_clock::now();
    reads_from_browser_ = shown_ == Dialog::open;
}

void Dialogs::stop_reading() {
    if (reading_) *reading_->cancelled = true;
    reading_.reset();
    session_.read_result.reset();
}

void Dialogs::follow_reading() {
    if (!reading_) return;
    if (!session_.read_result) {
        const std::chrono::duration<double> waited =
            std::chrono::steady_clock::now() - reading_since_;
        if (waited.count() > progress_delay) shown_ = Dialog::reading;
        return;
    }
    ReadResult result = std::move(*session_.read_result);
    stop_reading();
    if (result.document) return open(std::move(*result.document));
    if (shown_ == Dialog::reading) shown_ = reads_from_browser_ ? Dialog::open : Dialog::none;
    if (!reads_from_browser_) return session_.notify(result.problem, true);
    browser_.problem = result.problem;
}

void Dialogs::draw_reading(Widgets& widgets) {
    wrapped_text(tr("Reading {}…", reading_->file.filename().string()));
    ImGui::ProgressBar(static_cast<float>(session_.progress().value_or(0)), {-1, em(0.4F)}, "");
    if (widgets.button("reading.cancel", tr("Cancel"), equal_width(1), {})) show(Dialog::none);
}

void Dialogs::return_to_file() {
    leave([this] { session_.send(request::ReturnToFile{}); });
}

void Dialogs::quit() {
    show(Dialog::none);
    quitting_ = saves_on_exit_;
    if (!quitting_) leave([this] { quitting_ = true; });
}

void Dialogs::draw_presets(Widgets& widgets) {
    if (widgets.title_bar("presets.close", tr("Presets"))) show(Dialog::none);
    if (const auto name = gallery_.draw(session_.saver.name(), widgets)) open(open_preset(*name));
}

void Dialogs::draw_open(Widgets& widgets) {
    heading(tr("Open"), tr("a scene, .carom, XYZ, LAMMPS, GSD or CSV; or a mesh in STL or OBJ"));
    bool chosen = browser_.draw(widgets, "open");
    const float width = equal_width(2);
    if (widgets.choice("open.confirm", tr("Open"), true, width, {})) chosen = browser_.confirm();
    ImGui::SameLine();
    if (widgets.button("open.cancel", tr("Cancel"), width, {})) show(Dialog::none);
    if (!chosen) return;
    try {
        open_file(browser_.path());
    } catch (const std::exception& error) {
        browser_.problem = error.what();
    }
}

std::filesystem::path Dialogs::file_to_save() const {
    std::filesystem::path file = browser_.path();
    if (!file.has_extension()) file += ".toml";
    return file;
}

void Dialogs::save(bool as_state) try {
    const std::filesystem::path file = file_to_save();
    if (as_state) {
        session_.saver.save_state(file);
    } else {
        session_.saver.save_scene(file);
    }
    session_.notify(as_state ? tr("Saved the state as {}", file.filename().string())
                             : tr("Saved the scene as {}", file.filename().string()));
    finish_saving();
} catch (const std::runtime_error& error) {
    browser_.problem = error.what();
}

void Dialogs::finish_saving() {
    const std::function<void()> then = std::exchange(leaving_, nullptr);
    show(Dialog::none);
    if (then) then();
}

void Dialogs::share(Widgets& widgets) try {
    const Shared shared = draw_sharing(session_, widgets, browser_.path(), suggests_state());
    if (shared == Shared::page) finish_saving();
    if (shared == Shared::link) show(Dialog::none);
} catch (const std::runtime_error& error) {
    browser_.problem = error.what();
}

void Dialogs::draw_save(Widgets& widgets) {
    heading(tr("Save"));
    const bool is_file = session_.plays_a_file();
    wrapped_text(is_file
                     ? tr("This frame, as .toml, .xyz, .dump, .data, .csv, .gsd or .vtp.")
                     : tr("A scene keeps the recipe and starts afresh. A state keeps every sphere "
                          "as it is now, as .toml, .xyz, .dump, .data, .csv, .gsd or .vtp. "
                          "A .carom file keeps the whole run."),
                 theme::dim);
    if (suggests_state() && !is_file) {
        wrapped_text(tr("You have edited spheres, which only a state keeps."), theme::accent);
        widgets.describe("save.offer", {});
    }
    if (!is_file) draw_naming(session_, widgets);
    const bool entered = browser_.draw(widgets, "save");
    const std::filesystem::path file = file_to_save();
    std::error_code ignored;
    if (browser_.problem.empty() && !Browser::present)
        text(is_regular_file(file, ignored) ? tr("This replaces the file of that name.") : "",
             theme::warning);

    const bool as_state = suggests_state() || extension_of(file) != ".toml";
    const float width = equal_width(3);
    ImGui::BeginDisabled(is_file);
    if (widgets.choice("save.scene", tr("Save scene"), !as_state, width, {}) && browser_.confirm())
        save(false);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (widgets.choice("save.state", tr("Save state"), as_state, width, {}) && browser_.confirm())
        save(true);
    ImGui::SameLine();
    if (widgets.button("save.cancel", tr("Cancel"), width, {})) show(Dialog::none);
    if (entered) save(as_state);
    share(widgets);
}

void Dialogs::draw_unsaved(Widgets& widgets) {
    heading(tr("Save your edits?"));
    wrapped_text(tr("They will be lost otherwise."), theme::dim);
    ImGui::Spacing();
    const float width = equal_width(3);
    if (widgets.choice("unsaved.save", tr("Save…"), true, width, {})) show(Dialog::save);
    ImGui::SameLine();
    if (widgets.button("unsaved.discard", tr("Don't save"), width, {})) {
        std::exchange(leaving_, nullptr)();
        show(Dialog::none);
    }
    ImGui::SameLine();
    if (widgets.button("unsaved.cancel", tr("Cancel"), width, {})) show(Dialog::none);
}

void Dialogs::draw_radius(Widgets& widgets) {
    const RadiusDialog::Answer answer = radius_.draw(widgets);
    if (answer == RadiusDialog::Answer::simulate)
        session_.playback.simulate_from_here(radius_.radius());
    if (answer != RadiusDialog::Answer::none) show(Dialog::none);
}

void Dialogs::draw(Widgets& widgets) {
    follow_reading();
    if (session_.radius_question && shown_ == Dialog::none) {
        radius_.ask(*std::exchange(session_.radius_question, std::nullopt));
        show(Dialog::radius);
    }
    const auto dialog = [&](Dialog which, const char* name, float width, auto fill) {
        if (!begin_dialog(name, shown_ == which, width)) return;
        fill();
        ImGui::EndPopup();
    };
    dialog(Dialog::help, "help", em(48), [&] {
        draw_help();
        if (widgets.button("help.close", tr("Close"), equal_width(1), {})) show(Dialog::none);
    });
    dialog(Dialog::presets, "presets", em(82), [&] { draw_presets(widgets); });
    dialog(Dialog::open, "open", em(36), [&] { draw_open(widgets); });
    dialog(Dialog::save, "save", em(36), [&] { draw_save(widgets); });
    dialog(Dialog::unsaved, "unsaved", em(22), [&] { draw_unsaved(widgets); });
    dialog(Dialog::reading, "reading", em(22), [&] { draw_reading(widgets); });
    dialog(Dialog::radius, "radius", em(32), [&] { draw_radius(widgets); });
}

}  // namespace carom
