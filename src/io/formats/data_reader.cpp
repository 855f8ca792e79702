#include "io/formats/data_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/formats/atom_styles.hpp"
#include "io/formats/marks.hpp"
#include "io/formats/row_reader.hpp"
#include "io/numbers.hpp"
#include "model/schema.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

constexpr std::size_t sampled_rows = 1000;

struct DataSection {
    TextPlace start;  // Just after its title.
    std::size_t rows = 0;
};

/// A data file's header, and where its sections are.
struct Outline {
    std::string title;
    std::string marks;
    std::optional<std::size_t> atoms;
    // LAMMPS's own defaults.
    Vec3 low{-0.5};
    Mat3 edges{1};
    std::map<std::string, DataSection, std::less<>> sections;
    StyleClues clues;
};

void read_header_line(std::string_view line, const LineReader& reader, Outline& outline) {
    std::vector<std::string_view> words;
    split_cells(line, ' ', words);
    std::vector<double> numbers;
    while (numbers.size() < words.size()) {
        const auto number = parse_amount(words[numbers.size()]);
        if (!number) break;
        numbers.push_back(*number);
    }
    const std::string key =
        lowercase(fmt::format("{}", fmt::join(std::span(words).subspan(numbers.size()), " ")));
    const auto is = [&](std::string_view name, std::size_t count) {
        if (!key.ends_with(name)) return false;
        if (key == name && numbers.size() == count) return true;
        throw reader.error(fmt::format("expected {} before \"{}\", not {}; correct this line",
                                       counted(count, "finite number"), name, in_quotes(line)));
    };
    if (is("atoms", 1)) {
        const auto count = parse_integer(words.front());
        if (!count || *count < 0)
            throw reader.error("the number of atoms must be a whole number; correct this line");
        outline.atoms = checked_count(*count, reader);
    }
    if (is("atom types", 1)) outline.clues.types = numbers[0];
    if (is("abc origin", 3)) outline.low = {numbers[0], numbers[1], numbers[2]};
    if (is("xy xz yz", 3)) {
        outline.edges[1].x = numbers[0];
        outline.edges[2].x = numbers[1];
        outline.edges[2].y = numbers[2];
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (is(fmt::format("{}vec", "abc"[axis]), 3))
            outline.edges[axis] = {numbers[0], numbers[1], numbers[2]};
        if (!is(fmt::format("{0}lo {0}hi", "xyz"[axis]), 2)) continue;
        outline.low[axis] = numbers[0];
        outline.edges[axis][axis] = numbers[1] - numbers[0];
    }
}

/// The line in lower case if it is a section's title: words without any number.
std::optional<std::string> title_in(std::string_view line) {
    if ((line.front() | ' ') < 'a' || (line.front() | ' ') > 'z') return std::nullopt;
    std::vector<std::string_view> words;
    split_words(line.substr(0, line.find('#')), words);
    if (std::ranges::any_of(words, [](auto word) { return parse_number(word).has_value(); }))
        return std::nullopt;
    return lowercase(fmt::format("{}", fmt::join(words, " ")));
}

/// The first word of a line's comment.
std::string comment_in(std::string_view line) {
    std::vector<std::string_view> words;
    if (line.find('#') != std::string_view::npos)
        split_words(line.substr(line.find('#') + 1), words);
    return words.empty() ? "" : std::string(words.front());
}

/// Our own titles end as in "boundary p f p".
std::optional<glm::bvec3> boundaries_in(std::string_view title) {
    std::vector<std::string_view> words;
    split_words(title, words);
    if (!title.starts_with(own_data_title) || words.size() < 4) return std::nullopt;
    const auto last = std::span(words).last(4);
    const auto is_side = [](std::string_view word) { return word == "p" || word == "f"; };
    if (last[0] != "boundary" || !std::ranges::all_of(last.last(3), is_side)) return std::nullopt;
    return glm::bvec3{last[1] == "p", last[2] == "p", last[3] == "p"};
}

/// LAMMPS's own titles end as in "timestep = 4000, units = lj".
std::optional<double> step_in(std::string_view title) {
    constexpr std::string_view label = "timestep = ";
    const std::size_t at = title.find(label);
    if (at == std::string_view::npos || !title.starts_with("LAMMPS data file")) return std::nullopt;
    title.remove_prefix(at + label.size());
    return parse_amount(trimmed(title.substr(0, title.find(','))));
}

/// They stand in the header's comments, in pieces that each have the prefix. The reader stays
/// where it is.
std::string marks_in_header(LineReader& reader) {
    const TextPlace start = reader.place();
    std::string marks;
    while (const auto line = reader.next()) {
        const std::string_view text = trimmed(*line);
        if (!text.empty() && title_in(text)) break;
        const std::string_view comment = text.starts_with('#') ? trimmed(text.substr(1)) : "";
        if (are_marks(comment)) marks += comment.substr(marks.empty() ? 0 : marks_prefix.size());
    }
    reader.seek(start);
    return marks;
}

Outline outline_of(LineReader& reader) {
    Outline outline;
    outline.title = reader.next().value_or("");  // Even if it is empty.
    outline.marks = marks_in_header(reader);
    std::string title;
    DataSection unread;
    DataSection* section = nullptr;
    std::vector<std::string_view> words;
    while (const auto line = reader.next_content()) {
        if (auto next_title = title_in(*line)) {
            title = std::move(*next_title);
            const bool is_read = title == "atoms" || title == "velocities" || title == "masses" ||
                                 title == "atom type labels";
            if (outline.sections.contains(title))
                throw reader.error(fmt::format("this is the second section {}; remove one", title));
            section = is_read ? &outline.sections[title] : &unread;
            section->start = reader.place();
            if (title == "atoms") outline.clues.hint = lowercase(comment_in(*line));
            outline.clues.has_bonds = outline.clues.has_bonds || title == "bonds";
        } else if (!section) {
            read_header_line(*line, reader, outline);
        } else if (++section->rows <= sampled_rows && title == "atoms") {
            outline.clues.rows.emplace_back(line->substr(0, 10'000));
        } else if (section->rows == 1 && title == "velocities") {
            split_cells(*line, ' ', words);
            outline.clues.velocity_width = words.size();
        }
    }
    outline.clues.has_masses = outline.sections.contains("masses");
    return outline;
}

/// Calls `use` with the cells of each row of a section, if the file has it.
template <class Use>
void for_each_row(LineReader& reader, const Outline& outline, std::string_view title, Use use) {
    const auto found = outline.sections.find(title);
    if (found == outline.sections.end()) return;
    reader.seek(found->second.start);
    std::vector<std::string_view> cells;
    for (std::size_t i = 0; i < found->second.rows; ++i) {
        const std::string_view row = scanned_row(reader);
        split_cells(row, ' ', cells);
        use(row, cells);
    }
}

/// Other sections may name a type by its label or by its number, and need not agree.
void read_type_labels(LineReader& reader, const Outline& outline, ParticleFrame& frame) {
    for_each_row(reader, outline, "atom type labels", [&](std::string_view row, const auto& cells) {
        const std::int64_t type = cells.size() >= 2 ? parse_integer(cells[0]).value_or(0) : 0;
        if (type < 1 || type > 1'000'000'000) {
            throw reader.error(fmt::format(
                "expected a type and its label, not {}; correct this line", in_quotes(row)));
        }
        frame.type_numbers.emplace(cells[1], static_cast<int>(type));
    });
}

void read_velocities(LineReader& reader, const Outline& outline, bool are_spheres,
                     ParticleFrame& frame) {
    const bool has_spin = are_spheres && outline.clues.velocity_width == 7;
    std::vector<bool> seen(frame.spheres.size());
    for_each_row(reader, outline, "velocities", [&](std::string_view row, const auto& cells) {
        std::array<double, 7> values{};
        for (std::size_t i = 0; i < (has_spin ? 7U : 4U); ++i) {
            const auto value = i < cells.size() ? parse_amount(cells[i]) : std::nullopt;
            if (!value) {
                throw reader.error(
                    fmt::format("expected an id and {} finite numbers, not {}; "
                                "correct this line",
                                has_spin ? 6 : 3, in_quotes(row)));
            }
            values[i] = *value;
        }
        const std::int64_t id = parse_integer(cells[0]).value_or(-1);
        const auto sphere = std::ranges::lower_bound(frame.spheres, id, {}, &Particle::id);
        const auto place = static_cast<std::size_t>(sphere - frame.spheres.begin());
        if (sphere == frame.spheres.end() || sphere->id != id || seen[place]) {
            throw reader.error(
                fmt::format("the id {} is not in Atoms, or has a velocity already; correct it",
                            in_quotes(cells[0])));
        }
        seen[place] = true;
        sphere->velocity = {values[1], values[2], values[3]};
        sphere->spin = {values[4], values[5], values[6]};
        frame.has_velocities = true;
    });
    if (frame.has_velocities)
        frame.column_names.insert(frame.column_names.end(), {"vx", "vy", "vz"});
    if (has_spin)
        frame.column_names.insert(frame.column_names.end(), {"omegax", "omegay", "omegaz"});
}

/// Masses by type, and species from comments such as "1 55.845 # Fe".
void read_masses(LineReader& reader, const Outline& outline, ParticleFrame& frame) {
    std::map<std::int64_t, std::pair<double, std::uint32_t>> types;
    for_each_row(reader, outline, "masses", [&](std::string_view row, const auto& cells) {
        const auto mass = cells.size() >= 2 ? parse_amount(cells[1]) : std::nullopt;
        if (!mass || *mass < least_magnitude) {
            throw reader.error(fmt::format(
                "expected a type and a mass above 0, not {}; correct this line", in_quotes(row)));
        }
        const auto named = frame.type_numbers.find(cells[0]);
        types[named == frame.type_numbers.end() ? parse_integer(cells[0]).value_or(0)
                                                : named->second] = {*mass,
                                                                    frame.species_names.size()};
        frame.species_names.push_back(comment_in(row));
    });
    if (types.empty()) return;
    for (Particle& sphere : frame.spheres) {
        const auto type = types.find(sphere.type);
        if (type == types.end()) {
            throw reader.error(
                fmt::format("Masses gives none for the type {}; add it", sphere.type));
        }
        sphere.mass = type->second.first;
        frame.species.push_back(type->second.second);
    }
    frame.has_masses = frame.species_are_labels = true;
    frame.column_names.emplace_back("mass");
}

/// The column that a sphere's mass came from is a density, but a point's is its mass.
void weigh(Particle& sphere, const LineReader& reader) {
    if (sphere.radius > 0) sphere.mass *= ball_volume(sphere.radius, 3);
    if (!Range{.least = least_magnitude}.holds(sphere.mass))
        throw reader.error("this sphere's mass is out of range; use other units");
}

int material_in(std::string_view row) {
    const std::size_t at = row.find(material_comment);
    if (at == std::string_view::npos) return 0;
    const auto number = parse_integer(trimmed(row.substr(at + material_comment.size())));
    return number > 0 && number < 1'000'000'000 ? static_cast<int>(*number) : 0;
}

/// Our discs were moved to z = 0 for LAMMPS.
void restore_plane(ParticleFrame& frame, const Box& stated, double depth) {
    frame.origin.value().z = stated.origin.z;
    for (Particle& sphere : frame.spheres) sphere.position.z += stated.origin.z + depth / 2;
}

class DataReader : public FormatReader {
public:
    [[nodiscard]] std::string_view name() const override { return "lammps-data"; }

    std::optional<std::size_t> scan(LineReader& reader, std::size_t frame,
                                    Notes& /*notes*/) override {
        if (frame > 0) return std::nullopt;
        outline_ = outline_of(reader);
        reader.require_whole();
        if (!outline_.atoms) {
            throw reader.error(
                "the header has no line such as \"100 atoms\"; add it, below a first line that is "
                "a title");
        }
        outline_.sections.try_emplace("atoms", DataSection{reader.place()});
        for (const auto& [title, section] : outline_.sections) {
            const bool lists_atoms = title == "atoms" || title == "velocities";
            if (!lists_atoms || section.rows == *outline_.atoms) continue;
            reader.seek(section.start);
            throw reader.error(
                fmt::format("the file {} in its {}; copy it again, or correct the count",
                            shortfall(*outline_.atoms, section.rows),
                            title == "atoms" ? "Atoms" : "Velocities"));
        }
        return outline_.atoms;
    }

    ParticleFrame read(LineReader& reader, std::size_t /*frame*/, std::size_t count,
                       Notes& notes) override {
        ParticleFrame frame{
            .lattice = outline_.edges, .origin = outline_.low, .periodic = glm::bvec3{false}};
        read_type_labels(reader, outline_, frame);
        reader.seek(outline_.sections.at("atoms").start);
        const RowLayout layout{.fields = atom_fields(outline_.clues, reader, notes),
                               .authority = "as the atom style says",
                               .has_points = true};
        const bool are_spheres = holds(layout.fields, Quantity::diameter);
        for (const Field& field : layout.fields) frame.column_names.push_back(field.name);
        RowReader rows(layout, reader, frame, count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view row = scanned_row(reader);
            rows.add(row);
            if (are_spheres) weigh(frame.spheres.back(), reader);
            if (!outline_.marks.empty()) frame.spheres.back().material = material_in(row);
        }
        rows.finish(notes);
        sort_by_id(frame);
        read_velocities(reader, outline_, are_spheres, frame);
        if (!frame.has_masses) read_masses(reader, outline_, frame);
        frame.step = step_in(outline_.title);
        if (outline_.marks.empty()) {
            frame.lacks_boundaries = true;
            frame.was_periodic = boundaries_in(outline_.title).value_or(glm::bvec3{false});
            return frame;
        }
        read_marks(outline_.marks, frame);
        const Scene& stated = frame.marks->stated.scene;
        frame.periodic = stated.box.periodic;
        // Its title has a time if the frame had one.
        if (outline_.title.find(" at time ") != std::string::npos || stated.time != 0)
            frame.time = stated.time;
        if (frame.dimensions == 2) restore_plane(frame, stated.box, outline_.edges[2].z);
        return frame;
    }

private:
    Outline outline_;
};

}  // namespace

std::unique_ptr<FormatReader> make_data_reader() {
    return std::make_unique<DataReader>();
}

}  // namespace carom
