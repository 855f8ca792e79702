#include "io/formats/xyz_reader.hpp"

#include <fmt/format.h>

#include "io/formats/row_reader.hpp"
#include "io/formats/xyz_header.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

std::optional<std::size_t> read_count(LineReader& reader) {
    const auto line = reader.next_content();
    if (!line) return std::nullopt;
    const auto count = parse_integer(trimmed(line->substr(0, line->find('#'))));
    if (!count || *count < 0) {
        throw reader.error(
            fmt::format("expected the number of spheres in an XYZ frame, not {}; check the count "
                        "of the frame before",
                        in_quotes(*line)));
    }
    return checked_count(*count, reader);
}

/// A frame without `Properties` shows its columns only by its first row.
RowLayout plain_layout(std::string_view row, const LineReader& reader, ParticleFrame& frame,
                       Notes& notes) {
    using enum Quantity;
    std::vector<std::string_view> words;
    split_cells(row, ' ', words);
    const bool starts_with_number = !words.empty() && parse_number(words.front());
    if (starts_with_number && words.size() > 3 && !parse_integer(words.front())) {
        throw reader.error(
            fmt::format("expected a species before x, y and z, not {}; name the columns on the "
                        "line above, as in Properties=pos:R:3:radius:R:1",
                        in_quotes(words.front())));
    }
    RowLayout layout{{{x}, {y}, {z}}, {}, "x, y and z"};
    frame.column_names = {"pos"};
    if (starts_with_number && words.size() == 3) return layout;

    layout = {{{species}, {x}, {y}, {z}}, {}, "species, x, y and z", true};
    frame.column_names = {"species", "pos"};
    for (std::size_t column = 4; column < std::min(words.size(), most_columns); ++column) {
        layout.fields.push_back({extra, fmt::format("column{}", column + 1)});
        frame.column_names.push_back(layout.fields.back().name);
    }
    if (words.size() > 4) {
        notes.push_back(
            reader.note("the columns after x, y and z have no names, so they only serve for "
                        "colouring; name them with Properties= on the second line"));
    }
    return layout;
}

class XyzReader : public FormatReader {
public:
    explicit XyzReader(bool is_extended) : is_extended_(is_extended) {}

    [[nodiscard]] std::string_view name() const override { return is_extended_ ? "extxyz" : "xyz"; }

    std::optional<std::size_t> scan(LineReader& reader, std::size_t frame, Notes& notes) override {
        const auto count = read_count(reader);
        if (!count) return std::nullopt;
        const auto second_line = reader.next();
        const bool has_header = second_line.has_value();
        header_ = second_line.value_or("");
        std::size_t held = 0;
        for (; held < *count; ++held) {
            const auto row = reader.next_content();
            if (!row || (!reader.line_was_ended() && stops_within(*row, width(reader), reader)))
                break;
            if (row->size() < 12 && parse_integer(*row)) {
                throw reader.error(
                    fmt::format("the frame above {}; correct its count", shortfall(*count, held)));
            }
            if (held == 0 && *count > 1) first_row_ = *row;
        }
        first_row_.clear();
        if (held == *count && (has_header || frame == 0)) {
            refuse_surplus_row(reader, held);
            return count;
        }
        drop_cut_frame(reader, frame, shortfall(*count, held), notes);
        return std::nullopt;
    }

    ParticleFrame read(LineReader& reader, std::size_t /*frame*/, std::size_t count,
                       Notes& notes) override {
        ParticleFrame frame;
        reader.next_content();
        RowLayout layout = parse_xyz_header(reader.next().value_or(""), reader, frame);
        if (layout.fields.empty()) {
            if (count == 0) return frame;
            const TextPlace first_row = reader.place();
            layout = plain_layout(scanned_row(reader), reader, frame, notes);
            reader.seek(first_row);
        }
        RowReader rows(layout, reader, frame, count);
        for (std::size_t i = 0; i < count; ++i) rows.add(scanned_row(reader));
        rows.finish(notes);
        return frame;
    }

private:
    /// Of the frame that is being scanned.
    [[nodiscard]] std::size_t width(const LineReader& reader) const {
        ParticleFrame unused;
        const std::size_t declared = parse_xyz_header(header_, reader, unused).fields.size();
        std::vector<std::string_view> words;
        split_cells(first_row_, ' ', words);
        return declared > 0 ? declared : std::clamp<std::size_t>(words.size(), 3, 4);
    }

    bool is_extended_;
    std::string header_;
    std::string first_row_;
};

}  // namespace

std::unique_ptr<FormatReader> make_xyz_reader(bool is_extended) {
    return std::make_unique<XyzReader>(is_extended);
}

}  // namespace carom
