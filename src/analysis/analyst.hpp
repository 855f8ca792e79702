#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "analysis/recorder.hpp"

namespace carom {

/// Works a `ChartRecorder` on a thread of its own. No call waits for it: while it is busy, frames
/// are skipped, but never a run's first or last.
class Analyst {
public:
    struct Report {
        ChartChoice choice;
        std::uint64_t run = 0;
        double time = 0;
        Chart chart;
    };

    /// `wake` is called, from the analyst's thread, when there is a new report.
    explicit Analyst(std::function<void()> wake);
    Analyst(const Analyst&) = delete;
    Analyst& operator=(const Analyst&) = delete;
    ~Analyst();

    void observe(Observation observation);
    void choose(const ChartChoice& choice);
    /// The newest, or null.
    [[nodiscard]] std::shared_ptr<const Report> report() const;

private:
    using Clock = std::chrono::steady_clock;

    /// What has come since the thread last looked.
    struct Inbox {
        std::optional<Observation> first;  ///< Of a run.
        std::optional<double> earliest;    ///< Of the frames after it.
        std::optional<Observation> latest;
        bool new_choice = false;
    };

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

    std::thread thread_;
};

}  // namespace carom
