#include "viewer/state/session.hpp"

#include <utility>

#include "base/large_array.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "model/roster.hpp"
#include "viewer/state/lesson_parts.hpp"

namespace carom {
namespace {

/// Whether a new size has just given the walls somewhere to go.
bool sets_walls_going(const Frame& last, const Frame& now) {
    return now.snapshot.box.target_size && !last.snapshot.box.target_size &&
           last.snapshot.time == now.snapshot.time && last.run == now.run;
}

}  // namespace

Session::Session(Document document, const Viewport& viewport, int threads,
                 std::function<void()> wake, SteppedBy stepped_by)
    : editor(document.loaded.scene),
      camera(scene(), Space(with_packing_applied(scene())), viewport.size),
      framing(camera, scene(), frame_, viewport),
      selection(editor, camera, frame_),
      playback(*this),
      saver(*this, document.loaded.name),
      runner_(threads, std::move(wake), stepped_by) {
    rotation_folds.keyframes = !scene().keyframes.empty();
    if (document.trajectory) {
        open(std::move(document));
    } else {
        notify_of(document.loaded.notes);
        warn_of_controls();
        runner_.send(request::Start{std::move(document.loaded.scene)});
    }
}

void Session::open(Document document, OnOpened on_opened) {
    opening_.emplace_back(document.loaded, std::move(on_opened));
    runner_.send(request::Open{std::move(document)});
}

void Session::send() {
    const View& view = scene().view;
    runner_.set_playback(!view.paused && !playback.is_held, view.speed, detail_for(view));
    send_edits();
}

void Session::send_edits() {
    // An edit of the old scene must not reach the one that is being opened.
    if (!opening_.empty()) return;
    for (request::ApplyEdit& edit : editor.take_unsent()) runner_.send(std::move(edit));
}

void Session::send(Request next) {
    send();
    // A film must not wait for an answer that cannot come.
    if (opening_.empty() || std::holds_alternative<request::Advance>(next))
        runner_.send(std::move(next));
}

void Session::undo() {
    if (editor.keyframe_history.undo(editor.keyframes())) return camera.follow(scene());
    editor.keyframe_history.forget_redo();
    send(request::Undo{});
}

void Session::redo() {
    if (editor.keyframe_history.redo(editor.keyframes())) return camera.follow(scene());
    send(request::Redo{});
}

bool Session::can_undo() const {
    return editor.keyframe_history.can_undo() || (frame_ && frame_->timeline.can_undo);
}

bool Session::can_redo() const {
    return editor.keyframe_history.can_redo() || (frame_ && frame_->timeline.can_redo);
}

void Session::finish_opening(const std::optional<KeyError>& refusal) {
    auto [loaded, on_opened] = std::move(opening_.front());
    opening_.pop_front();
    if (refusal) {
        const std::string reason = loaded.located(*refusal).what();
        return on_opened ? on_opened(reason) : notify(reason, true);
    }
    selection.clear();
    radius_question.reset();
    frame_.reset();
    editor.reset(std::move(loaded.scene));
    saver.on_new_document(loaded.name);
    playback.on_new_document();
    framing.on_new_document();
    rotation_folds.keyframes = !scene().keyframes.empty();
    notices = {};
    notify_of(loaded.notes);
    warn_of_controls();
    ++openings_;
    if (on_opened) on_opened(std::nullopt);
}

void Session::show(std::shared_ptr<const Frame> frame) {
    const std::shared_ptr<const Frame> last = std::exchange(frame_, std::move(frame));
    // The allocator would keep what the last scene took, and a little more with each.
    if (!last) return_free_memory();
    editor.follow(*frame_);
    saver.on_new_frame(last.get());
    framing.on_new_frame(last.get());
    selection.on_new_frame();
    if (last && scene().view.paused && sets_walls_going(*last, *frame_))
        notify(tr("The walls move to that size while the scene plays, at the speed under Walls."));
}

void Session::receive() {
    Update update = runner_.take();
    for (const RequestResult& result : update.results) {
        if (result.is_fatal) throw KeyError(result.refusal.value());
        if (!result.revision) {
            finish_opening(result.refusal);
        } else if (result.refusal) {
            editor.refuse(*result.revision, result.refusal->what());
        }
    }
    if (update.frame && !std::exchange(has_started_, true)) on_first_notes(update.notes);
    notify_of(update.notes);
    for (const std::string& warning : update.warnings) notify(warning, true);
    if (update.read && !*update.read->request.cancelled) read_result = std::move(update.read);
    if (update.added_sphere) selection.select_sphere(*update.added_sphere);
    if (update.frame) show(std::move(update.frame));
    if (update.advanced) playback.is_advancing = false;
    if (update.stopped || update.radius_question) editor.view().paused = true;
    if (update.radius_question) {
        // The file may have played on since.
        playback.seek(update.radius_question->position);
        radius_question = std::move(update.radius_question);
    }
}

void Session::settle(std::chrono::milliseconds patience) {
    // An edit made while a document was opening goes out only after its result.
    do {
        runner_.set_playback(false, scene().view.speed, FrameDetail::engine);
        send_edits();
        runner_.settle(patience);
        receive();
    } while (editor.has_unsent() || !frame_);
}

void Session::notify_of(const Notes& notes) {
    // The title bar names the file already.
    const std::string file = std::filesystem::path(saver.name()).filename().string() + ": ";
    const std::string path = saver.name() + ": ";
    for (const std::string& note : notes) {
        notify(note.substr(note.starts_with(path)   ? path.size()
                           : note.starts_with(file) ? file.size()
                                                    : 0));
    }
}

void Session::warn_of_controls() {
    for (const std::string& path : unmatched_controls(scene())) {
        notify(tr("view.controls has {}, which is not in this scene; check its name or index",
                  in_quotes(path)),
               true);
    }
}

void Session::remember_preferences() try {
    preferences.save(Preferences::file());
} catch (const std::runtime_error& error) {
    notify(tr("This will not be remembered: {}", error.what()), true);
}

void Session::pass_time(double seconds) {
    camera.advance(seconds);
    notices.pass_time(seconds);
}

}  // namespace carom
