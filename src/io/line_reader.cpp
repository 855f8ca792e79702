#include "io/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/utf8.hpp"

namespace carom {
namespace {

constexpr std::size_t first_chunk = 1U << 12U;
constexpr std::size_t chunk_size = 1U << 18U;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

}  // namespace

LineReader::LineReader(std::filesystem::path file) : file_(std::move(file)), source_(file_) {
    refill();
    const std::string_view start(buffer_.data(), filled_);
    if (start.starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
    if (start.starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
}

Error LineReader::error(std::string_view message) const {
    const bool has_stray_bytes = encoding_ == Encoding::utf8 && line_start_ < read_ &&
                                 !is_utf8({buffer_.data() + line_start_, read_ - line_start_});
    return Error{
        fmt::format("{}:{}: {}{}", file_.string(), std::max<std::size_t>(line_number_, 1), message,
                    has_stray_bytes ? ". This line is not UTF-8: save the file as UTF-8" : "")};
}

std::string LineReader::note(std::string_view message) const {
    return fmt::format("{}: {}", file_.filename().string(), message);
}

void LineReader::require_whole() const {
    if (was_cut_short_) throw error("the file is cut short after this line; copy it again");
}

void LineReader::seek(TextPlace place) {
    if (place.offset >= buffer_offset_ && place.offset <= buffer_offset_ + filled_) {
        const std::size_t before = std::exchange(read_, place.offset - buffer_offset_);
        if (read_ < before) next_feed_ = 0;
    } else {
        source_.seek(place.offset);
        buffer_offset_ = place.offset;
        filled_ = read_ = next_feed_ = 0;
    }
    line_start_ = read_;
    line_number_ = place.lines_before;
    line_was_ended_ = true;
    was_cut_short_ = false;
}

bool LineReader::refill() {
    if (progress_) progress_(share());
    // A small file stays whole in the buffer, so that going back in it costs nothing.
    if (read_ >= chunk_size / 2) {
        std::memmove(buffer_.data(), buffer_.data() + read_, filled_ - read_);
        buffer_offset_ += read_;
        filled_ -= read_;
        read_ = next_feed_ = line_start_ = 0;
    }
    const std::size_t room = std::clamp<std::size_t>(2 * buffer_.size(), first_chunk, chunk_size);
    if (buffer_.size() < filled_ + room / 2) buffer_.resize(filled_ + room);
    const std::size_t count = source_.read(std::span(buffer_).subspan(filled_));
    if (source_.end() == ByteSource::End::damaged) {
        throw error("the file is damaged after this line; copy it again");
    }
    filled_ += count;
    return count > 0;
}

std::uint32_t LineReader::unit_at(std::size_t offset) const {
    const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(buffer_[i]); };
    if (encoding_ == Encoding::utf8) return byte(offset);
    const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
    return static_cast<std::uint32_t>(byte(offset + high) << 8U | byte(offset + 1 - high));
}

/// The place of the first line feed or carriage return, or else of the last whole unit's end.
std::size_t LineReader::find_ending() {
    if (encoding_ != Encoding::utf8) {
        std::size_t end = read_;
        while (end + 2 <= filled_ && unit_at(end) != '\n' && unit_at(end) != '\r') end += 2;
        return end;
    }
    const std::string_view text(buffer_.data(), filled_);
    next_feed_ = std::min(text.find('\n', std::max(read_, next_feed_)), filled_);
    return std::min(text.substr(0, next_feed_).find('\r', read_), next_feed_);
}

std::string_view LineReader::decoded(std::size_t begin, std::size_t end) {
    if (encoding_ == Encoding::utf8) return {buffer_.data() + begin, end - begin};
    std::u16string units;
    for (std::size_t i = begin; i < end; i += 2) units += static_cast<char16_t>(unit_at(i));
    std::optional<std::string> text = from_utf16(units);
    if (!text) throw error("this line is broken UTF-16; save the file as UTF-8");
    return decoded_ = std::move(*text);
}

std::optional<std::string_view> LineReader::next() {
    const std::size_t unit = unit_size();
    std::size_t end = 0;
    // The unit after the ending is needed too, to tell CR from CR LF.
    for (bool more = true; (end = find_ending()) + 2 * unit > filled_ && more;) {
        if (end - read_ > longest_line * unit) break;
        more = refill();
    }
    if (end - read_ > longest_line * unit) {
        ++line_number_;
        throw error("this line is over a million characters long; is this a text file?");
    }
    const bool is_ended = end + unit <= filled_;
    if (!is_ended) {
        was_cut_short_ = source_.end() == ByteSource::End::cut_short;
        if (end == read_ || was_cut_short_) return std::nullopt;
    }
    ++line_number_;
    line_start_ = read_;
    std::string_view line = decoded(read_, end);
    line_was_ended_ = is_ended;
    read_ = is_ended ? end + unit : end;
    if (read_ + unit <= filled_ && unit_at(end) == '\r' && unit_at(read_) == '\n') read_ += unit;
    // Files that were joined have a mark at each joint.
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    return line;
}

/// Text from a web page has no-break spaces.
std::string_view LineReader::with_plain_spaces(std::string_view line) {
    std::string plain;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool is_space = line.substr(i).starts_with("\u00A0");
        plain += is_space ? ' ' : line[i];
        i += is_space ? 1 : 0;
    }
    return decoded_ = std::move(plain);
}

std::optional<std::string_view> LineReader::next_content() {
    while (auto line = next()) {
        if (line->find('\xC2') != std::string_view::npos) line = with_plain_spaces(*line);
        const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
        while (!line->empty() && is_blank(line->front())) line->remove_prefix(1);
        while (!line->empty() && is_blank(line->back())) line->remove_suffix(1);
        if (!line->empty() && line->front() != '#') return line;
    }
    return std::nullopt;
}

}  // namespace carom
