#include "platform/ffmpeg_film.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

using Words = std::vector<std::string>;

Words ffmpeg_command(bool is_gif, const std::filesystem::path& output, glm::ivec2 size, int fps) {
    Words words{"ffmpeg", "-nostdin", "-y", "-xerror", "-loglevel", "error"};
    const auto add = [&](const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
    };
    add({"-f", "rawvideo", "-pixel_format", "rgba", "-framerate", std::to_string(fps)});
    add({"-video_size", fmt::format("{}x{}", size.x, size.y), "-i", "pipe:0"});
    if (is_gif) {
        // One palette for all would hold the whole film in memory.
        add({"-vf",
             "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer"});
        add({"-f", "gif"});
    } else {
        // Players expect halved colour, which needs even sides.
        add({"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p"});
        add({"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"});
        add({"-crf", "18", "-movflags", "+faststart", "-f", "mp4"});
    }
    // Whatever the name looks like, it is then neither an option nor an address.
    add({"file:" + output.string()});
    return words;
}

/// Returns an error number, or 0.
int spawn(Words words, int input, int complaints, pid_t& child) {
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, complaints, STDERR_FILENO);
    // It must outlast a signal to the whole job, so as to finish the film when its input ends.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t blocked;
    sigfillset(&blocked);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error =
        posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

}  // namespace

FfmpegFilm::FfmpegFilm(const std::filesystem::path& file, glm::ivec2 size, int fps)
    : name_(file), file_(file), complaints_(std::tmpfile(), std::fclose) {
    std::array<int, 2> ends{};
    if (!complaints_ || pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Error(fmt::format("cannot start ffmpeg: {}; check the folder for temporary files",
                                lowercase(std::strerror(errno))));
    }
    const int error = spawn(ffmpeg_command(extension_of(file) == ".gif", file_.part(), size, fps),
                            ends[0], fileno(complaints_.get()), encoder_);
    close(ends[0]);
    input_ = ends[1];
    if (error == 0) return;
    close(input_);
    throw Error(
        tr("cannot write {}: films need ffmpeg, which could not be started ({}); "
           "install it, as with apt install ffmpeg, or render a .png",
           file.string(), lowercase(std::strerror(error))));
}

FfmpegFilm::~FfmpegFilm() {
    if (encoder_ < 0) return;
    kill(encoder_, SIGKILL);
    has_exited(true);
}

bool FfmpegFilm::has_exited(bool waits) {
    if (input_ >= 0) close(std::exchange(input_, -1));
    while (encoder_ >= 0) {
        const pid_t ended = waitpid(encoder_, &status_, waits ? 0 : WNOHANG);
        if (ended == 0) return false;
        if (ended > 0 || errno != EINTR) encoder_ = -1;
    }
    return true;
}

void FfmpegFilm::fail() {
    has_exited(true);
    frames_ = 0;
    std::array<char, 300> first_line{};
    const bool has_reason =
        std::fseek(complaints_.get(), 0, SEEK_SET) == 0 &&
        std::fgets(first_line.data(), first_line.size(), complaints_.get()) != nullptr;
    throw Error(
        fmt::format("cannot write {}: ffmpeg failed ({}); check that there is room, or try "
                    "a smaller size; any older file is unchanged",
                    name_.string(), has_reason ? trimmed(first_line.data()) : "it gave no reason"));
}

void FfmpegFilm::add(std::span<const std::byte> pixels) {
    while (!pixels.empty()) {
        const ssize_t written = write(input_, pixels.data(), pixels.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) pixels = pixels.subspan(static_cast<std::size_t>(written));
    }
    ++frames_;
}

bool FfmpegFilm::finish() {
    if (!has_exited(false)) return false;
    commit_as(name_);
    return true;
}

void FfmpegFilm::commit_as(const std::filesystem::path& name) {
    has_exited(true);
    // Some versions complain of a full disk and still exit with 0.
    if (status_ != 0 || lseek(fileno(complaints_.get()), 0, SEEK_END) != 0) fail();
    file_.commit_as(name);
}

std::span<const std::string_view> film_extensions() {
    static constexpr std::array<std::string_view, 2> extensions{".mp4", ".gif"};
    return extensions;
}

std::unique_ptr<FilmEncoder> start_film(const std::filesystem::path& file, glm::ivec2 size,
                                        int fps) {
    return std::make_unique<FfmpegFilm>(file, size, fps);
}

}  // namespace carom
