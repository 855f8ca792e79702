#include "io/formats/dump_reader.hpp"

#include <fmt/format.h>

#include "io/formats/marks.hpp"
#include "io/formats/row_reader.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

/// Thrown where the file ends within a frame's items.
struct EndOfItems {};

bool is_item(std::string_view line) {
    return line.size() >= 5 && line[4] == ':' && lowercase(line.substr(0, 4)) == "item";
}

/// The lines of a frame up to its rows.
class Items {
public:
    std::optional<std::size_t> count;
    ParticleFrame frame;
    std::string marks;

    explicit Items(LineReader& reader) : reader_(reader) {}

    /// Returns false if the file has ended before them.
    bool read() {
        auto line = reader_.next_content();
        if (!line) return false;
        while (true) {
            if (!is_item(*line) && reader_.line_was_ended()) {
                throw reader_.error(
                    fmt::format("expected a line that starts with ITEM:, not {}; check the count "
                                "of the frame before",
                                in_quotes(*line)));
            }
            if (!reader_.line_was_ended() && (count != 0 || !is_item(*line))) throw EndOfItems{};
            split_words(line->substr(5), words_);
            const std::string item = words_.empty() ? "" : lowercase(words_.front());
            if (item == "atoms") break;
            const bool is_known = read_item(item);
            do {
                line = reader_.next_content();
                if (!line) throw EndOfItems{};
            } while (!is_known && !is_item(*line));
        }
        if (!count) throw reader_.error("this frame has no ITEM: NUMBER OF ATOMS; add it above");
        check_width(words_.size() - 1, reader_);
        for (const std::string_view word : std::span(words_).subspan(1)) {
            if (word.starts_with('#')) break;
            check_column_name(word, reader_);
            if (are_marks(word)) marks = word;
            frame.column_names.push_back(column_name(are_marks(word) ? marks_prefix : word));
        }
        // Before 2009, a dump did not name its columns.
        if (frame.column_names.empty()) frame.column_names = {"id", "type", "xs", "ys", "zs"};
        return true;
    }

private:
    bool read_item(std::string_view item) {
        if (item == "timestep") {
            frame.step = numbers(1).front();
        } else if (item == "time") {
            frame.time = numbers(1).front();
        } else if (item == "box") {
            read_box();
        } else if (item == "number") {
            read_count();
        } else {
            return false;
        }
        return true;
    }

    std::vector<double> numbers(std::size_t wanted) {
        const auto line = reader_.next_content();
        if (!line || !reader_.line_was_ended()) throw EndOfItems{};
        split_cells(*line, ' ', words_);
        std::vector<double> values;
        for (const std::string_view word : words_) {
            if (const auto value = parse_amount(word)) values.push_back(*value);
        }
        if (values.size() != words_.size() || values.size() != wanted) {
            throw reader_.error(fmt::format("expected {}, not {}; correct this line",
                                            counted(wanted, "finite number"), in_quotes(*line)));
        }
        return values;
    }

    void read_count() {
        if (words_.size() > 2 && lowercase(words_[2]) != "atoms") {
            throw reader_.error(fmt::format(
                "this dump lists {}, not atoms; write one with dump custom", in_quotes(words_[2])));
        }
        numbers(1);
        const auto whole = parse_integer(words_.front());
        if (!whole || *whole < 0) {
            throw reader_.error(fmt::format("{} is no number of atoms; correct this line",
                                            in_quotes(words_.front())));
        }
        count = checked_count(*whole, reader_);
    }

    void read_box() {
        std::vector<std::string> words(words_.size());
        std::ranges::transform(words_, words.begin(), lowercase);
        const auto has = [&](const char* word) { return std::ranges::count(words, word) > 0; };
        const auto is_boundary = [](const std::string& word) {
            return word.size() == 2 && word.find_first_not_of("pfsm") == std::string::npos;
        };
        std::vector<std::string> sides;
        std::ranges::copy_if(words, std::back_inserter(sides), is_boundary);
        if (sides.size() == 3) {
            frame.periodic = {sides[0] == "pp", sides[1] == "pp", sides[2] == "pp"};
            for (const std::size_t end : {0U, 1U}) {
                const auto follows = [&](int axis) {
                    return sides[axis][end] == 's' || sides[axis][end] == 'm';
                };
                frame.shrink_wrapped[end] = {follows(0), follows(1), follows(2)};
            }
        }

        std::array<glm::dvec4, 3> rows{};
        for (glm::dvec4& row : rows)
            std::ranges::copy(numbers(has("abc") ? 4 : has("xy") ? 3 : 2), &row.x);
        if (has("abc")) {
            frame.lattice = Mat3{Vec3(rows[0]), Vec3(rows[1]), Vec3(rows[2])};
            frame.origin = {rows[0].w, rows[1].w, rows[2].w};
            return;
        }
        // The bounds are those of the upright box around the tilted one.
        const double xy = rows[0].z;
        const double xz = rows[1].z;
        const double yz = rows[2].z;
        const Vec3 low{rows[0].x - std::min({0.0, xy, xz, xy + xz}), rows[1].x - std::min(0.0, yz),
                       rows[2].x};
        const Vec3 high{rows[0].y - std::max({0.0, xy, xz, xy + xz}), rows[1].y - std::max(0.0, yz),
                        rows[2].y};
        frame.lattice = Mat3{high.x - low.x, 0, 0, xy, high.y - low.y, 0, xz, yz, high.z - low.z};
        frame.origin = low;
    }

    LineReader& reader_;
    std::vector<std::string_view> words_;
};

/// What follows x, y or z in the names of positions, the preferred first.
constexpr auto position_kinds = std::to_array<std::string_view>({"", "u", "s", "su"});

std::optional<Quantity> dump_quantity(std::string_view name) {
    using enum Quantity;
    constexpr auto names =
        std::to_array<std::pair<std::string_view, Quantity>>({{"id", id},
                                                              {"type", type},
                                                              {"element", species},
                                                              {"typelabel", species},
                                                              {"mass", mass},
                                                              {"radius", radius},
                                                              {"diameter", diameter},
                                                              {"vx", vx},
                                                              {"vy", vy},
                                                              {"vz", vz},
                                                              {"omegax", spin_x},
                                                              {"omegay", spin_y},
                                                              {"omegaz", spin_z},
                                                              {"ix", image_x},
                                                              {"iy", image_y},
                                                              {"iz", image_z},
                                                              {"material_number", material},
                                                              {marks_prefix, ignored}});
    for (const auto& [known, quantity] : names) {
        if (name == known) return quantity;
    }
    const bool is_position = !name.empty() && name[0] >= 'x' && name[0] <= 'z' &&
                             std::ranges::count(position_kinds, name.substr(1)) > 0;
    return is_position ? std::optional{ignored} : std::nullopt;
}

/// Marks the columns that give positions, and returns along which axes they are scaled.
glm::bvec3 choose_positions(std::vector<Field>& fields, const LineReader& reader) {
    const auto find = [&](int axis, std::string_view kind) -> Field* {
        const std::string name = fmt::format("{}{}", "xyz"[axis], kind);
        const auto found = std::ranges::find_if(
            fields, [&](const Field& field) { return lowercase(field.name) == name; });
        return found == fields.end() ? nullptr : &*found;
    };
    std::vector<std::string_view> kinds(position_kinds.begin(), position_kinds.end());
    std::ranges::stable_partition(
        kinds, [&](auto kind) { return find(0, kind) && find(1, kind) && find(2, kind); });

    glm::bvec3 scaled{false};
    for (int axis = 0; axis < 3; ++axis) {
        const auto kind = std::ranges::find_if(kinds, [&](auto one) { return find(axis, one); });
        if (kind == kinds.end()) {
            if (axis == 2) break;
            throw reader.error(
                fmt::format("the dump has no column {0}, {0}u, {0}s or {0}su; add "
                            "x y z to its dump command",
                            "xyz"[axis]));
        }
        find(axis, *kind)->quantity = along(Quantity::x, axis);
        scaled[axis] = kind->starts_with('s');
        for (Field& field : fields) {
            if (kind->ends_with('u') && field.quantity == along(Quantity::image_x, axis))
                field.quantity = Quantity::ignored;
        }
    }
    return scaled;
}

void unscale(ParticleFrame& frame, glm::bvec3 scaled) {
    const Mat3 edges = frame.lattice.value_or(Mat3{1});
    const Vec3 origin = frame.origin.value_or(Vec3{0});
    for (Particle& sphere : frame.spheres) {
        const Vec3 place = origin + edges * sphere.position;
        for (int axis = 0; axis < 3; ++axis) {
            if (scaled[axis]) sphere.position[axis] = place[axis];
        }
    }
}

class DumpReader : public FormatReader {
public:
    [[nodiscard]] std::string_view name() const override { return "lammps-dump"; }

    std::optional<std::size_t> scan(LineReader& reader, std::size_t frame, Notes& notes) override {
        Items items(reader);
        try {
            if (!items.read()) return std::nullopt;
        } catch (const EndOfItems&) {
            drop_cut_frame(reader, frame,
                           items.count ? shortfall(*items.count, 0) : "ends before its count",
                           notes);
            return std::nullopt;
        }
        const std::size_t count = items.count.value_or(0);
        for (std::size_t held = 0; held < count; ++held) {
            const auto row = reader.next_content();
            if (!row || stops_within(*row, items.frame.column_names.size(), reader)) {
                drop_cut_frame(reader, frame, shortfall(count, held), notes);
                return std::nullopt;
            }
            if (is_item(*row)) {
                throw reader.error(fmt::format(
                    "the frame above {}; remove it, or correct its count", shortfall(count, held)));
            }
        }
        refuse_surplus_row(reader, count);
        return count;
    }

    ParticleFrame read(LineReader& reader, std::size_t /*frame*/, std::size_t count,
                       Notes& notes) override {
        Items items(reader);
        try {
            items.read();
        } catch (const EndOfItems&) {
            throw changed_file(reader);
        }
        ParticleFrame frame = std::move(items.frame);
        RowLayout layout{.authority = "as ITEM: ATOMS says", .has_points = true};
        for (const std::string& name : frame.column_names)
            layout.fields.push_back(
                {dump_quantity(lowercase(name)).value_or(Quantity::extra), name});
        if (const auto species = find_column(layout.fields, Quantity::species))
            frame.species_are_labels = lowercase(layout.fields[*species].name) == "typelabel";
        if (!items.marks.empty()) read_marks(items.marks, frame);
        const glm::bvec3 scaled = choose_positions(layout.fields, reader);
        if (any(scaled)) check_scaling(frame, scaled, holds(layout.fields, Quantity::z), reader);

        RowReader rows(layout, reader, frame, count);
        for (std::size_t i = 0; i < count; ++i) rows.add(scanned_row(reader));
        rows.finish(notes);
        if (any(scaled)) unscale(frame, scaled);
        sort_by_id(frame);
        return frame;
    }

private:
    static void check_scaling(const ParticleFrame& frame, glm::bvec3 scaled, bool has_z,
                              const LineReader& reader) {
        if (!frame.lattice)
            throw reader.error("scaled positions need ITEM: BOX BOUNDS; add it above");
        if (is_tilted(*frame.lattice) && !(scaled.x && scaled.y && (scaled.z || !has_z))) {
            throw reader.error(
                "in a tilted box, all positions or none must be scaled; dump x y z instead");
        }
    }
};

}  // namespace

std::unique_ptr<FormatReader> make_dump_reader() {
    return std::make_unique<DumpReader>();
}

bool is_known_dump_column(std::string_view name) {
    return dump_quantity(lowercase(name)).has_value();
}

}  // namespace carom
