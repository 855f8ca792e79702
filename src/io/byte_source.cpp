#include "io/byte_source.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "carom/error.hpp"

namespace carom {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t packed_chunk = 1U << 16U;
constexpr std::size_t most_bookmarks = 512;  // Of 40 kB each.
constexpr int inflate_window_bits = 15 + 16;

void refuse_other_packing(const std::filesystem::path& file, std::string_view start) {
    constexpr auto packings = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"PK\x03\x04", "a workbook or a zip archive; save it as CSV, or unpack it"},
        {"\xD0\xCF\x11\xE0", "a workbook; save it as CSV"},
        {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it, or use gzip"},
        {"\xFD\x37zXZ", "packed with xz; unpack it, or use gzip"},
        {"BZh91AY", "packed with bzip2; unpack it, or use gzip"},
    });
    for (const auto& [magic, verdict] : packings) {
        if (start.starts_with(magic))
            throw Error(fmt::format("{}: this is {}", file.string(), verdict));
    }
}

}  // namespace

struct ByteSource::Inflater {
    z_stream stream{};
    std::uint64_t disk_offset = 0;  // Of a bookmark's next packed byte.
    std::uint64_t offset = 0;
    bool between_members = false;

    Inflater() {
        if (inflateInit2(&stream, inflate_window_bits) != Z_OK) throw std::bad_alloc();
    }
    /// The copy has no input.
    explicit Inflater(Inflater* other)
        : offset(other->offset), between_members(other->between_members) {
        if (inflateCopy(&stream, &other->stream) != Z_OK) throw std::bad_alloc();
        stream.avail_in = 0;
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream); }
};

ByteSource::ByteSource(const std::filesystem::path& file) {
    std::error_code ignored;
    const auto status = std::filesystem::status(file, ignored);
    if (exists(status) && !is_regular_file(status)) {
        throw Error(fmt::format("{}: this is a {}; name an ordinary file", file.string(),
                                is_directory(status) ? "folder" : "pipe or a device"));
    }
    disk_.open(file, std::ios::binary);
    if (!disk_) {
        throw Error(fmt::format("{}: cannot open it ({}); check its name and permissions",
                                file.string(), std::strerror(errno)));
    }
    disk_size_ = std::filesystem::file_size(file, ignored);
    std::array<char, 8> first{};
    const std::string_view start(first.data(), read_disk(first));
    seek_disk(0);
    refuse_other_packing(file, start);
    if (!start.starts_with("\x1F\x8B"sv)) return;
    inflater_ = std::make_unique<Inflater>();
    packed_.resize(packed_chunk);
    keep_bookmark();
}

ByteSource::~ByteSource() = default;

double ByteSource::share() const {
    return disk_offset_ >= disk_size_
               ? 1
               : static_cast<double>(disk_offset_) / static_cast<double>(disk_size_);
}

std::size_t ByteSource::read_disk(std::span<char> bytes) {
    disk_.read(bytes.data(), std::ssize(bytes));
    if (disk_.bad()) end_ = End::damaged;
    disk_offset_ += static_cast<std::uint64_t>(disk_.gcount());
    return static_cast<std::size_t>(disk_.gcount());
}

void ByteSource::seek_disk(std::uint64_t offset) {
    disk_.clear();
    disk_.seekg(static_cast<std::streamoff>(offset));
    disk_offset_ = offset;
    end_ = End::whole;
}

void ByteSource::keep_bookmark() {
    if (!bookmarks_.empty() && inflater_->offset < bookmarks_.back()->offset + bookmark_spacing_)
        return;
    if (bookmarks_.size() == most_bookmarks) {
        for (std::size_t i = 1; i < most_bookmarks / 2; ++i)
            bookmarks_[i] = std::move(bookmarks_[2 * i]);
        bookmarks_.resize(most_bookmarks / 2);
        bookmark_spacing_ *= 2;
    }
    bookmarks_.push_back(std::make_unique<Inflater>(inflater_.get()));
    bookmarks_.back()->disk_offset = disk_offset_ - inflater_->stream.avail_in;
}

std::size_t ByteSource::unpack(std::span<char> bytes) {
    z_stream& stream = inflater_->stream;
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    while (stream.avail_out > 0 && end_ == End::whole) {
        if (stream.avail_in == 0) {
            stream.next_in = reinterpret_cast<Bytef*>(packed_.data());
            stream.avail_in = static_cast<uInt>(read_disk(packed_));
        }
        if (inflater_->between_members) {
            if (stream.avail_in == 0) break;
            inflateReset(&stream);
        }
        const int status = inflate(&stream, Z_NO_FLUSH);
        inflater_->between_members = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR) {
            end_ = End::cut_short;
        } else if (status != Z_OK && status != Z_STREAM_END) {
            end_ = End::damaged;
        }
    }
    const std::size_t count = bytes.size() - stream.avail_out;
    inflater_->offset += count;
    if (end_ == End::whole) keep_bookmark();
    return count;
}

std::size_t ByteSource::read(std::span<char> bytes) {
    return inflater_ ? unpack(bytes) : read_disk(bytes);
}

void ByteSource::seek(std::uint64_t offset) {
    if (!inflater_) {
        seek_disk(offset);
        return;
    }
    const auto offset_of = [](const auto& bookmark) { return bookmark->offset; };
    Inflater& nearest = **std::prev(std::ranges::upper_bound(bookmarks_, offset, {}, offset_of));
    if (inflater_->offset > offset || inflater_->offset < nearest.offset) {
        inflater_ = std::make_unique<Inflater>(&nearest);
        seek_disk(nearest.disk_offset);
    }
    std::vector<char> passed(packed_chunk);
    while (inflater_->offset < offset) {
        const std::size_t wanted =
            std::min<std::uint64_t>(packed_chunk, offset - inflater_->offset);
        if (unpack({passed.data(), wanted}) == 0) return;
    }
}

}  // namespace carom
