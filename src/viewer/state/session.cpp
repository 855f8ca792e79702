#include "viewer/state/session.hpp"

#include <utility>

#include "base/large_array.hpp"
#include "carom/io.hpp"
#include "frames/changes.hpp"
#include "io/inputs.hpp"
#include "io/state_writer.hpp"
#include "model/roster.hpp"

namespace carom {
namespace {

constexpr double slow_motion = 0.1;

}  // namespace

Session::Session(Document document, const Viewport& viewport, int threads,
                 std::function<void()> wake)
    : editor(document.loaded.scene),
      camera(scene(), Space(with_packing_applied(scene())), viewport.size),
      viewport_(viewport),
      name_(document.loaded.name),
      runner_(threads, std::move(wake)) {
    if (document.trajectory) {
        sent_revision_ = editor.revision();
        open(std::move(document));
    } else {
        // As a scene to follow, a long start can be cut short by an edit.
        pass_on(document.loaded.notes);
    }
}

void Session::send() {
    runner_.set_playback(!scene().view.paused && !clock_held, scene().view.speed);
    // An edit of the old scene must not reach the one that is being opened.
    if (sent_revision_ == editor.revision() || !opening_.empty()) return;
    sent_revision_ = editor.revision();
    runner_.send(
        request::Follow{scene(), editor.revision(), false, editor.take_repeat(), gesture_});
}

void Session::send(Request request) {
    send();
    if (opening_.empty()) runner_.send(std::move(request));
}

void Session::open(Document document) {
    opening_.push_back(document.loaded);
    runner_.send(request::Open{std::move(document)});
}

void Session::judge_scene(const RequestResult& result) {
    if (!result.refusal) {
        editor.accept(*result.recipe);
        recipe_ = result.recipe;
        if (!saved_recipe_) mark_saved(recipe_);
        recipe_is_unsaved_ = differ(*saved_recipe_, *recipe_);
        return;
    }
    if (!recipe_ && result.revision == 0) throw KeyError(*result.refusal);
    editor.refuse(*result.revision, result.refusal->what());
    // An edit made before anything ran has cut the first scene short.
    if (!recipe_) runner_.send(request::Follow{scene(), 0, true});
}

void Session::judge_document(const RequestResult& result) {
    const LoadedScene loaded = std::move(opening_.front());
    opening_.pop_front();
    if (result.refusal) {
        if (!recipe_) throw KeyError(*result.refusal);
        notify(loaded.located(*result.refusal).what(), true);
        return;
    }
    select_nothing();
    editor.adopt(*result.recipe);
    editor.view() = loaded.scene.view;
    sent_revision_ = editor.revision();
    name_ = loaded.name;
    recipe_ = result.recipe;
    frame_.reset();
    mark_saved(recipe_);
    usual_speed_.reset();
    notices_ = {};
    pass_on(loaded.notes);
    camera_is_new_ = true;
    ++openings_;
}

void Session::show(std::shared_ptr<const Frame> frame) {
    const std::shared_ptr<const Frame> last = std::exchange(frame_, std::move(frame));
    // The allocator would keep what the last scene took, and a little more with each.
    if (!last) return_free_memory();
    // Rewinding and undoing bring back an earlier recipe, but not over an edit that is on its way.
    if (frame_->recipe != recipe_ && frame_->revision >= editor.last_edit()) {
        recipe_ = frame_->recipe;
        editor.adopt(*recipe_);
        if (last && last->timeline.is_file != frame_->timeline.is_file) mark_saved(recipe_);
        recipe_is_unsaved_ = differ(*saved_recipe_, *recipe_);
    }
    if (selected_obstacle >= scene().obstacles.size()) selected_obstacle.reset();
    if (selected_sensor >= scene().sensors.size()) selected_sensor.reset();

    const Space box = outer_box(frame_->snapshot);
    if (camera_is_new_ && !last) camera = OrbitCamera(scene(), box, viewport_.size);
    // A camera that followed a piston would hide its motion.
    if (!last || last->run != frame_->run) camera.refit(box);
    if (last && scene().view.paused && frame_->snapshot.box.target_size &&
        !last->snapshot.box.target_size && last->snapshot.time == frame_->snapshot.time &&
        last->run == frame_->run)
        notify("The walls move to that size while the scene plays, at the speed under Walls.");
    camera.set_scene(scene(), box);
    if (const Particle* sphere = selected_sphere(); sphere && followed_)
        camera.shift(sphere->position - *std::exchange(followed_, sphere->position));
}

void Session::receive() {
    Update update = runner_.take();
    const bool started = recipe_ != nullptr;
    for (const RequestResult& result : update.results) {
        if (result.revision) {
            judge_scene(result);
        } else {
            judge_document(result);
        }
    }
    if (!started && recipe_) on_first_notes(update.notes);
    pass_on(update.notes);
    for (const std::string& warning : update.warnings) notify(warning, true);
    if (update.added_sphere) select_sphere(*update.added_sphere);
    if (update.frame) show(std::move(update.frame));
    if (update.stopped) editor.view().paused = true;
}

void Session::settle(std::chrono::milliseconds patience) {
    // An edit made while a document was opening goes out only after its result.
    do {
        const bool held = std::exchange(clock_held, true);
        send();
        clock_held = held;
        runner_.settle(patience);
        receive();
    } while (sent_revision_ != editor.revision() || !frame_);
}

void Session::pass_on(const Notes& notes) {
    for (const std::string& note : notes) {
        // The title bar names the file already.
        const std::string file = std::filesystem::path(name_).filename().string() + ": ";
        const std::string path = name_ + ": ";
        notify(note.substr(note.starts_with(path)   ? path.size()
                           : note.starts_with(file) ? file.size()
                                                    : 0));
    }
}

void Session::pass_time(double seconds) {
    camera.advance(seconds);
    notices_.pass_time(seconds);
}

void Session::mark_saved(std::shared_ptr<const Scene> recipe) {
    saved_recipe_ = std::move(recipe);
    saved_edits_ = frame_ ? frame_->timeline.edits : std::vector<double>{};
    recipe_is_unsaved_ = false;
}

bool Session::has_unsaved_edits() const {
    if (!can_edit()) return false;
    const bool spheres = frame_->sphere_edit != 0 && frame_->sphere_edit != saved_sphere_edit_;
    const std::vector<double>& edits = frame_->timeline.edits;
    const bool ahead =
        !edits.empty() && edits.back() > frame_->timeline.position && edits != saved_edits_;
    return spheres || ahead || recipe_is_unsaved_ || frame_->revision < editor.last_edit();
}

Scene Session::scene_to_save() const {
    Scene saved = scene();
    camera.store(saved.view);
    return saved;
}

void Session::save_scene(const std::filesystem::path& file) {
    Notes notes;
    carom::save_scene(scene_to_save(), file, &notes);
    pass_on(notes);
    mark_saved(std::make_shared<const Scene>(scene()));
    name_ = file.string();
}

void Session::save_state(const std::filesystem::path& file) {
    if (!frame_) throw Error("the spheres are still being placed; wait for them");
    Inputs(name_, scene()).check_state(file);
    StateWriter writer(file);
    writer.write(frame_->snapshot, scene_to_save());
    writer.commit();
    pass_on(writer.take_notes());
    mark_saved(frame_->recipe);
    saved_sphere_edit_ = frame_->sphere_edit;
}

void Session::toggle_pause() {
    const bool was_paused = scene().view.paused;
    if (was_paused && plays_a_file() && !frame_->timeline.is_growing &&
        frame_->timeline.position == frame_->timeline.end) {
        seek(0);
    }
    editor.view().paused = !was_paused;
}

void Session::step(int frames) {
    editor.view().paused = true;
    send(request::Step{frames});
}

void Session::seek(double position) {
    send(request::Seek{position});
}

void Session::run_to_collision() {
    editor.view().paused = true;
    send(request::NextCollision{selected_sphere() ? scene().view.selected : std::nullopt});
}

bool Session::is_slow() const {
    return usual_speed_ && scene().view.speed == *usual_speed_ * slow_motion;
}

void Session::toggle_slow_motion() {
    if (is_slow()) {
        editor.view().speed = *std::exchange(usual_speed_, std::nullopt);
    } else {
        usual_speed_ = scene().view.speed;
        editor.set("view.speed", {*usual_speed_ * slow_motion});
    }
}

void Session::restart() {
    if (plays_a_file()) return seek(0);
    if (!opening_.empty()) return;
    if (frame_ && frame_->sphere_edit != 0) {
        notify(
            "Restarting drops what you did to the spheres themselves. Undo brings that back, and "
            "Home rewinds without dropping it.");
    }
    sent_revision_ = editor.revision();
    send(request::Follow{scene(), editor.revision(), true, {}, gesture_});
}

const Particle* Session::selected_sphere() const {
    const std::optional<std::int64_t> id = scene().view.selected;
    if (!frame_ || !id) return nullptr;
    const std::vector<Particle>& spheres = frame_->snapshot.spheres;
    if (selected_place_ >= spheres.size() || spheres[selected_place_].id != *id)
        selected_place_ = std::ranges::find(spheres, *id, &Particle::id) - spheres.begin();
    return selected_place_ < spheres.size() ? &spheres[selected_place_] : nullptr;
}

void Session::select_nothing() {
    editor.view().selected.reset();
    selected_obstacle.reset();
    selected_sensor.reset();
    followed_.reset();
}

void Session::select_sphere(std::int64_t id) {
    if (scene().view.selected != id || selected_obstacle || selected_sensor) select_nothing();
    editor.view().selected = id;
}

void Session::follow_selected() {
    const Particle* sphere = selected_sphere();
    if (!sphere) return;
    followed_ = sphere->position;
    camera.orbit_around(sphere->position);
}

void Session::set_viewport(const Viewport& viewport, double margin) {
    viewport_ = viewport;
    if (std::exchange(camera_is_new_, false)) {
        Vec2 room = viewport.size;
        room.x = std::max(room.x - 2 * margin, std::min(room.x, room.y));
        camera = OrbitCamera(
            scene(), frame_ ? outer_box(frame_->snapshot) : Space(with_packing_applied(scene())),
            room);
    }
    camera.set_viewport(viewport.size);
    camera.set_split(scene().view.split);
}

void Session::toggle_projection() {
    const bool flat = camera.lens().projection == Projection::orthographic;
    camera.set_projection(flat ? Projection::perspective : Projection::orthographic);
}

void Session::toggle_rotation_mode() {
    const bool matrix = camera.arcball().mode() == RotationMode::matrix;
    camera.set_mode(matrix ? RotationMode::quaternion : RotationMode::matrix);
}

}  // namespace carom
