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
bool takes_over(Order& next, const Order& last) {
    if (next.index() != last.index()) return false;
    if (auto* follow = std::get_if<order::Follow>(&next)) {
        const auto& earlier = std::get<order::Follow>(last);
        // Live edits of different gestures are different steps to undo.
        if (follow->gesture == 0 || follow->gesture != earlier.gesture) return false;
        follow->restart = follow->restart || earlier.restart;
        if (!follow->repeat) follow->repeat = earlier.repeat;
        return true;
    }
    if (const auto* change = std::get_if<order::ChangeSphere>(&next)) {
        const auto& earlier = std::get<order::ChangeSphere>(last);
        return change->gesture != 0 && change->gesture == earlier.gesture;
    }
    return std::holds_alternative<order::Seek>(next);
}

template <class Item>
void append(std::vector<Item>& list, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(list));
}

}  // namespace

Runner::Runner(int threads, std::function<void()> wake)
    : wake_(std::move(wake)),
      player_({.threads = threads,
               .tuning = {.smooth = true},
               .progress = [this](double share) { report_progress(share); }}),
      thread_([this] { work(); }) {}

Runner::~Runner() {
    tell([](Shared& shared) { shared.quitting = true; });
    thread_.join();
}

template <class Change>
void Runner::tell(Change change) {
    const std::scoped_lock lock(mutex_);
    change(shared_);
    changed_.notify_all();
}

void Runner::send(Order next) {
    tell([&](Shared& shared) {
        if (!shared.orders.empty() && takes_over(next, shared.orders.back()))
            shared.orders.pop_back();
        shared.orders.push_back(std::move(next));
    });
}

void Runner::set_playback(bool playing, double speed) {
    tell([&](Shared& shared) { shared.playback = {playing, speed}; });
}

bool Runner::has_news() const {
    const std::scoped_lock lock(mutex_);
    return !shared_.news.empty();
}

News Runner::take() {
    News news;
    tell([&](Shared& shared) { news = std::exchange(shared.news, {}); });
    return news;
}

std::optional<double> Runner::progress() const {
    const std::scoped_lock lock(mutex_);
    return shared_.progress;
}

void Runner::settle(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    shared_.playback.playing = false;
    shared_.idle = false;
    changed_.notify_all();
    const auto idle = [&] { return shared_.idle; };
    shared_.hurried = !changed_.wait_for(lock, patience, idle);
    changed_.wait(lock, idle);
    shared_.hurried = false;
}

void Runner::wait_for_work(std::unique_lock<std::mutex>& lock) {
    const auto called = [&] {
        return shared_.quitting || !shared_.orders.empty() || shared_.playback != playback_;
    };
    if (player_.is_behind() || player_.is_travelling()) return;
    if (player_.is_playing()) {
        if (player_.has_chores()) return;
        changed_.wait_until(lock, last_tick_ + shortest_tick, called);
        changed_.wait_until(lock, last_tick_ + longest_tick,
                            [&] { return called() || !shared_.news.frame; });
        return;
    }
    while (!called()) {
        shared_.idle = true;
        changed_.notify_all();
        if (player_.has_chores()) return;
        changed_.wait(lock);
    }
    shared_.idle = false;
}

void Runner::work() {
    while (true) {
        std::unique_lock lock(mutex_);
        wait_for_work(lock);
        if (shared_.quitting) return;
        player_.set_playback(playback_ = shared_.playback);
        if (shared_.hurried) player_.halt();
        std::optional<Order> next;
        if (!shared_.orders.empty() && player_.is_ready_for(shared_.orders.front())) {
            next = std::move(shared_.orders.front());
            shared_.orders.pop_front();
        }
        const bool frame_wanted = !shared_.news.frame;
        lock.unlock();

        last_tick_ = Clock::now();
        if (next) {
            following_ = std::holds_alternative<order::Follow>(*next);
            player_.serve(std::move(*next));
        }
        if (!next || player_.is_travelling()) player_.advance(longest_tick);
        publish(player_.take_news(frame_wanted));
    }
}

void Runner::report_progress(double share) {
    std::unique_lock lock(mutex_);
    const auto supersedes = [&](const Order& next) {
        return following_ && std::holds_alternative<order::Follow>(next);
    };
    if (shared_.quitting || std::ranges::any_of(shared_.orders, supersedes))
        throw Player::Superseded{};
    const bool begins = !std::exchange(shared_.progress, share);
    lock.unlock();
    if (begins) wake_();
}

void Runner::publish(News news) {
    const bool worth_waking = !news.empty();
    tell([&](Shared& shared) {
        shared.progress.reset();
        News& all = shared.news;
        if (news.frame) all.frame = std::move(news.frame);
        append(all.verdicts, news.verdicts);
        append(all.notes, news.notes);
        append(all.warnings, news.warnings);
        if (news.added_sphere) all.added_sphere = news.added_sphere;
        all.stopped = all.stopped || news.stopped;
    });
    if (worth_waking) wake_();
}

}  // namespace carom
