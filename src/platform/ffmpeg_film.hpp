#pragma once

#include <sys/types.h>

#include <cstdio>

#include "io/safe_file.hpp"
#include "platform/film_encoder.hpp"

namespace carom {

/// An MP4 or GIF file, which ffmpeg encodes. As with any `SafeFile`, an older file stays until the
/// film is whole.
class FfmpegFilm final : public FilmEncoder {
public:
    FfmpegFilm(const std::filesystem::path& file, glm::ivec2 size, int fps);
    ~FfmpegFilm() override;

    void add(std::span<const std::byte> pixels) override;
    bool finish() override;
    /// Like `finish`, but it waits, and the file may get another name.
    void commit_as(const std::filesystem::path& name);

    /// How many pictures the film holds; none once ffmpeg has failed.
    [[nodiscard]] std::size_t frames() const { return frames_; }

private:
    /// Ends ffmpeg's input, and returns whether it has exited.
    bool has_exited(bool waits);
    [[noreturn]] void fail();

    std::filesystem::path name_;
    SafeFile file_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> complaints_;
    pid_t encoder_ = -1;
    int status_ = -1;
    int input_ = -1;
    std::size_t frames_ = 0;
};

}  // namespace carom
