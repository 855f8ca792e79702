#pragma once

#include <chrono>

#include "frames/frame_source.hpp"
#include "io/trajectory.hpp"

namespace carom {

/// A particle file, played as it is. Its positions count frames.
class FileSource final : public FrameSource {
public:
    /// At a speed of 1.
    static constexpr double frames_a_second = 20;

    FileSource(std::shared_ptr<Trajectory> file, std::size_t frame);

    /// The scene that simulates the present frame. Throws `Error` if there can be none.
    [[nodiscard]] LoadedScene scene_from_here() { return file_->scene(shown_); }
    /// For the spheres that the file gives none.
    void set_radius(std::optional<double> radius) { file_->set_radius(radius); }
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }
    [[nodiscard]] bool is_one_frame() const { return !is_indexing() && file_->frames() == 1; }

    [[nodiscard]] double position() const override { return position_; }
    [[nodiscard]] Timeline timeline() const override;
    [[nodiscard]] double pace(double speed) const override { return speed * frames_a_second; }
    [[nodiscard]] double frames_from(double from, int count, double speed) const override;
    [[nodiscard]] bool has_ended() const override { return !is_indexing() && position_ >= last(); }
    bool go_to(double position) override;
    [[nodiscard]] bool is_indexing() const override { return !file_->is_indexed() && !damaged_; }
    void index_more() override;
    [[nodiscard]] bool has_changed() const override { return changed_; }
    [[nodiscard]] Frame read(FrameOptions options) override;
    [[nodiscard]] Notes take_notes() override;

private:
    [[nodiscard]] double last() const { return static_cast<double>(file_->frames() - 1); }

    std::shared_ptr<Trajectory> file_;
    std::size_t shown_;
    double position_;
    Snapshot snapshot_;
    std::shared_ptr<const Scene> scene_;
    std::uint64_t run_ = fresh_serial();
    Notes notes_;
    std::chrono::steady_clock::time_point last_read_;
    bool changed_ = true;
    bool damaged_ = false;
};

}  // namespace carom
