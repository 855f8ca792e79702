#include "runner/runner.hpp"

#include <utility>

namespace carom {
namespace {

using namespace std::chrono_literals;

/// Frames come no faster than this, even to a window that does not wait for its screen.
constexpr auto shortest_tick = 6ms;
/// The clock moves on at least this often, even if nobody takes its frames.
constexpr auto longest_tick = 30ms;

bool edits_only_the_scene(const Request& any) {
    const auto* edit = std::get_if<request::ApplyEdit>(&any);
    return edit && std::ranges::all_of(edit->commands, changes_scene);
}

/// Whether `next` sets all that `last` does, as the commands of one drag do.
bool overwrites(const Command& next, const Command& last) {
    if (next.index() != last.index()) return false;
    if (const auto* set = std::get_if<SetKey>(&next))
        return set->path == std::get<SetKey>(last).path;
    if (const auto* update = std::get_if<UpdateSpheres>(&next)) {
        const auto moves_the_same = [](const SphereUpdate& a, const SphereUpdate& b) {
            return a.id == b.id && a.position && b == SphereUpdate{b.id, b.position};
        };
        return std::ranges::equal(update->updates, std::get<UpdateSpheres>(last).updates,
                                  moves_the_same);
    }
    if (const auto* glide = std::get_if<GlideObstacle>(&next))
        return glide->index == std::get<GlideObstacle>(last).index;
    return std::holds_alternative<StretchBox>(next);
}

/// Whether `next` makes `last` needless.
bool replaces(const Request& next, const Request& last) {
    if (next.index() != last.index()) return false;
    const auto* edit = std::get_if<request::ApplyEdit>(&next);
    if (!edit) return std::holds_alternative<request::Seek>(next);
    const auto& earlier = std::get<request::ApplyEdit>(last);
    // Edits of different gestures are different steps to undo.
    return edit->gesture != 0 && edit->gesture == earlier.gesture && !earlier.restart &&
           std::ranges::equal(edit->commands, earlier.commands, overwrites);
}

template <class Item>
void append(std::vector<Item>& list, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(list));
}

}  // namespace

Runner::Runner(int threads, std::function<void()> wake, SteppedBy stepped_by)
    : wake_(std::move(wake)),
      player_({.threads = threads,
               .tuning = {.smooth = true},
               .progress = [this](double share) { report_progress(share); }},
              stepped_by) {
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
        if (!shared.requests.empty() && replaces(next, shared.requests.back()))
            shared.requests.pop_back();
        shared.requests.push_back(std::move(next));
    });
}

void Runner::set_playback(bool playing, double speed, FrameDetail detail) {
    tell([&](Shared& shared) { shared.playback = {playing, speed, detail}; });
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
        can_be_cut_short_ =
            std::holds_alternative<request::Start>(*next) || edits_only_the_scene(*next);
        player_.serve(std::move(*next));
    }
    if (!next || player_.is_seeking()) player_.advance(slice);
    publish(player_.take_update(frame_wanted));
    lock.lock();
    return !shared_.requests.empty() || player_.is_seeking() || player_.is_placing();
}

bool Runner::has_work() const {
    const std::scoped_lock lock(mutex_);
    return !shared_.requests.empty() || shared_.playback != playback_ || player_.is_playing() ||
           player_.is_seeking() || player_.is_placing() || player_.is_indexing();
}

void Runner::report_progress(double share) {
    std::unique_lock lock(mutex_);
    const bool is_outdated = can_be_cut_short_ && !shared_.requests.empty() &&
                             edits_only_the_scene(shared_.requests.front());
    if (shared_.quitting || is_outdated) throw Player::Superseded{};
    const bool begins = !std::exchange(shared_.progress, share);
    lock.unlock();
    if (begins) wake_();
}

void Runner::publish(Update update) {
    const bool worth_waking = !update.empty();
    tell([&](Shared& shared) {
        if (!player_.is_placing()) shared.progress.reset();
        Update& all = shared.update;
        if (update.frame) all.frame = std::move(update.frame);
        append(all.results, update.results);
        append(all.notes, update.notes);
        append(all.warnings, update.warnings);
        if (update.added_sphere) all.added_sphere = update.added_sphere;
        if (update.radius_question) all.radius_question = std::move(update.radius_question);
        if (update.read) all.read = std::move(update.read);
        all.advanced = all.advanced || update.advanced;
        all.stopped = all.stopped || update.stopped;
    });
    if (worth_waking) wake_();
}

}  // namespace carom
