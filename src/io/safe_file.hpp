#pragma once

#include <array>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "io/file_names.hpp"
#include "io/gzip_packer.hpp"

namespace carom {

/// Writes to NAME.part, which becomes NAME only on `commit`. Whatever goes wrong before that, an
/// older file stays as it was, and so do the frames that were ended. A name that ends in .gz is
/// gzipped. Failures throw `Error`.
class SafeFile {
public:
    /// The end of a frame.
    struct Mark {
        std::uint64_t size = 0;
        std::uint32_t checksum = 0;  ///< Of the file's bytes so far.
        GzipPacker::State gzip;
        /// The start and the size of each stretch that was reserved. The checksum takes it for 0s.
        std::vector<std::array<std::uint64_t, 2>> reserved;

        template <class Archive>
        void serialize(Archive& archive) {
            archive(size, checksum, gzip, reserved);
        }
    };

    /// A file that holds what was written up to a mark, and perhaps more.
    struct Remains {
        Mark mark;
        std::filesystem::path file;
        bool is_own = false;  ///< Nothing else needs it, so it may be taken and not copied.
    };

    /// Looks among the versions of `file`. `last_size` is the size with which the run that wrote it
    /// ended, if that is known. Nothing if the mark is at the start; throws if no version fits.
    [[nodiscard]] static std::optional<Remains> find_remains(const std::filesystem::path& file,
                                                             const Mark& mark,
                                                             std::uint64_t last_size);

    /// A part that a killed run left is first set aside, with a note. With `remains`, writing goes
    /// on from their mark.
    explicit SafeFile(const std::filesystem::path& file,
                      const std::optional<Remains>& remains = std::nullopt);
    SafeFile(const SafeFile&) = delete;
    SafeFile& operator=(const SafeFile&) = delete;
    ~SafeFile();

    [[nodiscard]] const std::filesystem::path& name() const { return file_; }
    /// For another program to write to, in place of `write`.
    [[nodiscard]] const std::filesystem::path& part() const { return part_; }
    [[nodiscard]] const Mark& mark() const { return mark_; }
    [[nodiscard]] Notes take_notes() { return std::exchange(notes_, {}); }

    void write(std::string_view bytes);

    // For formats with an index or an ending, which are never gzipped.
    /// Of all that was written.
    [[nodiscard]] std::uint64_t size() const { return size_ + pending_.size(); }
    /// Writes 0s, which can be filled in once their frame has ended.
    void reserve(std::uint64_t count);
    void fill_in(std::uint64_t offset, std::string_view bytes) { write_at(offset, bytes); }
    /// From frames that have ended.
    [[nodiscard]] std::string read_back(std::uint64_t offset, std::uint64_t count) const;
    /// These bytes follow the last whole frame, so that the file is complete after each.
    void set_trailer(std::string_view bytes);

    /// Hands all that was written to the system, so that neither a kill nor a later failure loses
    /// it, and others can watch the part grow.
    void end_frame();
    /// Puts everything on the disk. Call it on each of several files before committing any.
    void sync();
    /// The same for the whole frames alone, while writing goes on or after it has failed.
    void sync_frames();
    void commit() { commit_as(file_); }
    void commit_as(const std::filesystem::path& name);
    /// Drops what follows the last whole frame. Only committing may follow.
    void drop_open_frame();
    /// Of all that was written to a file that is not gzipped.
    [[nodiscard]] std::uint32_t checksum() const { return checksum_of(pending_, checksum_); }
    /// With the whole frames alone.
    [[nodiscard]] std::uint64_t kept_size() const { return mark_.size + trailer().size(); }

private:
    [[nodiscard]] std::string trailer() const { return packer_ ? mark_.gzip.trailer() : trailer_; }
    void open_part(int flags);
    void take_up(const Remains& remains);
    void set_leftover_aside();
    void flush(bool ends_frame);
    void write_at(std::uint64_t offset, std::string_view bytes);
    [[noreturn]] void refuse_second_writer() const;
    [[noreturn]] void fail() const;

    std::filesystem::path file_;
    std::filesystem::path part_;
    int descriptor_ = -1;
    std::string pending_;
    std::optional<GzipPacker> packer_;
    std::uint64_t size_ = 0;
    std::uint32_t checksum_ = 0;
    std::string trailer_;
    decltype(Mark::reserved) reserved_;
    Mark mark_;
    bool has_open_frame_ = false;
    bool has_frames_ = false;
    bool committed_ = false;
    Notes notes_;
};

[[nodiscard]] bool is_being_written(const std::filesystem::path& file);

/// Writes a whole file at once, and returns the notes.
Notes save_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace carom
