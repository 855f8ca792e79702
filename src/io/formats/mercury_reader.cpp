#include "io/formats/mercury_reader.hpp"

#include <fmt/format.h>

#include "io/formats/row_reader.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

/// The line above a frame's rows.
struct FrameLine {
    std::int64_t count = 0;
    double time = 0;
    int dimensions = 3;
    Region bounds;

    [[nodiscard]] std::size_t row_width() const { return dimensions == 3 ? 14 : 8; }
};

/// None unless all its words are numbers.
std::vector<double> amounts_in(std::string_view line) {
    std::vector<std::string_view> words;
    split_cells(line, ' ', words);
    std::vector<double> numbers;
    for (const std::string_view word : words) {
        const auto number = parse_amount(word);
        if (!number) return {};
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<FrameLine> parse_frame_line(std::string_view line) {
    const std::vector<double> numbers = amounts_in(line);
    if (numbers.size() != 6 && numbers.size() != 8) return std::nullopt;
    if (numbers[0] < 0 || numbers[0] > 1e15 || numbers[0] != std::floor(numbers[0]))
        return std::nullopt;
    FrameLine frame{static_cast<std::int64_t>(numbers[0]), numbers[1], numbers.size() == 8 ? 3 : 2};
    for (int axis = 0; axis < frame.dimensions; ++axis) {
        frame.bounds.low[axis] = numbers[2 + axis];
        frame.bounds.high[axis] = numbers[2 + frame.dimensions + axis];
    }
    if (any(lessThan(frame.bounds.high, frame.bounds.low))) return std::nullopt;
    return frame;
}

std::vector<Field> mercury_fields(int dimensions) {
    using enum Quantity;
    // In 2D, its spin is counted clockwise.
    if (dimensions == 2) {
        return {{x, "x"},
                {y, "y"},
                {vx, "vx"},
                {vy, "vy"},
                {radius, "radius"},
                {ignored, "angle"},
                {spin_z, "omegaz", -1},
                {type, "species"}};
    }
    return {{x, "x"},           {y, "y"},           {z, "z"},           {vx, "vx"},
            {vy, "vy"},         {vz, "vz"},         {radius, "radius"}, {ignored, "alpha"},
            {ignored, "beta"},  {ignored, "gamma"}, {spin_x, "omegax"}, {spin_y, "omegay"},
            {spin_z, "omegaz"}, {type, "species"}};
}

class MercuryReader : public FormatReader {
public:
    [[nodiscard]] std::string_view name() const override { return "mercurydpm"; }

    std::optional<std::size_t> scan(LineReader& reader, std::size_t frame, Notes& notes) override {
        const auto line = reader.next_content();
        if (!line) return std::nullopt;
        const auto start = parse_frame_line(*line);
        if (!start && !reader.line_was_ended()) {
            drop_cut_frame(reader, frame, "ends before its rows", notes);
            return std::nullopt;
        }
        if (!start) {
            throw reader.error(fmt::format(
                "expected the count, time and bounds of a MercuryDPM frame, not {}; check the "
                "count of the frame before",
                in_quotes(*line)));
        }
        const std::size_t count = checked_count(start->count, reader);
        for (std::size_t held = 0; held < count; ++held) {
            const auto row = reader.next_content();
            if (row && !stops_within(*row, start->row_width(), reader)) continue;
            drop_cut_frame(reader, frame, shortfall(count, held), notes);
            return std::nullopt;
        }
        return count;
    }

    ParticleFrame read(LineReader& reader, std::size_t /*frame*/, std::size_t count,
                       Notes& notes) override {
        const auto start = parse_frame_line(scanned_row(reader));
        if (!start) throw changed_file(reader);
        const Vec3 size = start->bounds.high - start->bounds.low;
        ParticleFrame frame{.lattice = Mat3{size.x, 0, 0, 0, size.y, 0, 0, 0, size.z},
                            .origin = start->bounds.low,
                            .periodic = glm::bvec3{false},
                            .time = start->time,
                            .lacks_boundaries = true};
        const RowLayout layout{.fields = mercury_fields(start->dimensions),
                               .authority = "as MercuryDPM writes them",
                               .ragged = true};
        for (const Field& field : layout.fields) frame.column_names.push_back(field.name);
        RowReader rows(layout, reader, frame, count);
        for (std::size_t i = 0; i < count; ++i) rows.add(scanned_row(reader));
        rows.finish(notes);
        return frame;
    }
};

}  // namespace

bool starts_mercury_file(std::span<const LeadingLine> lines) {
    std::optional<FrameLine> start;
    for (const LeadingLine& line : lines) {
        if (is_comment(line.text) || trimmed(line.text).empty()) continue;
        if (start && start->count > 0) return amounts_in(line.text).size() >= start->row_width();
        start = parse_frame_line(line.text);
        if (!start) return false;
    }
    return false;
}

std::unique_ptr<FormatReader> make_mercury_reader() {
    return std::make_unique<MercuryReader>();
}

}  // namespace carom
