#pragma once

#include <sys/types.h>

#include <cstdio>
#include <memory>

#include "io/safe_file.hpp"
#include "render/image.hpp"

namespace carom::cli {

/// An MP4 or GIF file, which ffmpeg encodes as the pictures come. As with any `SafeFile`, an older
/// file stays until `commit`.
class Film {
public:
    Film(const std::filesystem::path& file, glm::ivec2 size, int fps);
    Film(const Film&) = delete;
    Film& operator=(const Film&) = delete;
    ~Film();

    void add(const Image& image);
    void commit() { commit_as(name_); }
    /// Keeps the frames of an unfinished film, if ffmpeg is still well, and says where.
    void keep();

private:
    void commit_as(const std::filesystem::path& name);
    /// Ends ffmpeg's input and waits for it. Returns whether it said that all went well.
    bool finish();
    [[noreturn]] void fail();

    std::filesystem::path name_;
    SafeFile file_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> complaints_;
    pid_t encoder_ = -1;
    int input_ = -1;
    std::size_t frames_ = 0;
};

}  // namespace carom::cli
