#pragma once

#include "runner/runner.hpp"
#include "viewer/state/framing.hpp"
#include "viewer/state/languages.hpp"
#include "viewer/state/notices.hpp"
#include "viewer/state/playback_controls.hpp"
#include "viewer/state/preferences.hpp"
#include "viewer/state/saver.hpp"
#include "viewer/state/selection.hpp"

namespace carom {

/// Which parts of the rotation panel are open.
struct RotationFolds {
    bool numbers = false;
    bool keyframes = false;
};

/// Connects the parts of the window's state to the runner: it sends their requests, and hands them
/// each new frame. It draws nothing.
class Session {
    std::shared_ptr<const Frame> frame_;  // The parts refer to it.

public:
    /// Hears why a document was refused, or nothing once it is open.
    using OnOpened = std::function<void(const std::optional<std::string>&)>;

    Session(Document document, const Viewport& viewport, int threads, std::function<void()> wake,
            SteppedBy stepped_by = SteppedBy::own_thread);

    /// Replaces the scene once the new one has started. If it cannot, a notice says why.
    void open(Document document, OnOpened on_opened = {});
    /// Has the runner read a file, whose answer comes in `read_result`.
    void read(request::Read request) { runner_.send(std::move(request)); }
    /// Hands the editor's edits to the runner.
    void send();
    /// Hands over a request, after any such edits.
    void send(Request next);

    // These take a change of the keyframes if that came last, and otherwise ask the runner.
    void undo();
    void redo();
    [[nodiscard]] bool can_undo() const;
    [[nodiscard]] bool can_redo() const;

    /// Takes the runner's update. Throws `KeyError` if the first scene cannot start.
    void receive();
    /// Pauses and waits for every edit, so that `frame` is the true last state, with all that
    /// saving needs.
    void settle(std::chrono::milliseconds patience = std::chrono::seconds(20));
    /// With `SteppedBy::caller`, this gives the runner its turn.
    void step_runner(std::chrono::milliseconds slice) { runner_.step(slice); }
    [[nodiscard]] bool runner_has_work() const { return runner_.has_work(); }
    void pass_time(double seconds);

    void notify(const std::string& text, bool is_warning = false) { notices.add(text, is_warning); }
    void notify_of(const Notes& notes);
    /// Saves the preferences, or says why it cannot.
    void remember_preferences();

    [[nodiscard]] const Scene& scene() const { return editor.scene(); }
    /// Null until the spheres are placed.
    [[nodiscard]] const std::shared_ptr<const Frame>& frame() const { return frame_; }
    [[nodiscard]] const Viewport& viewport() const { return framing.viewport(); }
    [[nodiscard]] std::optional<double> progress() const { return runner_.progress(); }
    [[nodiscard]] bool has_update() const { return runner_.has_update(); }
    /// Grows with each document that is opened.
    [[nodiscard]] int openings() const { return openings_; }
    [[nodiscard]] bool is_starting() const { return !frame_ || !opening_.empty() || progress(); }
    [[nodiscard]] bool plays_a_file() const { return frame_ && frame_->timeline.is_file; }
    [[nodiscard]] bool can_edit() const { return frame_ && !plays_a_file(); }

    SceneEditor editor;
    OrbitCamera camera;
    Framing framing;
    Selection selection;
    PlaybackControls playback;
    Saver saver;
    Notices notices;
    Preferences preferences;
    Languages* languages = nullptr;  ///< The window's.
    // These wait here until a dialog takes them.
    std::optional<ReadResult> read_result;
    std::optional<RadiusQuestion> radius_question;
    RotationFolds rotation_folds;
    bool screenshot_wanted = false;
    bool picture_dialog_wanted = false;
    /// Hears what had to be changed for the first scene to start.
    std::function<void(const Notes&)> on_first_notes = [](const Notes&) {};

private:
    void warn_of_controls();
    void send_edits();
    void finish_opening(const std::optional<KeyError>& refusal);
    void show(std::shared_ptr<const Frame> frame);

    std::deque<std::pair<LoadedScene, OnOpened>> opening_;
    int openings_ = 0;
    bool has_started_ = false;
    Runner runner_;
};

}  // namespace carom
