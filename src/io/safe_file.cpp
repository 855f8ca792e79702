#include "io/safe_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "carom/error.hpp"

namespace carom {
namespace {

constexpr std::size_t buffer_size = 1U << 20U;

bool is_read_only(std::filesystem::file_status status) {
    using enum std::filesystem::perms;
    return exists(status) &&
           (status.permissions() & (owner_write | group_write | others_write)) == none;
}

/// A file system without locks counts as having no other writer.
bool try_lock(int descriptor, int kind) {
    return ::flock(descriptor, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/// So that renames reach the disk in the order in which they were made.
void sync_folder_of(const std::filesystem::path& file) {
    const int folder = ::open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    ::fsync(folder);
    ::close(folder);
}

bool starts_as_marked(const std::filesystem::path& file, const SafeFile::Mark& mark) {
    std::ifstream stream(file, std::ios::binary);
    std::string chunk;
    std::uint32_t checksum = 0;
    for (std::uint64_t left = mark.size; left > 0; left -= chunk.size()) {
        chunk.resize(std::min<std::uint64_t>(left, buffer_size));
        if (!stream.read(chunk.data(), std::ssize(chunk))) return false;
        const std::uint64_t start = mark.size - left;
        for (const auto& [offset, count] : mark.reserved) {
            const auto within = [&](std::uint64_t place) {
                return static_cast<std::ptrdiff_t>(
                    std::clamp<std::uint64_t>(place, start, start + chunk.size()) - start);
            };
            if (offset + count > offset)
                std::fill(chunk.begin() + within(offset), chunk.begin() + within(offset + count),
                          '\0');
        }
        checksum = checksum_of(chunk, checksum);
    }
    return checksum == mark.checksum;
}

std::string_view remedy_for(int code) {
    switch (code) {
        case ENOSPC:
        case EDQUOT:
        case EFBIG:
            return tr("free some space or write elsewhere; any older file is unchanged");
        case ENOENT:
        case ENOTDIR:
            return tr("make its folder first");
        default:
            return tr("choose another name or folder");
    }
}

}  // namespace

std::optional<SafeFile::Remains> SafeFile::find_remains(const std::filesystem::path& file,
                                                        const Mark& mark, std::uint64_t last_size) {
    if (mark.size == 0) return std::nullopt;
    std::optional<Remains> found;
    for (const std::filesystem::path& version : versions_of(file)) {
        if (!starts_as_marked(version, mark)) continue;
        if (version == part_of(file)) return Remains{mark, version, true};
        // Any other may be the finished output of an earlier run of the same scene.
        const bool is_own = file_size(version) == last_size;
        if (!found || is_own) found = {mark, version, is_own};
    }
    if (found) return found;
    throw Error(
        fmt::format("cannot go on with {0}: what the run had written is neither there nor in {1}; "
                    "put that file back, or start a new run from the checkpoint with carom run",
                    file.string(), part_of(file).string()));
}

SafeFile::SafeFile(const std::filesystem::path& file, const std::optional<Remains>& remains)
    : file_(file), part_(part_of(file)) {
    std::error_code ignored;
    const auto status = std::filesystem::status(file, ignored);
    if (exists(status) && !is_regular_file(status)) {
        throw Error(
            tr("cannot write {}: it is a folder or a device; choose another name", file.string()));
    }
    // A rename would replace it, since that needs only the folder's permission.
    if (is_read_only(status)) {
        throw Error(tr("cannot write {}: it is read-only; choose another name, or remove it",
                       file.string()));
    }
    if (remains) mark_ = remains->mark;
    if (extension_of(file) == ".gz") packer_.emplace(mark_.gzip);
    if (is_taken(part_) && !(remains && remains->file == part_)) set_leftover_aside();
    if (remains) {
        take_up(*remains);
    } else {
        open_part(O_CREAT | O_EXCL);
    }
    if (exists(status)) std::filesystem::permissions(part_, status.permissions(), ignored);
}

SafeFile::~SafeFile() {
    if (!committed_ && !has_frames_) ::unlink(part_.c_str());
    ::close(descriptor_);
}

void SafeFile::take_up(const Remains& remains) {
    std::error_code error;
    if (remains.is_own) {
        rename(target_of(remains.file), part_, error);
    } else if (!copy_file(remains.file, part_, error) && error != std::errc::file_exists) {
        ::unlink(part_.c_str());
    }
    errno = error.value();
    if (error) fail();
    open_part(0);
    size_ = mark_.size;
    checksum_ = mark_.checksum;
    reserved_ = mark_.reserved;
    has_frames_ = has_open_frame_ = true;
    drop_open_frame();
}

void SafeFile::open_part(int flags) {
    descriptor_ = ::open(part_.c_str(), O_RDWR | O_CLOEXEC | flags, 0666);
    if (descriptor_ < 0 && errno == EEXIST) refuse_second_writer();
    if (descriptor_ < 0) fail();
    // Until it is locked, a run that starts at the same moment takes it for an empty leftover.
    struct stat status {};
    if (try_lock(descriptor_, LOCK_EX) && ::fstat(descriptor_, &status) == 0 && status.st_nlink > 0)
        return;
    ::close(descriptor_);
    refuse_second_writer();
}

void SafeFile::set_leftover_aside() {
    if (is_being_written(file_)) refuse_second_writer();
    std::error_code error;
    if (file_size(part_, error) == 0 && remove(part_, error)) return;
    const std::filesystem::path name = name_beside(file_);
    if (::rename(part_.c_str(), name.c_str()) != 0) fail();
    notes_.push_back(fmt::format("{} was left by a run that did not finish, and is now {}",
                                 part_.string(), name.string()));
}

void SafeFile::refuse_second_writer() const {
    throw Error(tr("cannot write {}: it is being written already; give each output its own name",
                   file_.string()));
}

void SafeFile::fail() const {
    const int code = errno;
    throw Error(tr("cannot write {}: {}; {}", file_.string(), lowercase(std::strerror(code)),
                   remedy_for(code)));
}

void SafeFile::write(std::string_view bytes) {
    has_open_frame_ = true;
    while (pending_.size() + bytes.size() >= buffer_size) {
        const std::size_t room = buffer_size - pending_.size();
        pending_ += bytes.substr(0, room);
        bytes.remove_prefix(room);
        flush(false);
    }
    pending_ += bytes;
}

void SafeFile::reserve(std::uint64_t count) {
    reserved_.push_back({size(), count});
    write(std::string(count, '\0'));
}

std::string SafeFile::read_back(std::uint64_t offset, std::uint64_t count) const {
    std::string bytes(count, '\0');
    if (::pread(descriptor_, bytes.data(), count, static_cast<off_t>(offset)) != std::ssize(bytes))
        fail();
    return bytes;
}

void SafeFile::set_trailer(std::string_view bytes) {
    trailer_ = bytes;
    if (has_frames_ && !has_open_frame_) write_at(mark_.size, trailer_);
}

void SafeFile::write_at(std::uint64_t offset, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written =
            ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (written < 0 && errno != EINTR) fail();
        if (written <= 0) continue;
        bytes.remove_prefix(static_cast<std::size_t>(written));
        offset += static_cast<std::uint64_t>(written);
    }
}

void SafeFile::flush(bool ends_frame) {
    if (packer_) pending_ = packer_->pack(pending_, ends_frame);
    const std::size_t count = pending_.size();
    // The next frame overwrites this. So the part is a whole file after every frame, and even
    // a full disk has room to end it there.
    if (ends_frame) pending_ += packer_ ? packer_->state().trailer() : trailer_;
    write_at(size_, pending_);
    size_ += count;
    checksum_ = checksum_of({pending_.data(), count}, checksum_);
    pending_.clear();
    if (!ends_frame) return;
    mark_ = {size_, checksum_, packer_ ? packer_->state() : GzipPacker::State{}, reserved_};
    has_open_frame_ = false;
}

void SafeFile::end_frame() {
    if (has_open_frame_) flush(true);
    has_frames_ = mark_.size > 0;
}

void SafeFile::drop_open_frame() {
    if (!has_open_frame_) return;
    if (::ftruncate(descriptor_, static_cast<off_t>(kept_size())) != 0) fail();
    write_at(mark_.size, trailer());
    has_open_frame_ = false;
}

void SafeFile::sync() {
    if (has_open_frame_ || (packer_ && size_ == 0)) flush(true);
    sync_frames();
}

void SafeFile::sync_frames() {
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
}

void SafeFile::commit_as(const std::filesystem::path& name) {
    sync();
    if (::rename(part_.c_str(), target_of(name).c_str()) != 0) fail();
    committed_ = true;
    sync_folder_of(part_);
}

bool is_being_written(const std::filesystem::path& file) {
    const int part = ::open(part_of(file).c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (part < 0) return false;
    const bool is_locked = !try_lock(part, LOCK_SH);
    ::close(part);
    return is_locked;
}

Notes save_file(const std::filesystem::path& file, std::string_view bytes) {
    SafeFile output(file);
    output.write(bytes);
    output.commit();
    return output.take_notes();
}

}  // namespace carom
