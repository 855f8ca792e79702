#include "frames/live_run.hpp"

#include <utility>

#include "model/listing.hpp"

namespace carom {
namespace {

using namespace std::chrono_literals;

constexpr double frames_a_second = 60;
/// About the longest wait for a rewind, while memory lasts.
constexpr auto work_between_checkpoints = 25ms;
/// Keeps the checkpoints of a large scene from slowing it.
constexpr int work_for_each_copy = 30;

/// From waypoint to waypoint, in one slice of work.
constexpr int most_legs = 16;

/// While a scene is being set up, each edit of a sphere starts it again.
constexpr std::size_t most_spheres_to_set_up = 1000;

bool can_be_set_up(const Scene& scene) {
    return scene.fills.empty() && !scene.imported && !scene.box.packing &&
           scene.spheres.size() < most_spheres_to_set_up;
}

/// The engine's scene, with its spheres listed as they are now.
Scene with_present_spheres(const Engine& engine) {
    Scene listed = *engine.scene();
    listed.spheres = listed_spheres(engine.snapshot());
    return listed;
}

bool resizes_box(const Command& command) {
    const auto* set = std::get_if<SetKey>(&command);
    return set && set->path == "box.size";
}

/// Whether the averages so far still describe the run: the spheres are as they were.
bool keeps_averages(const Command& command) {
    const auto* set = std::get_if<SetKey>(&command);
    if (!set) return false;
    const bool is_of_spheres = set->path.starts_with("fill.") || set->path.starts_with("import.");
    return !is_of_spheres || set->path.ends_with(".name");
}

}  // namespace

LiveRun::LiveRun(const Scene& scene, EngineOptions options, std::size_t budget)
    : options_(std::move(options)), now_(start_of(scene)), history_(now_, budget) {
    averages_.reset(now_.engine);
}

Checkpoint LiveRun::start_of(Scene scene) const {
    scene.view = {};
    options_.progress(0);
    const std::uint64_t serial = fresh_serial();
    return {Engine(scene, options_), serial, serial};
}

/// The present is no longer what simulating the last frame led to.
void LiveRun::jumped() {
    averages_.reset(now_.engine);
    waypoints_.restart(position());
    changed_ = true;
    broken_ = false;
}

bool LiveRun::is_being_set_up() const {
    return position() == scene()->time && now_.sphere_edit == 0 && can_be_set_up(*scene());
}

void LiveRun::edit(std::span<const Command> commands, std::uint64_t gesture) {
    const bool setting_up = is_being_set_up();
    // Before the start there is nothing for a piston to push.
    if (needs_restart(*scene(), commands) ||
        (setting_up && std::ranges::any_of(commands, resizes_box))) {
        return restart(commands, gesture);
    }
    if (!setting_up || std::ranges::all_of(commands, changes_scene))
        return apply(commands, gesture);
    Engine trial = now_.engine;
    trial.apply(commands);
    restart_at(start_of(with_present_spheres(trial)), fresh_serial(), gesture);
}

void LiveRun::restart(std::span<const Command> commands, std::uint64_t gesture) {
    Checkpoint start = start_of(edited(*scene(), commands));
    std::uint64_t scene_edit = commands.empty() ? now_.scene_edit : fresh_serial();
    SphereEdits edits = *now_.sphere_edits;
    for (const Command& command : commands) {
        if (const auto* set = std::get_if<SetKey>(&command)) edits.yield_to(*set, start.engine);
    }
    edits = edits.replay(start.engine, notes_);
    if (!edits.empty() && can_be_set_up(*start.engine.scene())) {
        // Such a scene can hold the edits itself.
        start.engine = Engine(with_present_spheres(start.engine),
                              {.threads = options_.threads, .tuning = options_.tuning});
        scene_edit = fresh_serial();
    } else if (!edits.empty()) {
        if (!start.engine.scene()->saved_run) start.engine.reset_measurements();
        start.sphere_edits = std::make_shared<SphereEdits>(std::move(edits));
        start.sphere_edit = now_.sphere_edit;
    }
    restart_at(std::move(start), scene_edit, gesture);
}

void LiveRun::restart_at(Checkpoint start, std::uint64_t scene_edit, std::uint64_t gesture) {
    Checkpoint before = std::exchange(now_, std::move(start));
    now_.scene_edit = scene_edit;
    jumped();
    notes_taken_ = 0;
    history_.record(std::move(before), now_, true, gesture);
}

void LiveRun::apply(std::span<const Command> commands, std::uint64_t gesture) {
    std::optional<Checkpoint> before;
    if (history_.needs_before(now_, gesture)) before = now_;
    const std::size_t obstacles = scene()->obstacles.size();
    const std::vector<std::int64_t> added = now_.engine.apply(commands);
    auto sphere_edits = std::make_shared<SphereEdits>(*now_.sphere_edits);
    sphere_edits->note(commands, added, now_.engine);
    now_.sphere_edits = std::move(sphere_edits);
    now_.collision.reset();
    now_.edit = fresh_serial();
    for (const Command& command : commands)
        (changes_scene(command) ? now_.scene_edit : now_.sphere_edit) = now_.edit;
    if (!std::ranges::all_of(commands, keeps_averages) || scene()->obstacles.size() != obstacles)
        averages_.reset(now_.engine);
    waypoints_.cut_back(position());
    changed_ = true;
    broken_ = false;
    history_.record(std::move(before), now_, false, gesture);
}

bool LiveRun::undo() {
    if (!history_.undo(now_)) return false;
    notes_taken_ = now_.engine.notes().size();
    jumped();
    return true;
}

bool LiveRun::redo() {
    if (!history_.redo(now_)) return false;
    notes_taken_ = now_.engine.notes().size();
    jumped();
    return true;
}

double LiveRun::frames_from(double from, int count, double speed) const {
    const double frame = std::max(speed / frames_a_second, now_.engine.step());
    const double time = from + count * frame;
    // A frame on and a frame back must not end a rounding error short of an edit.
    const Checkpoint* near = history_.before(time + frame * 1e-6);
    return near && near->time() > time - frame * 1e-6 ? near->time() : time;
}

void LiveRun::restore_for(double time) {
    const Checkpoint* checkpoint = history_.before(time);
    if (!checkpoint) return;
    const bool jumps = time < position() || checkpoint->edit != now_.edit || broken_;
    if (!jumps && checkpoint->time() <= position()) return;
    now_ = *checkpoint;
    notes_taken_ = now_.engine.notes().size();
    work_since_checkpoint_ = {};
    changed_ = true;
    if (jumps) jumped();
}

template <class Work>
void LiveRun::simulate(Work work) {
    now_.collision.reset();
    changed_ = broken_ = true;
    const auto began = RollingAverages::Clock::now();
    work();
    const auto ended = RollingAverages::Clock::now();
    broken_ = false;
    history_.extend_to(position());
    work_since_checkpoint_ += ended - began;
    if (work_since_checkpoint_ < work_between_checkpoints ||
        work_since_checkpoint_ < work_for_each_copy * checkpoint_cost_) {
        return;
    }
    history_.keep(now_);
    work_since_checkpoint_ = {};
    checkpoint_cost_ = RollingAverages::Clock::now() - ended;
}

double LiveRun::next_stop(double goal) {
    return waypoints_.next_stop(now_.engine, std::max(now_.scene_edit, now_.sphere_edit), goal);
}

bool LiveRun::go_to(double time) {
    restore_for(time);
    bool on_course = true;
    for (int leg = 0; leg < most_legs && on_course && time > position(); ++leg)
        simulate([&] { on_course = now_.engine.advance_to(next_stop(time), Engine::slice); });
    return on_course && position() >= time;
}

bool LiveRun::go_to_collision(std::optional<std::int64_t> id, double limit) {
    restore_for(position());
    const Checkpoint* edit = history_.edit_after(now_);
    const double stop = std::max(position(), edit ? std::min(limit, edit->time()) : limit);
    simulate([&] {
        now_.collision = now_.engine.advance_to_collision(id, next_stop(stop), Engine::slice);
    });
    // With a checkpoint of it, a step away and a step back show it again.
    if (now_.collision) history_.keep(now_);
    return now_.collision || position() >= limit;
}

void LiveRun::forget_after(double time) {
    history_.end_at(time);
}

Frame LiveRun::read(FrameOptions options) {
    const bool with_engine = options.detail == FrameDetail::engine;
    Frame frame = averages_.read(now_.engine, std::move(options));
    frame.run = now_.run;
    frame.timeline = timeline();
    if (with_engine) frame.engine = std::make_shared<Engine>(now_.engine);
    frame.collision = now_.collision;
    waypoints_.note_frame(frame.snapshot);
    frame.passed = waypoints_.recent();
    frame.scene = scene();
    frame.groups = {now_.engine.places_of(import_group(*scene()))};
    for (std::size_t fill = 0; fill < scene()->fills.size(); ++fill)
        frame.groups.push_back(now_.engine.places_of(fill_group(*scene(), fill)));
    frame.scene_edit = now_.scene_edit;
    frame.sphere_edit = now_.sphere_edit;
    changed_ = false;
    return frame;
}

Notes LiveRun::take_notes() {
    const Notes& notes = now_.engine.notes();
    const auto taken = static_cast<std::ptrdiff_t>(std::exchange(notes_taken_, notes.size()));
    notes_.insert(notes_.end(), notes.begin() + taken, notes.end());
    return std::exchange(notes_, {});
}

}  // namespace carom
