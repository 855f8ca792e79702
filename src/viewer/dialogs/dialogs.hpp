#pragma once

#include "viewer/dialogs/file_browser.hpp"
#include "viewer/dialogs/preset_gallery.hpp"
#include "viewer/dialogs/radius_dialog.hpp"
#include "viewer/state/session.hpp"

namespace carom {

enum class Dialog { none, help, presets, open, save, unsaved, radius, reading, picture };

/// Keeps a modal window in step with `open`, and returns whether to fill and end it.
bool begin_dialog(const char* name, bool open, float width);

/// The modal windows, one at a time, and the ways out of a scene, which ask before edits are lost.
class Dialogs {
public:
    /// `saves_on_exit` says that quitting loses nothing.
    Dialogs(Session& session, bool saves_on_exit)
        : session_(session), saves_on_exit_(saves_on_exit) {}

    void show(Dialog dialog);
    void draw(Widgets& widgets);

    /// A file that cannot be read gets a notice.
    void open_dropped(const std::filesystem::path& file);
    void return_to_file();
    void quit();
    void renew_graphics() { gallery_.forget_pictures(); }

    [[nodiscard]] Dialog shown() const { return shown_; }
    /// Whether drawing again would show more.
    [[nodiscard]] bool is_working() const {
        return shown_ == Dialog::presets && gallery_.is_working();
    }
    [[nodiscard]] bool is_reading() const { return reading_.has_value(); }
    [[nodiscard]] bool is_quitting() const { return quitting_; }

private:
    void leave(std::function<void()> how);
    void open(Document document);
    /// A mesh joins the scene, and anything else replaces it.
    void open_file(const std::filesystem::path& file);
    void read(const std::filesystem::path& file);
    void stop_reading();
    void follow_reading();
    void draw_reading(Widgets& widgets);
    void save(bool as_state);
    void finish_saving();
    void share(Widgets& widgets);
    [[nodiscard]] bool suggests_state() const;
    [[nodiscard]] std::filesystem::path file_to_save() const;
    void draw_presets(Widgets& widgets);
    void draw_open(Widgets& widgets);
    void draw_save(Widgets& widgets);
    void draw_unsaved(Widgets& widgets);
    void draw_radius(Widgets& widgets);

    Session& session_;
    bool saves_on_exit_;
    Dialog shown_ = Dialog::none;
    PresetGallery gallery_;
    FileBrowser browser_;
    RadiusDialog radius_;
    std::optional<request::Read> reading_;
    std::chrono::steady_clock::time_point reading_since_;
    bool reads_from_browser_ = false;
    std::function<void()> leaving_;  // Waits for the edits to be saved or given up.
    bool quitting_ = false;
};

}  // namespace carom
