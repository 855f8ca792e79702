#include "io/formats/atom_styles.hpp"

#include <fmt/format.h>

#include <array>

#include "io/formats/cells.hpp"
#include "io/formats/format_reader.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

struct Style {
    std::string_view name;
    std::string_view columns;
};

/// The first five are tried, in this order, on a file that names none.
constexpr std::size_t common_styles = 5;
constexpr auto styles = std::to_array<Style>({
    {"atomic", "id type x y z"},
    {"charge", "id type q x y z"},
    {"molecular", "id mol type x y z"},
    {"sphere", "id type diameter density x y z"},
    {"full", "id mol type q x y z"},
    {"bond", "id mol type x y z"},
    {"angle", "id mol type x y z"},
    {"granular", "id type diameter density x y z"},
    {"bpm/sphere", "id mol type diameter density x y z"},
    {"dipole", "id type q x y z mux muy muz"},
    {"ellipsoid", "id type ellipsoidflag density x y z"},
    {"peri", "id type volume density x y z"},
    {"body", "id type bodyflag mass x y z"},
    {"hybrid", "id type x y z"},
});

Quantity quantity_named(std::string_view name) {
    using enum Quantity;
    constexpr auto names =
        std::to_array<std::pair<std::string_view, Quantity>>({{"id", id},
                                                              {"type", type},
                                                              {"x", x},
                                                              {"y", y},
                                                              {"z", z},
                                                              {"diameter", diameter},
                                                              {"mass", mass}});
    const auto found = std::ranges::find(names, name, [](auto entry) { return entry.first; });
    return found == names.end() ? extra : found->second;
}

std::vector<Field> fields_of(const Style& style, std::size_t width) {
    std::vector<std::string_view> names;
    split_words(style.columns, names);
    std::vector<Field> fields;
    fields.reserve(width);
    for (const std::string_view name : names)
        fields.push_back({quantity_named(name), std::string(name)});
    // A density beside a diameter becomes a mass once the row is read.
    if (holds(fields, Quantity::diameter))
        std::ranges::find(fields, "density", &Field::name)->quantity = Quantity::mass;
    while (style.name == "hybrid" && fields.size() < width)
        fields.push_back({Quantity::extra, fmt::format("column{}", fields.size() + 1)});
    for (int axis = 0; axis < 3 && fields.size() + 3 - axis == width; ++axis)
        fields.push_back({along(Quantity::image_x, axis), fmt::format("i{}", "xyz"[axis])});
    return fields;
}

bool could_hold(const Field& field, std::string_view word, const StyleClues& clues) {
    const double whole = static_cast<double>(parse_integer(word).value_or(-2'000'000'000));
    if (field.name == "type")
        return !parse_number(word) || (whole >= 1 && whole <= clues.types.value_or(1e9));
    if (field.name == "mol") return whole >= 0;
    if (field.name.starts_with('i')) return whole > -2e9;
    if (field.name == "diameter") return parse_number(word) >= 0;
    if (field.name == "density") return parse_number(word) > 0;
    return true;
}

bool fits(const Style& style, std::size_t width, const StyleClues& clues) {
    const std::vector<Field> fields = fields_of(style, width);
    if (fields.size() != width) return false;
    std::vector<std::string_view> words;
    return std::ranges::all_of(clues.rows, [&](const std::string& row) {
        split_cells(row, ' ', words);
        for (std::size_t i = 0; i < std::min(width, words.size()); ++i) {
            if (!could_hold(fields[i], words[i], clues)) return false;
        }
        return true;
    });
}

const Style& guess(std::size_t width, const StyleClues& clues, const LineReader& reader,
                   Notes& notes) {
    std::vector<const Style*> fitting;
    for (const Style& style : std::span(styles).first(common_styles)) {
        if (fits(style, width, clues)) fitting.push_back(&style);
    }
    if (fitting.empty()) {
        throw reader.error(fmt::format(
            "these rows of {} fit no common atom style; name theirs, as in \"Atoms # dipole\"",
            counted(width, "value")));
    }
    if (fitting.size() == 1) return *fitting.front();
    // Of charge and molecular, or of sphere and full, only the second has bonds.
    const bool may_be_spheres = fitting.front()->name == "sphere";
    if (clues.has_bonds) return *fitting.back();
    if (may_be_spheres && clues.velocity_width == 7) return *fitting.front();
    const bool is_full = may_be_spheres && (clues.has_masses || clues.velocity_width == 4);
    const Style& chosen = is_full ? *fitting.back() : *fitting.front();
    notes.push_back(reader.note(
        fmt::format("the atom style is taken to be {}; if it is {}, write \"Atoms # {}\"",
                    chosen.name, fitting[is_full ? 0 : 1]->name, fitting[is_full ? 0 : 1]->name)));
    return chosen;
}

}  // namespace

std::vector<Field> atom_fields(const StyleClues& clues, const LineReader& reader, Notes& notes) {
    if (clues.rows.empty()) return fields_of(styles.front(), 0);
    std::vector<std::string_view> words;
    split_cells(clues.rows.front(), ' ', words);
    check_width(words.size(), reader);
    std::string_view hint = clues.hint;
    if (hint.ends_with("/kk")) hint.remove_suffix(3);
    const auto named = std::ranges::find(styles, hint, &Style::name);
    if (named != styles.end()) return fields_of(*named, words.size());
    constexpr auto unread = std::to_array<std::string_view>(
        {"dielectric", "dpd", "edpd", "electron", "line", "mdpd", "meso", "rheo", "smd", "sph",
         "spin", "superquadric", "tdpd", "template", "tri", "wavepacket"});
    if (std::ranges::count(unread, hint) > 0) {
        throw reader.error(fmt::format(
            "carom does not read the atom style {}; let LAMMPS write a dump of it", hint));
    }
    return fields_of(guess(words.size(), clues, reader, notes), words.size());
}

}  // namespace carom
