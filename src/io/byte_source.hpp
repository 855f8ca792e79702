#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <memory>
#include <span>
#include <vector>

namespace carom {

/// The bytes of a file, unpacked if it is gzipped, from any offset that has been reached before.
class ByteSource {
public:
    /// Why reading stopped.
    enum class End { whole, cut_short, damaged };

    explicit ByteSource(const std::filesystem::path& file);
    ByteSource(const ByteSource&) = delete;
    ByteSource& operator=(const ByteSource&) = delete;
    ~ByteSource();

    /// Fills less than all of `bytes` only at the end.
    std::size_t read(std::span<char> bytes);
    void seek(std::uint64_t offset);

    [[nodiscard]] End end() const { return end_; }
    /// How much of the file on disk has been passed.
    [[nodiscard]] double share() const;

private:
    struct Inflater;

    std::size_t read_disk(std::span<char> bytes);
    void seek_disk(std::uint64_t offset);
    std::size_t unpack(std::span<char> bytes);
    void keep_bookmark();

    std::ifstream disk_;
    std::uint64_t disk_size_ = 0;
    std::uint64_t disk_offset_ = 0;
    End end_ = End::whole;

    std::unique_ptr<Inflater> inflater_;  // Null for a plain file.
    std::vector<char> packed_;
    /// A gzip stream can be entered only where a copy of the inflater was kept.
    std::vector<std::unique_ptr<Inflater>> bookmarks_;
    std::uint64_t bookmark_spacing_ = 1U << 20U;
};

}  // namespace carom
