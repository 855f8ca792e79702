#include "cli/graphics/footage.hpp"

#include <fmt/core.h>

#include <cmath>

namespace carom::cli {
namespace {

constexpr double default_seconds = 5;
constexpr double most_frames = 1e6;
constexpr std::size_t trail_moments = 120;
constexpr std::size_t trail_frames = 60;

class RunFootage : public Footage {
public:
    RunFootage(const RenderArguments& arguments, std::optional<int> fps)
        : loaded_(open_scene(arguments.scene)),
          duration_(arguments.time.value_or(fps ? default_seconds * scene().view.speed : 0)),
          steps_(count_steps(fps)),
          interval_(fps ? scene().view.speed / *fps : duration_ / trail_moments),
          engine_(start_engine(loaded_, arguments.scene.threads)),
          stretch_(engine_, duration_, fps ? "filming" : "running") {}

    [[nodiscard]] const Scene& scene() const override { return loaded_.scene; }
    [[nodiscard]] std::size_t moments() const override { return steps_ + 1; }

    [[nodiscard]] Snapshot at(std::size_t moment) override {
        const double time = stretch_.start() + static_cast<double>(moment) * interval_;
        if (moment > 0) stretch_.advance_to(moment == steps_ ? stretch_.end() : time);
        return engine_.snapshot();
    }

private:
    [[nodiscard]] std::size_t count_steps(std::optional<int> fps) const {
        if (duration_ == 0) return 0;
        if (!fps) return scene().view.trails ? trail_moments : 1;
        const double steps = std::max(1.0, std::round(duration_ / scene().view.speed * *fps));
        if (steps <= most_frames) return static_cast<std::size_t>(steps);
        throw Error(
            fmt::format("this film would have {:.3g} frames, and the limit is a million; "
                        "give a shorter --time or a higher view.speed",
                        steps));
    }

    LoadedScene loaded_;
    double duration_;
    std::size_t steps_;
    double interval_;
    Engine engine_;
    Stretch stretch_;
};

class FileFootage : public Footage {
public:
    FileFootage(std::unique_ptr<Trajectory> trajectory, bool is_film, bool starts_at_chosen)
        : trajectory_(std::move(trajectory)),
          first_(is_film && !starts_at_chosen ? 0 : trajectory_->chosen_frame()),
          last_(is_film ? trajectory_->find(-1) : first_),
          kept_(trajectory_->snapshot(first_)),
          kept_place_(first_),
          scene_(trajectory_->scene_around(kept_).scene),
          bar_("filming") {
        if (!is_film && scene_.view.trails) first_ -= std::min(first_, trail_frames);
        trajectory_->set_progress({});
    }

    [[nodiscard]] const Scene& scene() const override { return scene_; }
    [[nodiscard]] std::size_t moments() const override { return last_ - first_ + 1; }

    [[nodiscard]] Snapshot at(std::size_t moment) override {
        const std::size_t place = first_ + moment;
        Snapshot snapshot = place == kept_place_ ? std::move(kept_) : trajectory_->snapshot(place);
        print_notes(trajectory_->take_notes());
        bar_.show(static_cast<double>(moment) / static_cast<double>(moments()));
        return snapshot;
    }

private:
    std::unique_ptr<Trajectory> trajectory_;
    std::size_t first_;
    std::size_t last_;
    Snapshot kept_;
    std::size_t kept_place_;
    Scene scene_;
    ProgressBar bar_;
};

}  // namespace

std::unique_ptr<Footage> open_footage(const RenderArguments& arguments, std::optional<int> fps) {
    if (auto trajectory = arguments.time > 0 ? nullptr : open_frames(arguments.scene)) {
        const bool is_named = names_a_frame(arguments.scene, *trajectory);
        return std::make_unique<FileFootage>(std::move(trajectory), fps.has_value(), is_named);
    }
    RenderArguments run = arguments;
    run.scene.options.may_guess_radius = !fps && arguments.time.value_or(0) == 0;
    return std::make_unique<RunFootage>(run, fps);
}

}  // namespace carom::cli
