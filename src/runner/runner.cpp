#include "runner/runner.hpp"

#include <utility>

namespace carom {
namespace {

using namespace std::chrono_literals;

/// Frames come no faster than this, even to a window that does not wait for its screen.
constexpr auto shortest_tick = 6ms;
/// The clock moves on at least this often, even if nobody takes its frames.
constexpr auto longest_tick = 30ms;

/// Whether `next` makes `last` needless. It takes over whatever else `last` asked for.
bool takes_over(Request& next, const Request& last) {
    if (next.index() != last.index()) return false;
    if (auto* follow = std::get_if<request::Follow>(&next)) {
        const auto& earlier = std::get<request::Follow>(last);
        // Live edits of different gestures are different steps to undo.
        if (follow->gesture == 0 || follow->gesture != earlier.gesture) return false;
        follow->restart = follow->restart || earlier.restart;
        if (!follow->repeat) follow->repeat = earlier.repeat;
        return true;
    }
    if (const auto* change = std::get_if<request::ChangeSphere>(&next)) {
        const auto& earlier = std::get<request::ChangeSphere>(last);
        return change->gesture != 0 && change->gesture == earlier.gesture;
    }
    return std::holds_alternative<request::Seek>(next);
}

template <class Item>
void append(std::vector<Item>& list, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(list));
}

}  // namespace

Runner::Runner(int threads, std::function<void()> wake, SteppedBy stepped_by)
    : wake_(std::move(wake)),
      player_({.threads = threads, .tuning = {.smooth = true}, .progress = [this](double share) {
                   report_progress(share);
               }}) {
    if (stepped_by == SteppedBy::own_thread) thread_ = std::thread([this] { work(); });
}

Runner::~Runner() {
    tell([](Shared& shared) { shared.quitting = true; });
    if (thread_.joinable()) thread_.join();
}

template <class Change>
void Runner::tell(Change change) {
    const std::scoped_lock lock(mutex_);
    change(shared_);
    changed_.notify_all();
}

void Runner::send(Request next) {
    tell([&](Shared& shared) {
        if (!shared.requests.empty() && takes_over(next, shared.requests.back()))
            shared.requests.pop_back();
        shared.requests.push_back(std::move(next));
    });
}

void Runner::set_playback(bool playing, double speed) {
    tell([&](Shared& shared) { shared.playback = {playing, speed}; });
}

bool Runner::has_update() const {
    const std::scoped_lock lock(mutex_);
    return !shared_.update.empty();
}

Update Runner::take() {
    Update update;
    tell([&](Shared& shared) { update = std::exchange(shared.update, {}); });
    return update;
}

std::optional<double> Runner::progress() const {
    const std::scoped_lock lock(mutex_);
    return shared_.progress;
}

void Runner::settle(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    shared_.playback.playing = false;
    if (!thread_.joinable()) {
        lock.unlock();
        for (const auto deadline = Clock::now() + patience; step(longest_tick);) {
            if (Clock::now() > deadline) player_.halt();
        }
        return;
    }
    shared_.idle = false;
    changed_.notify_all();
    const auto idle = [&] { return shared_.idle; };
    shared_.hurried = !changed_.wait_for(lock, patience, idle);
    changed_.wait(lock, idle);
    shared_.hurried = false;
}

bool Runner::is_quitting() const {
    const std::scoped_lock lock(mutex_);
    return shared_.quitting;
}

void Runner::wait_for_work() {
    std::unique_lock lock(mutex_);
    const auto called = [&] {
        return shared_.quitting || !shared_.requests.empty() || shared_.playback != playback_;
    };
    if (player_.is_behind() || player_.is_seeking()) return;
    if (player_.is_playing()) {
        if (player_.is_indexing()) return;
        changed_.wait_until(lock, last_tick_ + shortest_tick, called);
        changed_.wait_until(lock, last_tick_ + longest_tick,
                            [&] { return called() || !shared_.update.frame; });
        return;
    }
    while (!called()) {
        shared_.idle = true;
        changed_.notify_all();
        if (player_.is_indexing()) return;
        changed_.wait(lock);
    }
    shared_.idle = false;
}

void Runner::work() {
    for (wait_for_work(); !is_quitting(); wait_for_work()) step(longest_tick);
}

bool Runner::step(std::chrono::milliseconds slice) {
    std::unique_lock lock(mutex_);
    player_.set_playback(playback_ = shared_.playback);
    if (shared_.hurried) player_.halt();
    std::optional<Request> next;
    if (!shared_.requests.empty() && player_.is_ready_for(shared_.requests.front())) {
        next = std::move(shared_.requests.front());
        shared_.requests.pop_front();
    }
    const bool frame_wanted = !shared_.update.frame;
    lock.unlock();

    last_tick_ = Clock::now();
    if (next) {
        following_ = std::holds_alternative<request::Follow>(*next);
        player_.serve(std::move(*next));
    }
    if (!next || player_.is_seeking()) player_.advance(slice);
    publish(player_.take_update(frame_wanted));
    lock.lock();
    return !shared_.requests.empty() || player_.is_seeking();
}

void Runner::report_progress(double share) {
    std::unique_lock lock(mutex_);
    const auto supersedes = [&](const Request& next) {
        return following_ && std::holds_alternative<request::Follow>(next);
    };
    if (shared_.quitting || std::ranges::any_of(shared_.requests, supersedes))
        throw Player::Superseded{};
    const bool begins = !std::exchange(shared_.progress, share);
    lock.unlock();
    if (begins) wake_();
}

void Runner::publish(Update update) {
    const bool worth_waking = !update.empty();
    tell([&](Shared& shared) {
        shared.progress.reset();
        Update& all = shared.update;
        if (update.frame) all.frame = std::move(update.frame);
        append(all.results, update.results);
        append(all.notes, update.notes);
        append(all.warnings, update.warnings);
        if (update.added_sphere) all.added_sphere = update.added_sphere;
        all.stopped = all.stopped || update.stopped;
    });
    if (worth_waking) wake_();
}

}  // namespace carom
