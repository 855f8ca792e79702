#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "analysis/recorder.hpp"
#include "base/stepped_by.hpp"

namespace carom {

/// Feeds frames to a `ChartRecorder`, and keeps its newest chart. Only `step` does any work. Frames
/// that come between two steps are skipped, but never a run's first or last.
class Analyst {
public:
    struct Report {
        ChartChoice choice;
        std::uint64_t run = 0;
        double time = 0;
        Chart chart;
    };

    /// `wake` is called from `step` when there is a new report.
    explicit Analyst(std::function<void()> wake, SteppedBy stepped_by = SteppedBy::own_thread);
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;
    ~Analyst();

    void observe(Observation observation);
    void choose(const ChartChoice& choice);
    /// Records what has come since the last step, and makes the chosen chart.
    void step();
    /// For a caller without threads: a `step`, with the rests that the thread would take. Returns
    /// whether something still waits for one.
    bool step_if_rested();
    /// The newest, or null.
    [[nodiscard]] std::shared_ptr<const Report> report() const;

private:
    using Clock = std::chrono::steady_clock;

    /// What has come since the last step.
    struct Inbox {
        std::optional<Observation> first;  ///< Of a run.
        std::optional<double> earliest;    ///< Of the frames after it.
        std::optional<Observation> latest;
        bool new_choice = false;
    };

    void record(std::optional<Observation>& observation);
    void work();

    std::function<void()> wake_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    // Under the mutex.
    Inbox inbox_;
    ChartChoice choice_;
    std::optional<std::uint64_t> run_;
    std::shared_ptr<const Report> report_;
    bool quitting_ = false;

    // Only `step` touches these.
    ChartRecorder recorder_;
    std::optional<Report> recorded_;  // Without its chart, and empty until the first frame.
    Clock::time_point rested_at_;

    std::thread thread_;
};

}  // namespace carom
