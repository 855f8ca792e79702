#include "io/safe_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>

#include "base/text.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

constexpr std::size_t buffer_size = 1U << 20U;

/// A link is written through, not replaced, even if its target is yet to be made.
std::filesystem::path target_of(std::filesystem::path file) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links; ++links) {
        const std::filesystem::path target = std::filesystem::read_symlink(file, error);
        if (error) break;
        file = file.parent_path() / target;
    }
    return file;
}

bool is_read_only(std::filesystem::file_status status) {
    using enum std::filesystem::perms;
    return exists(status) &&
           (status.permissions() & (owner_write | group_write | others_write)) == none;
}

std::string_view remedy_for(int code) {
    switch (code) {
        case ENOSPC:
        case EDQUOT:
        case EFBIG:
            return "free some space or write elsewhere; any older file is unchanged";
        case ENOENT:
        case ENOTDIR:
            return "make its folder first";
        default:
            return "choose another name or folder";
    }
}

}  // namespace

struct SafeFile::Deflater {
    z_stream stream{};

    Deflater() {
        // Digits pack hardly better for more effort.
        constexpr int gzip_window_bits = 15 + 16;
        if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window_bits, 8,
                         Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
    }
    Deflater(const Deflater&) = delete;
    Deflater& operator=(const Deflater&) = delete;
    ~Deflater() { deflateEnd(&stream); }
};

SafeFile::SafeFile(const std::filesystem::path& file)
    : file_(target_of(file)),
      part_(file_.string() + ".part"),
      deflater_(extension_of(file) == ".gz" ? std::make_unique<Deflater>() : nullptr) {
    std::error_code ignored;
    const auto status = std::filesystem::status(file, ignored);
    if (exists(status) && !is_regular_file(status)) {
        throw Error(fmt::format("cannot write {}: it is a folder or a device; choose another name",
                                file.string()));
    }
    // A rename asks only the folder's leave.
    if (is_read_only(status)) {
        throw Error(fmt::format(
            "cannot write {}: it is read-only; choose another name, or remove it", file.string()));
    }
    descriptor_ = ::open(part_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        ::close(descriptor_);
        throw Error(
            fmt::format("cannot write {}: it is being written already; give each output "
                        "its own name",
                        file.string()));
    }
    // What a killed run left is dropped only now that the lock shows it to be abandoned.
    std::filesystem::resize_file(part_, 0, ignored);
    if (exists(status)) std::filesystem::permissions(part_, status.permissions(), ignored);
}

SafeFile::~SafeFile() {
    if (!committed_) ::unlink(part_.c_str());
    ::close(descriptor_);
}

void SafeFile::fail() const {
    const int code = errno;
    throw Error(fmt::format("cannot write {}: {}; {}", file_.string(),
                            lowercase(std::strerror(code)), remedy_for(code)));
}

void SafeFile::write(std::string_view bytes) {
    pending_ += bytes;
    if (pending_.size() >= buffer_size) flush(false);
}

void SafeFile::write_promptly(std::string_view bytes) {
    // Several to a period, so that a row close behind another does not wait out a long silence.
    if (const auto now = std::chrono::steady_clock::now(); now >= period_end_) {
        period_end_ = now + std::chrono::milliseconds(100);
        prompt_writes_left_ = 10;
    }
    write(bytes);
    if (prompt_writes_left_ == 0) return;
    --prompt_writes_left_;
    flush(false);
}

void SafeFile::write_out(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void SafeFile::flush(bool is_last) {
    if (deflater_) {
        z_stream& stream = deflater_->stream;
        stream.next_in = reinterpret_cast<Bytef*>(pending_.data());
        stream.avail_in = static_cast<uInt>(pending_.size());
        std::string packed(buffer_size, 0);
        do {
            stream.next_out = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_out = buffer_size;
            deflate(&stream, is_last ? Z_FINISH : Z_NO_FLUSH);
            write_out({packed.data(), buffer_size - stream.avail_out});
        } while (stream.avail_out == 0);
    } else {
        write_out(pending_);
    }
    pending_.clear();
}

void SafeFile::sync() {
    flush(true);
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void SafeFile::commit() {
    sync();
    if (::rename(part_.c_str(), file_.c_str()) != 0) fail();
    committed_ = true;
}

std::string extension_of(const std::filesystem::path& file) {
    return lowercase(file.extension().string());
}

}  // namespace carom
