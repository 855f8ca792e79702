#include "runner/player.hpp"

#include <fmt/core.h>

#include <utility>

#include "runner/recording.hpp"
#include "runner/set_up.hpp"

namespace carom {
namespace {

using namespace std::chrono_literals;

/// Seconds of playback that a slow simulation may owe. Beyond that, its clock just runs late.
constexpr double greatest_debt = 0.25;
/// Seconds of playback in which a collision is looked for.
constexpr double search_horizon = 3600;
/// How long a journey may keep other orders waiting.
constexpr auto longest_search = 1500ms;
/// A rewind passes through earlier times, which would flicker if they were shown.
constexpr auto unseen_travel = 300ms;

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
        return KeyError("fill.0.count", "out of memory; use fewer spheres");
    }
    return std::nullopt;
}

}  // namespace

Player::Player(EngineOptions options) : options_(std::move(options)) {}

Player::~Player() = default;

void Player::set_playback(Playback playback) {
    if (playback.playing != playback_.playing) {
        stopped_ = false;
        frame_owed_ = true;
        if (journey_) {
            journey_->interrupted = true;
        } else {
            halt();
        }
    }
    playback_ = playback;
}

void Player::halt() {
    source_ = live_ ? static_cast<Source*>(live_.get()) : recording_.get();
    if (source_) goal_ = source_->position();
    journey_.reset();
    behind_ = false;
    last_tick_ = Clock::now();
}

void Player::stop() {
    halt();
    stopped_ = news_.stopped = true;
}

bool Player::is_overdue() const {
    return journey_ && Clock::now() > journey_->began + longest_search;
}

bool Player::is_ready_for(const Order& next) const {
    if (!journey_ || is_overdue()) return true;
    return std::holds_alternative<order::Seek>(next) ||
           (std::holds_alternative<order::Step>(next) && !journey_->search);
}

void Player::serve(Order next) {
    stopped_ = false;
    try {
        const auto refusal =
            refusal_of([&] { std::visit([this](auto& order) { this->carry_out(order); }, next); });
        if (refusal) news_.warnings.emplace_back(refusal->what());
    } catch (const Superseded&) {
        return;
    }
    if (std::holds_alternative<order::Step>(next) || std::holds_alternative<order::Seek>(next) ||
        std::holds_alternative<order::NextCollision>(next)) {
        return;
    }
    frame_owed_ = true;
    halt();
}

LiveRun& Player::live() {
    if (live_) return *live_;
    throw Error(recording_ ? "A file plays as it is. Press Simulate from here first."
                           : "No scene is running yet.");
}

void Player::simulate(Recording& recording, std::unique_ptr<LiveRun>& into) {
    LoadedScene loaded = recording.scene_from_here();
    into = std::make_unique<LiveRun>(loaded.scene, options_);
    std::ranges::move(recording.take_notes(), std::back_inserter(news_.notes));
    for (std::string& note : loaded.notes) {
        if (std::ranges::count(news_.notes, note) == 0) news_.notes.push_back(std::move(note));
    }
}

void Player::carry_out(order::Open& open) {
    Document& document = open.document;
    std::unique_ptr<Recording> recording;
    std::unique_ptr<LiveRun> live;
    Verdict verdict;
    verdict.refusal = refusal_of([&] {
        if (document.trajectory) {
            recording = std::make_unique<Recording>(document.trajectory, document.frame);
        } else {
            live = std::make_unique<LiveRun>(document.loaded.scene, options_);
        }
    });
    if (recording && recording->is_one_frame()) {
        if (const auto refusal = refusal_of([&] { simulate(*recording, live); })) {
            news_.warnings.push_back(fmt::format("Shown, but not simulated: {}", refusal->what()));
        } else {
            recording.reset();
        }
    }
    if (!verdict.refusal) {
        verdict.recipe = live ? live->recipe() : recording->recipe();
        live_ = std::move(live);
        recording_ = std::move(recording);
        restart_owed_ = false;
        // The window will say whether the new scene starts paused.
        stopped_ = document.loaded.scene.view.paused;
    }
    news_.verdicts.push_back(std::move(verdict));
}

void Player::carry_out(order::Follow& follow) {
    restart_owed_ = restart_owed_ || follow.restart;
    Verdict verdict{follow.revision};
    verdict.refusal = refusal_of([&] {
        if (source_) {
            keep_set_up(*live().recipe(), follow.scene);
            live_->follow(follow.scene, restart_owed_, follow.repeat, follow.gesture);
        } else {
            live_ = std::make_unique<LiveRun>(follow.scene, options_);
        }
        verdict.recipe = live_->recipe();
    });
    restart_owed_ = false;
    revision_ = follow.revision;
    news_.verdicts.push_back(std::move(verdict));
}

void Player::carry_out(const order::Edit& edit) {
    live().edit(edit.command, edit.gesture);
    if (std::holds_alternative<AddSphere>(edit.command))
        news_.added_sphere = live_->snapshot().spheres.back().id;
}

void Player::carry_out(const order::ChangeSphere& change) {
    Snapshot now = live().snapshot();
    const auto sphere = std::ranges::find(now.spheres, change.id, &Particle::id);
    if (sphere == now.spheres.end()) return;
    change.change(*sphere);
    live_->edit(SetSphere{*sphere}, change.gesture);
}

void Player::carry_out(order::Undo /*undo*/) {
    if (!live_ || !live_->undo()) news_.notes.emplace_back("There is nothing to undo.");
}

void Player::carry_out(order::Redo /*redo*/) {
    if (!live_ || !live_->redo()) news_.notes.emplace_back("There is nothing to redo.");
}

void Player::travel_to(double position) {
    goal_ = std::max(position, source_->timeline().start);
    journey_ = {journey_ && !journey_->search ? journey_->began : Clock::now()};
}

void Player::carry_out(order::Step step) {
    if (!source_) return;
    if (!journey_ || journey_->search) halt();
    travel_to(source_->frames_from(goal_, step.frames, playback_.speed));
}

void Player::carry_out(order::Seek seek) {
    if (source_) travel_to(std::min(seek.position, source_->timeline().end));
}

void Player::carry_out(order::NextCollision search) {
    goal_ = std::min(live().position() + playback_.speed * search_horizon, greatest_magnitude);
    journey_ = {.search = Search{search.id, live_->timeline()}};
}

void Player::carry_out(order::SimulateFromHere /*simulate*/) {
    if (recording_ && !live_) simulate(*recording_, live_);
}

void Player::carry_out(order::ReturnToFile /*back*/) {
    if (!recording_ || !live_) return;
    live_.reset();
    stopped_ = news_.stopped = true;
}

void Player::follow_the_clock() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(last_tick_, now);
    if (!is_playing() || journey_) return;
    const double pace = source_->pace(playback_.speed);
    goal_ = std::min(goal_ + pace * passed.count(), source_->position() + pace * greatest_debt);
}

/// Returns whether it has arrived.
bool Player::go_on() {
    if (!journey_ || !journey_->search) return source_->go_to(goal_);
    if (!live_->go_to_collision(journey_->search->id, goal_)) return false;
    if (live_->is_on_collision()) return true;
    news_.notes.emplace_back("No collision comes in the next hour of playback.");
    const Timeline before = journey_->search->before;
    // A run that is too large for checkpoints cannot go back.
    if (live_->timeline().start > before.position) return true;
    live_->forget_after(before.end);
    travel_to(before.position);
    return live_->go_to(goal_);
}

void Player::advance(Clock::duration slice) {
    if (!source_) return;
    if (is_overdue() && journey_->interrupted) halt();
    follow_the_clock();
    try {
        if (source_->has_chores()) source_->do_chore();
        if (!journey_ && !is_playing()) return;
        const Clock::time_point deadline = Clock::now() + slice;
        do {
            behind_ = !go_on();
        } while (behind_ && Clock::now() < deadline);
    } catch (const std::exception& error) {
        news_.warnings.emplace_back(error.what());
        stop();
    }
    if (journey_ && !behind_) halt();
    if (is_playing() && source_->has_ended()) stop();
}

News Player::take_news(bool wanted) {
    if (source_) {
        const bool due = journey_ ? wanted && Clock::now() > journey_->began + unseen_travel
                                  : wanted || !is_playing();
        if (frame_owed_ || (due && source_->has_changed())) {
            auto frame = std::make_shared<Frame>(source_->read(is_playing()));
            frame->revision = revision_;
            frame->left_a_file = live_ && recording_;
            news_.frame = std::move(frame);
            frame_owed_ = false;
        }
        std::ranges::move(source_->take_notes(), std::back_inserter(news_.notes));
    }
    return std::exchange(news_, {});
}

}  // namespace carom
