#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>

#include "platform/film_encoder.hpp"
#include "render/image.hpp"
#include "viewer/state/session.hpp"

namespace carom {

struct FilmPlan {
    enum class Camera { free, keyframes, turntable };

    Camera camera = Camera::free;
    double seconds = 5;
    bool plays = true;  ///< Whether the spheres move.
};

/// Films the window's scene, which the user may go on turning and editing. It moves the clock on by
/// one frame at a time, so the film keeps true time however slowly it is made, and it goes no
/// faster than the film will play.
class FilmRecorder {
public:
    static constexpr int fps = 30;

    /// Throws `Error`, as `work` does.
    FilmRecorder(Session& session, const FilmPlan& plan, std::filesystem::path file,
                 glm::ivec2 size);
    FilmRecorder(const FilmRecorder&) = delete;
    FilmRecorder& operator=(const FilmRecorder&) = delete;
    ~FilmRecorder();

    /// Takes a picture if one is due, and returns true once the film is saved.
    bool work(const std::function<Image()>& take_picture);
    /// Ends the film with the frames that it has.
    void stop();

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const FilmPlan& plan() const { return plan_; }
    [[nodiscard]] double seconds_done() const { return static_cast<double>(taken_) / fps; }
    [[nodiscard]] bool is_finishing() const { return taken_ >= frames_; }

private:
    using Clock = std::chrono::steady_clock;

    Session& session_;
    FilmPlan plan_;
    std::filesystem::path file_;
    std::unique_ptr<FilmEncoder> encoder_;
    int frames_;
    int taken_ = 0;
    bool was_paused_;
    Clock::time_point due_ = Clock::now();
};

}  // namespace carom
