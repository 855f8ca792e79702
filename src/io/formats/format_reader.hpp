#pragma once

#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/particle_frame.hpp"

namespace carom {

/// Finds and reads the frames of one format. Both calls get `reader` at the start of `frame`.
class FormatReader {
public:
    virtual ~FormatReader() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    /// Passes over a frame and returns its number of spheres, or nothing at the file's end. No
    /// count is trusted until its lines have been seen.
    virtual std::optional<std::size_t> scan(LineReader& reader, std::size_t frame,
                                            Notes& notes) = 0;
    virtual ParticleFrame read(LineReader& reader, std::size_t frame, std::size_t count,
                               Notes& notes) = 0;
};

/// Throws if a frame is over the limit.
std::size_t checked_count(std::int64_t count, const LineReader& reader);

/// Throws if a row has too many columns.
void check_width(std::size_t columns, const LineReader& reader);

/// Throws if a column's name has a control character. It would pass for the name of an unknown
/// column, and its quantity be lost.
void check_column_name(std::string_view text, const LineReader& reader);

/// A column's name as it is kept: printable, and of a sane length.
[[nodiscard]] std::string column_name(std::string_view text);

/// Whether the file stops within the row last read, which should have `width` words.
[[nodiscard]] bool stops_within(std::string_view row, std::size_t width, const LineReader& reader);

/// Throws if another row follows a frame's last. The reader stays where it is.
void refuse_surplus_row(LineReader& reader, std::size_t count);

/// "declares 384 spheres but holds 382".
[[nodiscard]] std::string shortfall(std::size_t declared, std::size_t held);

/// Notes that a last frame was cut short, or throws if it is the only one.
void drop_cut_frame(const LineReader& reader, std::size_t frame, std::string_view what,
                    Notes& notes);

[[nodiscard]] Error changed_file(const LineReader& reader);

/// The next row of a frame that has been scanned.
[[nodiscard]] std::string_view scanned_row(LineReader& reader);

}  // namespace carom
