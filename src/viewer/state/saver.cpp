#include "viewer/state/saver.hpp"

#include <tuple>
#include "base/translation.hpp"

#include "carom/io.hpp"
#include "io/inputs.hpp"
#include "io/state_writer.hpp"
#include "viewer/state/session.hpp"

namespace carom {
namespace {

bool are_alike(const Keyframe& a, const Keyframe& b) {
    return a.time == b.time && a.orientation == b.orientation && a.target == b.target &&
           a.distance == b.distance;
}

}  // namespace

Saver::Saver(Session& session, std::string name) : session_(session) {
    on_new_document(std::move(name));
}

void Saver::note_what_is_saved() {
    saved_view_ = session_.scene().view;
    saved_keyframes_ = session_.scene().keyframes;
}

Scene Saver::scene_to_save() const {
    Scene saved = session_.scene();
    session_.camera.store(saved.view);
    return saved;
}

void Saver::save_scene(const std::filesystem::path& file) {
    Notes notes;
    carom::save_scene(scene_to_save(), file, &notes);
    session_.notify_of(notes);
    name_ = file.string();
    note_what_is_saved();
    saved_.revision = session_.editor.revision();
    saved_.scene_edit.reset();
    if (const auto& frame = session_.frame()) {
        if (!session_.editor.has_pending_after(0)) saved_.scene_edit = frame->scene_edit;
        saved_.edit_times = frame->timeline.edits;
    }
}

void Saver::save_state(const std::filesystem::path& file) {
    if (session_.is_starting())
        throw Error(tr("the spheres are still being placed; wait for them"));
    session_.settle(std::chrono::milliseconds(0));
    const std::shared_ptr<const Frame>& frame = session_.frame();
    Inputs(name_, session_.scene()).check_state(file);
    StateWriter writer(file);
    writer.write(
        frame->snapshot, scene_to_save(),
        frame->engine && writer.takes_run() ? frame->engine->saved_fields() : SavedFields{});
    writer.commit();
    session_.notify_of(writer.take_notes());
    if (file.extension() == ".toml" || writer.takes_run()) note_what_is_saved();
    saved_ = {frame->revision, frame->scene_edit, frame->sphere_edit, frame->timeline.edits};
}

bool Saver::has_unsaved_edits() const {
    if (!std::ranges::equal(session_.scene().keyframes, saved_keyframes_, are_alike)) return true;
    if (!session_.can_edit()) return false;
    const auto lesson_of = [](const View& view) {
        return std::tie(view.controls, view.readouts, view.units);
    };
    if (lesson_of(session_.scene().view) != lesson_of(saved_view_)) return true;
    const Frame& frame = *session_.frame();
    const bool in_scene = frame.scene_edit != saved_.scene_edit &&
                          (saved_.scene_edit || frame.revision > saved_.revision);
    const bool in_spheres = frame.sphere_edit != 0 && frame.sphere_edit != saved_.sphere_edit;
    const std::vector<double>& times = frame.timeline.edits;
    const bool ahead =
        !times.empty() && times.back() > frame.timeline.position && times != saved_.edit_times;
    return in_scene || in_spheres || ahead || session_.editor.has_pending_after(saved_.revision);
}

void Saver::on_new_document(std::string name) {
    name_ = std::move(name);
    note_what_is_saved();
    saved_ = {};
}

void Saver::on_new_frame(const Frame* last) {
    const Frame& frame = *session_.frame();
    if (last && last->timeline.is_file != frame.timeline.is_file) saved_ = {};
    if (!saved_.scene_edit && frame.revision == saved_.revision)
        saved_.scene_edit = frame.scene_edit;
}

}  // namespace carom
