#include "analysis/analyst.hpp"

#include <utility>

namespace carom {
namespace {

constexpr std::chrono::milliseconds shortest_rest{30};
/// How much longer the thread rests than it has worked, which leaves the cores to the run.
constexpr int rest_factor = 6;
/// It rests longer still, as long as that leaves charts as fresh as anyone can read them.
constexpr int long_rest_factor = 20;
constexpr std::chrono::milliseconds unnoticed_rest{80};

std::chrono::nanoseconds rest_after(std::chrono::nanoseconds work) {
    using Duration = std::chrono::nanoseconds;
    return std::max(rest_factor * work,
                    std::clamp<Duration>(long_rest_factor * work, shortest_rest, unnoticed_rest));
}

}  // namespace

Analyst::Analyst(std::function<void()> wake, SteppedBy stepped_by) : wake_(std::move(wake)) {
    if (stepped_by == SteppedBy::own_thread) thread_ = std::thread([this] { work(); });
}

Analyst::~Analyst() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    changed_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Analyst::observe(Observation observation) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(run_, observation.run) != observation.run) {
        inbox_ = {.first = std::move(observation)};
    } else {
        const double time = observation.snapshot->time;
        inbox_.earliest = std::min(time, inbox_.earliest.value_or(time));
        inbox_.latest = std::move(observation);
    }
    changed_.notify_one();
}

void Analyst::choose(const ChartChoice& choice) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(choice_, choice) == choice) return;
    inbox_.new_choice = true;
    changed_.notify_one();
}

std::shared_ptr<const Analyst::Report> Analyst::report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

void Analyst::record(std::optional<Observation>& observation) {
    if (!observation) return;
    recorded_ = Report{.run = observation->run, .time = observation->snapshot->time};
    recorder_.record(std::move(*observation));
}

void Analyst::step() {
    std::unique_lock lock(mutex_);
    Inbox inbox = std::exchange(inbox_, {});
    const ChartChoice choice = choice_;
    lock.unlock();
    if (!inbox.first && !inbox.latest && !inbox.new_choice) return;

    Report report;
    try {
        record(inbox.first);
        if (inbox.earliest) recorder_.cut_back(*inbox.earliest);
        record(inbox.latest);
        if (!recorded_ || choice.plot == Plot::none) return;
        report = {choice, recorded_->run, recorded_->time, recorder_.chart(choice)};
    } catch (const std::exception& error) {
        recorder_ = {};
        recorded_.reset();
        report = {choice, 0, 0, {.remarks = {error.what()}}};
    }
    lock.lock();
    report_ = std::make_shared<Report>(std::move(report));
    lock.unlock();
    wake_();
}

bool Analyst::step_if_rested() {
    const Clock::time_point start = Clock::now();
    const bool is_urgent = inbox_.first || inbox_.new_choice;
    if (!is_urgent && (!inbox_.latest || start < rested_at_)) return inbox_.latest.has_value();
    step();
    const Clock::time_point end = Clock::now();
    rested_at_ = end + rest_after(end - start);
    return false;
}

void Analyst::work() {
    const auto urgent = [&] { return quitting_ || inbox_.first || inbox_.new_choice; };
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return urgent() || inbox_.latest; });
        if (quitting_) return;
        lock.unlock();
        const Clock::time_point start = Clock::now();
        step();
        const Clock::duration rest = rest_after(Clock::now() - start);
        lock.lock();
        changed_.wait_for(lock, rest, urgent);
    }
}

}  // namespace carom
