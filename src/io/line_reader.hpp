#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "carom/error.hpp"
#include "io/byte_source.hpp"

namespace carom {

/// Told the share of a file that has been passed. It may throw to cancel the reading.
using ReadProgress = std::function<void(double)>;

/// Where a line starts.
struct TextPlace {
    std::uint64_t offset = 0;
    std::size_t lines_before = 0;
};

/// Streams the lines of a text file as UTF-8, whether it is plain or gzipped, UTF-8 or UTF-16 with
/// a byte order mark, and whichever way its lines end.
class LineReader {
public:
    static constexpr std::size_t longest_line = 1U << 20U;

    explicit LineReader(std::filesystem::path file);

    /// The next line without its ending, good until the next call.
    std::optional<std::string_view> next();
    /// The next line that is neither empty nor a comment, trimmed.
    std::optional<std::string_view> next_content();
    /// False if the file stopped in the middle of the line last read.
    [[nodiscard]] bool line_was_ended() const { return line_was_ended_; }
    /// Whether the lines ran out because a gzip stream broke off.
    [[nodiscard]] bool was_cut_short() const { return was_cut_short_; }
    /// Throws if `was_cut_short`.
    void require_whole() const;

    [[nodiscard]] TextPlace place() const { return {buffer_offset_ + read_, line_number_}; }
    void seek(TextPlace place);
    [[nodiscard]] double share() const { return source_.share(); }
    void set_progress(ReadProgress progress) { progress_ = std::move(progress); }

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    /// An error that names the file and the line last read, and says so if that is no UTF-8.
    [[nodiscard]] Error error(std::string_view message) const;
    /// A remark led by the file's name.
    [[nodiscard]] std::string note(std::string_view message) const;

private:
    enum class Encoding { utf8, utf16_little, utf16_big };

    bool refill();
    [[nodiscard]] std::size_t unit_size() const { return encoding_ == Encoding::utf8 ? 1 : 2; }
    [[nodiscard]] std::uint32_t unit_at(std::size_t offset) const;
    [[nodiscard]] std::size_t find_ending();
    std::string_view decoded(std::size_t begin, std::size_t end);
    std::string_view with_plain_spaces(std::string_view line);

    std::filesystem::path file_;
    ByteSource source_;
    ReadProgress progress_;
    Encoding encoding_ = Encoding::utf8;
    std::vector<char> buffer_;
    std::uint64_t buffer_offset_ = 0;
    std::size_t filled_ = 0;
    std::size_t read_ = 0;
    std::size_t next_feed_ = 0;  // No line feed lies between `read_` and this.
    std::string decoded_;
    std::size_t line_number_ = 0;
    std::size_t line_start_ = 0;  // In the buffer, up to `read_`.
    bool line_was_ended_ = true;
    bool was_cut_short_ = false;
};

}  // namespace carom
