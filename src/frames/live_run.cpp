#include "frames/live_run.hpp"

#include <utility>

#include "frames/changes.hpp"
#include "frames/set_up.hpp"
#include "model/listing.hpp"

namespace carom {
namespace {

using namespace std::chrono_literals;

constexpr double frames_a_second = 60;
/// About the longest wait for a rewind, while memory lasts.
constexpr auto work_between_checkpoints = 25ms;
/// Keeps the checkpoints of a large scene from slowing it.
constexpr int work_for_each_copy = 30;

std::shared_ptr<const Scene> recipe_of(Scene scene) {
    scene.view = {};
    return std::make_shared<const Scene>(std::move(scene));
}

}  // namespace

LiveRun::LiveRun(const Scene& scene, EngineOptions options, std::size_t budget)
    : options_(std::move(options)), now_(start_of(scene)), history_(now_, budget) {
    averages_.reset(now_.engine);
}

Checkpoint LiveRun::start_of(const Scene& scene) const {
    const std::shared_ptr<const Scene> recipe = recipe_of(scene);
    options_.progress(0);
    const std::uint64_t serial = fresh_serial();
    return {Engine(*recipe, options_), recipe, serial, serial};
}

/// The present is no longer what simulating the last frame led to.
void LiveRun::jumped() {
    averages_.reset(now_.engine);
    collision_.reset();
    changed_ = true;
    broken_ = false;
}

void LiveRun::follow(const Scene& scene, bool restart, const std::optional<Command>& repeat,
                     std::uint64_t gesture) {
    // Before the start there is nothing for a piston to push.
    restart = restart || (is_being_set_up() && scene.box.size != now_.recipe->box.size);
    auto commands = restart ? std::nullopt : live_changes(*now_.recipe, scene);
    if (commands) {
        // First, so that a later edit of the same key still wins.
        if (repeat) commands->insert(commands->begin(), *repeat);
        if (!commands->empty() || differ(*now_.recipe, scene))
            apply(*commands, recipe_of(scene), gesture);
        return;
    }
    restart_as(scene, gesture);
}

bool LiveRun::is_being_set_up() const {
    return position() == now_.recipe->time && now_.sphere_edit == 0 && can_be_set_up(*now_.recipe);
}

void LiveRun::restart_as(const Scene& scene, std::uint64_t gesture) {
    Checkpoint before = std::exchange(now_, start_of(scene));
    jumped();
    notes_taken_ = 0;
    history_.record(std::move(before), now_, true, gesture);
}

void LiveRun::edit(const Command& command, std::uint64_t gesture) {
    if (!is_being_set_up()) return apply({&command, 1}, nullptr, gesture);
    Engine edited = now_.engine;
    edited.apply({&command, 1});
    Scene scene = *now_.recipe;
    scene.spheres = listed_spheres(edited.snapshot());
    restart_as(scene, gesture);
}

void LiveRun::apply(std::span<const Command> commands, std::shared_ptr<const Scene> recipe,
                    std::uint64_t gesture) {
    std::optional<Checkpoint> before;
    if (history_.needs_before(now_, gesture)) before = now_;
    now_.engine.apply(commands);
    now_.edit = fresh_serial();
    if (recipe) {
        now_.recipe = std::move(recipe);
    } else {
        now_.sphere_edit = now_.edit;
    }
    jumped();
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
    collision_.reset();
    changed_ = true;
    if (jumps) jumped();
}

template <class Work>
void LiveRun::simulate(Work work) {
    collision_.reset();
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

bool LiveRun::go_to(double time) {
    restore_for(time);
    bool arrived = true;
    if (time > position()) simulate([&] { arrived = now_.engine.advance_to(time, Engine::slice); });
    return arrived;
}

bool LiveRun::go_to_collision(std::optional<std::int64_t> id, double limit) {
    restore_for(position());
    const Checkpoint* edit = history_.edit_after(now_);
    const double stop = std::max(position(), edit ? std::min(limit, edit->time()) : limit);
    simulate([&] { collision_ = now_.engine.advance_to_collision(id, stop, Engine::slice); });
    return collision_ || position() >= limit;
}

void LiveRun::forget_after(double time) {
    history_.end_at(time);
}

Frame LiveRun::read(bool playing) {
    Frame frame = averages_.read(now_.engine, playing);
    frame.run = now_.run;
    frame.timeline = timeline();
    frame.collision = collision_;
    frame.recipe = now_.recipe;
    frame.groups = {now_.engine.places_of(import_group(*now_.recipe))};
    for (std::size_t fill = 0; fill < now_.recipe->fills.size(); ++fill)
        frame.groups.push_back(now_.engine.places_of(fill_group(*now_.recipe, fill)));
    frame.sphere_edit = now_.sphere_edit;
    changed_ = false;
    return frame;
}

Notes LiveRun::take_notes() {
    const Notes& notes = now_.engine.notes();
    const auto taken = static_cast<std::ptrdiff_t>(std::exchange(notes_taken_, notes.size()));
    return {notes.begin() + taken, notes.end()};
}

}  // namespace carom
