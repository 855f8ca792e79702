#include "runner/player.hpp"

#include <utility>

#include "base/translation.hpp"
#include "frames/file_source.hpp"

namespace carom {
namespace {

using namespace std::chrono_literals;

/// Seconds of playback by which a slow simulation may fall behind. Beyond that, its clock just runs
/// late.
constexpr double greatest_lag = 0.25;
/// Seconds of playback in which a collision is looked for.
constexpr double search_seconds = 3600;
/// How long a seek may keep other requests waiting.
constexpr auto longest_search = 1500ms;
/// A rewind passes through earlier times, which would flicker if they were shown.
constexpr auto unseen_seek = 300ms;

/// The refusal that `attempt` ends in, if any.
template <class Attempt>
std::optional<KeyError> refusal_of(Attempt attempt) {
    try {
        attempt();
    } catch (const KeyError& error) {
        return error;
    } catch (const std::runtime_error& error) {
        return KeyError("", error.what());
    } catch (const std::bad_alloc&) {
        return KeyError("fill.0.count", tr("out of memory; use fewer spheres"));
    }
    return std::nullopt;
}

}  // namespace

Player::Player(EngineOptions options, SteppedBy stepped_by) : options_(std::move(options)) {
    if (stepped_by == SteppedBy::own_thread) return;
    options_.place = [this](const Scene& scene, Notes& notes) {
        return placement_.place(scene, notes);
    };
}

Player::~Player() = default;

void Player::set_playback(Playback playback) {
    if (playback.playing != playback_.playing) {
        stopped_ = false;
        frame_owed_ = true;
        if (seek_) {
            seek_->interrupted = true;
        } else {
            halt();
        }
    }
    frame_owed_ = frame_owed_ || playback.detail > playback_.detail;
    playback_ = playback;
}

void Player::halt() {
    source_ = live_ ? static_cast<FrameSource*>(live_.get()) : file_.get();
    if (source_) goal_ = source_->position();
    seek_.reset();
    behind_ = false;
    last_tick_ = Clock::now();
}

void Player::stop() {
    halt();
    stopped_ = update_.stopped = true;
}

bool Player::is_overdue() const {
    return seek_ && Clock::now() > seek_->began + longest_search;
}

bool Player::is_ready_for(const Request& next) const {
    if (is_placing()) return false;
    if (!seek_ || is_overdue()) return true;
    return std::holds_alternative<request::Seek>(next) ||
           (std::holds_alternative<request::Step>(next) && !seek_->search);
}

void Player::serve(Request next) {
    stopped_ = false;
    try {
        const auto refusal = refusal_of(
            [&] { std::visit([this](auto& request) { this->carry_out(request); }, next); });
        if (refusal) update_.warnings.emplace_back(refusal->what());
    } catch (const Superseded&) {
        return;
    } catch (const SlicedPlacement::Unfinished&) {
        // `unfinished_` has an edit's commands already.
        if (auto* edit = std::get_if<request::ApplyEdit>(&next)) edit->commands.clear();
        if (!interrupted_) interrupted_ = std::move(next);
        return;
    }
    if (std::holds_alternative<request::Step>(next) ||
        std::holds_alternative<request::Seek>(next) ||
        std::holds_alternative<request::Advance>(next) ||
        std::holds_alternative<request::NextCollision>(next)) {
        return;
    }
    frame_owed_ = true;
    halt();
}

void Player::place_on(Clock::duration slice) {
    if (placement_.go_on(slice)) {
        try {
            return options_.progress(placement_.share());
        } catch (const Superseded&) {
            interrupted_.reset();
        }
    } else {
        serve(*std::exchange(interrupted_, std::nullopt));
    }
    if (!is_placing()) placement_.drop();
}

LiveRun& Player::live() {
    if (live_) return *live_;
    throw Error(file_ ? tr("A file plays as it is. Press Simulate from here first.")
                      : tr("No scene is running yet."));
}

void Player::simulate(FileSource& file, std::unique_ptr<LiveRun>& into) try {
    LoadedScene loaded = file.scene_from_here();
    into = std::make_unique<LiveRun>(loaded.scene, options_);
    std::ranges::move(file.take_notes(), std::back_inserter(update_.notes));
    for (std::string& note : loaded.notes) {
        if (std::ranges::count(update_.notes, note) == 0) update_.notes.push_back(std::move(note));
    }
} catch (const RadiusNeeded& needed) {
    update_.radius_question = question_ = {needed.suggestions(), file.timeline().position};
}

void Player::carry_out(request::Open& open) {
    Document& document = open.document;
    std::unique_ptr<FileSource> file;
    std::unique_ptr<LiveRun> live;
    RequestResult result;
    result.refusal = refusal_of([&] {
        if (document.trajectory) {
            file = std::make_unique<FileSource>(document.trajectory, document.frame);
        } else {
            live = std::make_unique<LiveRun>(document.loaded.scene, options_);
        }
    });
    if (file && file->is_one_frame()) {
        if (const auto refusal = refusal_of([&] { simulate(*file, live); })) {
            update_.warnings.push_back(tr("Shown, but not simulated: {}", refusal->what()));
        } else if (live) {
            file.reset();
        }
    }
    if (!result.refusal) {
        live_ = std::move(live);
        file_ = std::move(file);
        first_scene_.reset();
        unfinished_ = {};
        // The window will say whether the new scene starts paused.
        stopped_ = document.loaded.scene.view.paused;
    }
    result.is_fatal = !live_ && !file_;
    update_.results.push_back(std::move(result));
}

void Player::carry_out(const request::Read& read) {
    const auto progress = [&](double share) {
        if (*read.cancelled) throw Superseded{};
        options_.progress(share);
    };
    ReadResult result{read};
    try {
        progress(0);
        result.document = open_document(read.file, {.default_frame = 0, .progress = progress});
        if (const auto& file = result.document->trajectory) file->set_progress({});
    } catch (const std::exception& error) {
        result.problem = error.what();
    }
    update_.read = std::move(result);
}

void Player::carry_out(request::Start& start) {
    first_scene_ = std::move(start.scene);
    start_first_scene();
}

void Player::start_first_scene() try {
    auto refusal = refusal_of([&] { live_ = std::make_unique<LiveRun>(*first_scene_, options_); });
    first_scene_.reset();
    if (refusal) update_.results.push_back({.refusal = std::move(refusal), .is_fatal = true});
} catch (const SlicedPlacement::Unfinished&) {
    interrupted_ = request::Start{*first_scene_};
    throw;
}

void Player::carry_out(const request::ApplyEdit& edit) {
    std::vector<Command>& commands = unfinished_.commands;
    commands.insert(commands.end(), edit.commands.begin(), edit.commands.end());
    unfinished_.restart = unfinished_.restart || edit.restart;
    auto refusal = refusal_of([&] {
        if (first_scene_) {
            live_ = std::make_unique<LiveRun>(edited(*first_scene_, commands), options_);
            first_scene_.reset();
        } else if (unfinished_.restart) {
            live().restart(commands, edit.gesture);
        } else {
            live().edit(commands, edit.gesture);
        }
    });
    if (!refusal && !commands.empty() && std::holds_alternative<AddSpheres>(commands.back()))
        update_.added_sphere = live_->snapshot().spheres.back().id;
    unfinished_ = {};
    revision_ = edit.revision;
    update_.results.push_back({edit.revision, std::move(refusal)});
    if (first_scene_) start_first_scene();
}

void Player::carry_out(request::Undo /*undo*/) {
    if (!live_ || !live_->undo()) update_.notes.emplace_back(tr("There is nothing to undo."));
}

void Player::carry_out(request::Redo /*redo*/) {
    if (!live_ || !live_->redo()) update_.notes.emplace_back(tr("There is nothing to redo."));
}

void Player::seek_to(double position) {
    goal_ = std::max(position, source_->timeline().start);
    seek_ = {seek_ && !seek_->search ? seek_->began : Clock::now()};
}

void Player::carry_out(request::Step step) {
    if (!source_) return;
    if (!seek_ || seek_->search) halt();
    seek_to(source_->frames_from(goal_, step.frames, playback_.speed));
}

void Player::carry_out(request::Seek seek) {
    if (source_) seek_to(std::min(seek.position, source_->timeline().end));
}

void Player::carry_out(request::Advance advance) {
    const double now = source_ ? source_->position() : 0;
    const bool goes_on = film_clock_ && film_clock_->reached == now;
    film_clock_ = {goes_on ? film_clock_->goal : now};
    if (!source_) return;
    film_clock_->goal += source_->pace(playback_.speed) * advance.seconds;
    seek_to(std::max(now, film_clock_->goal));
}

void Player::carry_out(request::NextCollision search) {
    goal_ = std::min(live().position() + playback_.speed * search_seconds, greatest_magnitude);
    seek_ = {.search = Search{search.id, live_->timeline()}};
}

void Player::carry_out(request::SimulateFromHere answer) {
    if (!file_ || live_) return;
    if (!answer.radius) return simulate(*file_, live_);
    const auto refusal = refusal_of([&] {
        file_->set_radius(answer.radius);
        simulate(*file_, live_);
    });
    if (!refusal) return;
    file_->set_radius(std::nullopt);
    question_.problem = refusal->what();
    update_.radius_question = question_;
}

void Player::carry_out(request::ReturnToFile /*back*/) {
    if (!file_ || !live_) return;
    live_.reset();
    stopped_ = update_.stopped = true;
}

void Player::follow_the_clock() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(last_tick_, now);
    if (!is_playing() || seek_) return;
    const double pace = source_->pace(playback_.speed);
    goal_ = std::min(goal_ + pace * passed.count(), source_->position() + pace * greatest_lag);
}

/// Returns whether it has arrived.
bool Player::go_on() {
    if (!seek_ || !seek_->search) return source_->go_to(goal_);
    if (!live_->go_to_collision(seek_->search->id, goal_)) return false;
    if (live_->is_on_collision()) return true;
    update_.notes.emplace_back(tr("No collision comes in the next hour of playback."));
    const Timeline before = seek_->search->before;
    // A run that is too large for checkpoints cannot go back.
    if (live_->timeline().start > before.position) return true;
    live_->forget_after(before.end);
    seek_to(before.position);
    return live_->go_to(goal_);
}

void Player::advance(Clock::duration slice) {
    if (is_placing()) return place_on(slice);
    if (!source_) return;
    if (is_overdue() && seek_->interrupted) halt();
    follow_the_clock();
    try {
        if (source_->is_indexing()) source_->index_more();
        if (!seek_ && !is_playing()) return;
        const Clock::time_point deadline = Clock::now() + slice;
        do {
            behind_ = !go_on();
        } while (behind_ && Clock::now() < deadline);
    } catch (const std::exception& error) {
        update_.warnings.emplace_back(error.what());
        stop();
    }
    if (seek_ && !behind_) halt();
    if (is_playing() && source_->has_ended()) stop();
}

Update Player::take_update(bool wanted) {
    if (film_clock_ && !film_clock_->reached && !seek_) {
        film_clock_->reached = source_ ? source_->position() : 0;
        update_.advanced = frame_owed_ = true;
    }
    if (source_) {
        const bool due =
            seek_ ? wanted && Clock::now() > seek_->began + unseen_seek : wanted || !is_playing();
        if (frame_owed_ || (due && source_->has_changed())) {
            Frame frame = source_->read({is_playing(), playback_.detail, recycler_.take_memory()});
            frame.revision = revision_;
            frame.left_a_file = live_ && file_;
            update_.frame = recycler_.share(std::move(frame));
            frame_owed_ = false;
        }
        std::ranges::move(source_->take_notes(), std::back_inserter(update_.notes));
    }
    return std::exchange(update_, {});
}

}  // namespace carom
