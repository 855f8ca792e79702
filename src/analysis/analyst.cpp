#include "analysis/analyst.hpp"

#include <utility>

namespace carom {
namespace {

constexpr std::chrono::milliseconds shortest_rest{30};
/// How much longer the thread rests than it has worked, which leaves the cores to the run.
constexpr int rest_factor = 6;

}  // namespace

Analyst::Analyst(std::function<void()> wake)
    : wake_(std::move(wake)), thread_([this] { work(); }) {}

Analyst::~Analyst() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    changed_.notify_one();
    thread_.join();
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

void Analyst::work() {
    ChartRecorder recorder;
    std::optional<Report> next;  // Without its chart, and empty until the first frame.
    const auto record = [&](std::optional<Observation>& observation) {
        if (!observation) return;
        next = Report{.run = observation->run, .time = observation->snapshot->time};
        recorder.record(std::move(*observation));
    };
    const auto urgent = [&] { return quitting_ || inbox_.first || inbox_.new_choice; };
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return urgent() || inbox_.latest; });
        if (quitting_) return;
        Inbox inbox = std::exchange(inbox_, {});
        const ChartChoice choice = choice_;
        lock.unlock();

        const Clock::time_point start = Clock::now();
        std::shared_ptr<Report> report;
        try {
            record(inbox.first);
            if (inbox.earliest) recorder.cut_back(*inbox.earliest);
            record(inbox.latest);
            if (next && choice.plot != Plot::none) {
                report = std::make_shared<Report>(
                    Report{choice, next->run, next->time, recorder.chart(choice)});
            }
        } catch (const std::exception& error) {
            recorder = {};
            next.reset();
            report = std::make_shared<Report>(Report{choice, 0, 0, {.remarks = {error.what()}}});
        }
        const Clock::duration worked = Clock::now() - start;

        lock.lock();
        if (report) {
            report_ = std::move(report);
            lock.unlock();
            wake_();
            lock.lock();
        }
        changed_.wait_for(lock, std::max<Clock::duration>(shortest_rest, rest_factor * worked),
                          urgent);
    }
}

}  // namespace carom
