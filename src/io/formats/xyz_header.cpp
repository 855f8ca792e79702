#include "io/formats/xyz_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/text.hpp"
#include "io/formats/format_reader.hpp"
#include "io/formats/marks.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

using Pairs = std::map<std::string, std::string, std::less<>>;

/// Removes a word, a quoted text or a bracketed list from the front of `rest`.
std::string_view take_token(std::string_view& rest, bool is_key) {
    constexpr std::string_view openers = "\"'{[";
    const std::size_t kind = rest.empty() ? std::string_view::npos : openers.find(rest.front());
    std::size_t end = rest.find_first_of(is_key ? " \t=" : " \t");
    if (kind != std::string_view::npos) {
        const char closer = "\"'}]"[kind];
        int depth = 1;
        for (std::size_t i = 1; i < rest.size() && depth > 0; ++i) {
            if (rest[i] == '\\') {
                ++i;
            } else if (rest[i] == closer) {
                if (--depth == 0) end = i + 1;
            } else if (rest[i] == rest.front()) {
                ++depth;
            }
        }
    }
    const std::string_view token = rest.substr(0, end);
    rest = trimmed(rest.substr(token.size()));
    return token;
}

/// With spaces for quotes, brackets and commas.
std::string plain(std::string_view token) {
    std::string text(token);
    std::ranges::replace_if(
        text, [](char c) { return std::string_view("\"'{}[],").find(c) != std::string_view::npos; },
        ' ');
    return std::string(trimmed(text));
}

Pairs parse_pairs(std::string_view line) {
    Pairs pairs;
    for (line = trimmed(line); !line.empty();) {
        const std::string_view key = take_token(line, true);
        if (!line.starts_with('=')) continue;
        line = trimmed(line.substr(1));
        const std::string_view value = take_token(line, false);
        const std::string name = lowercase(plain(key));
        // LAMMPS has columns such as c_stress[1], whose brackets are no list.
        pairs[name] = name == "properties" && !value.starts_with('"') ? value : plain(value);
        if (value.starts_with('"') && value.substr(1).starts_with(marks_prefix))
            pairs[name] = value.substr(1, value.size() - 2);
    }
    return pairs;
}

/// A free comment may say "lattice = fcc".
bool are_extended(const Pairs& pairs) {
    if (pairs.contains("properties")) return true;
    const auto lattice = pairs.find("lattice");
    if (lattice == pairs.end()) return false;
    const std::string& value = lattice->second;
    return parse_number(value.substr(0, value.find_first_of(" \t"))).has_value();
}

class XyzKeys {
public:
    XyzKeys(std::string_view line, const LineReader& reader)
        : pairs_(parse_pairs(line)), reader_(reader) {}

    [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const {
        const auto found = pairs_.find(lowercase(key));
        if (found == pairs_.end()) return std::nullopt;
        return found->second;
    }

    [[nodiscard]] bool is_extended() const { return are_extended(pairs_); }

    template <std::size_t Count, class Parse>
    [[nodiscard]] auto list(std::string_view key, std::string_view expected, Parse parse) const {
        using Item = typename std::invoke_result_t<Parse, std::string_view>::value_type;
        std::optional<std::array<Item, Count>> items;
        const auto value = text(key);
        if (!value) return items;
        std::vector<std::string_view> words;
        split_words(*value, words);
        items.emplace();
        for (std::size_t i = 0; i < Count; ++i) {
            const auto item = words.size() == Count ? parse(words[i]) : std::nullopt;
            if (!item) {
                throw reader_.error(
                    fmt::format("{} must be {}, not {}", key, expected, in_quotes(*value)));
            }
            (*items)[i] = *item;
        }
        return items;
    }

private:
    Pairs pairs_;
    const LineReader& reader_;
};

std::optional<bool> parse_flag(std::string_view text) {
    const std::string word = lowercase(text);
    if (word == "t" || word == "true" || word == "1") return true;
    if (word == "f" || word == "false" || word == "0") return false;
    return std::nullopt;
}

struct Property {
    std::string_view name;
    Quantity quantity;
    std::int64_t width;
};

constexpr auto known_properties = std::to_array<Property>({
    {"species", Quantity::species, 1},
    {"pos", Quantity::x, 3},
    {"positions", Quantity::x, 3},
    {"velo", Quantity::vx, 3},
    {"vel", Quantity::vx, 3},
    {"velocity", Quantity::vx, 3},
    {"velocities", Quantity::vx, 3},
    {"momenta", Quantity::momentum_x, 3},
    {"omega", Quantity::spin_x, 3},
    {"vrot", Quantity::spin_x, 3},
    {"radius", Quantity::radius, 1},
    {"radii", Quantity::radius, 1},
    {"diameter", Quantity::diameter, 1},
    {"mass", Quantity::mass, 1},
    {"masses", Quantity::mass, 1},
    {"id", Quantity::id, 1},
    {"type", Quantity::type, 1},
    {"image", Quantity::image_x, 3},
    {"material_number", Quantity::material, 1},
});

void add_property(std::vector<Field>& fields, const std::string& name, std::string_view kind,
                  std::int64_t width, const LineReader& reader) {
    const auto known = std::ranges::find(known_properties, lowercase(name), &Property::name);
    const bool is_known = known != known_properties.end();
    if (is_known && width != known->width && !(known->width == 3 && width == 2)) {
        throw reader.error(fmt::format("Properties gives {} {} columns; it must have {}",
                                       known->name, width, known->width));
    }
    const bool is_numeric = lowercase(kind) == "r" || lowercase(kind) == "i";
    for (int part = 0; part < width; ++part) {
        const Quantity other = is_numeric ? Quantity::extra : Quantity::ignored;
        fields.push_back({is_known ? along(known->quantity, part) : other,
                          width == 1 ? name : fmt::format("{}_{}", name, part + 1)});
    }
}

std::vector<Field> parse_properties(std::string_view properties, const LineReader& reader,
                                    ParticleFrame& frame) {
    std::string spaced(properties);
    std::ranges::replace(spaced, ':', ' ');
    std::vector<std::string_view> parts;
    split_words(spaced, parts);

    std::vector<Field> fields;
    for (std::size_t i = 0; i < parts.size(); i += 3) {
        const auto width = i + 2 < parts.size() ? parse_integer(parts[i + 2]) : std::nullopt;
        if (!width || *width < 1) {
            throw reader.error(
                fmt::format("Properties is malformed at {}; write each as "
                            "name:type:count, as in species:S:1:pos:R:3",
                            in_quotes(parts[i])));
        }
        check_width(fields.size() + static_cast<std::size_t>(*width), reader);
        check_column_name(parts[i], reader);
        frame.column_names.push_back(column_name(parts[i]));
        add_property(fields, frame.column_names.back(), parts[i + 1], *width, reader);
    }
    if (!holds(fields, Quantity::x))
        throw reader.error("Properties names no positions; add pos:R:3");
    return fields;
}

/// Without `species`, another property may say what the spheres are.
void find_species(RowLayout& layout) {
    for (Field& field : layout.fields) {
        if (holds(layout.fields, Quantity::species)) return;
        const std::string name = lowercase(field.name);
        layout.has_atomic_numbers = field.name == "Z" || name == "numbers";
        const bool is_text = field.quantity == Quantity::ignored;
        if (layout.has_atomic_numbers || (is_text && (name == "element" || name == "symbols")))
            field.quantity = Quantity::species;
    }
}

/// The word after `label`, as in LAMMPS's "Atoms. Timestep: 2500 Time: 5.0".
std::string_view word_after(std::string_view label, std::string_view line) {
    if (line.find(':') == std::string_view::npos) return {};
    std::vector<std::string_view> words;
    split_words(line, words);
    const auto found = std::ranges::find(words, label, lowercase);
    return words.end() - found > 1 ? found[1] : std::string_view{};
}

}  // namespace

bool is_known_property(std::string_view name) {
    return std::ranges::count(known_properties, lowercase(name), &Property::name) > 0;
}

bool is_extended_xyz(std::string_view line) {
    return are_extended(parse_pairs(line));
}

RowLayout parse_xyz_header(std::string_view line, const LineReader& reader, ParticleFrame& frame) {
    const XyzKeys header(line, reader);
    // These two also turn up in free comments, where they may mean anything.
    frame.time = parse_amount(header.text("Time").value_or(word_after("time:", line)));
    if (const auto step = parse_integer(word_after("timestep:", line)))
        frame.step = static_cast<double>(*step);
    if (header.text("Dimensions") == "2") frame.dimensions = 2;
    if (!header.is_extended()) return {};

    // Some programs mean the length of a step by it, which is seldom whole.
    if (const auto step =
            parse_integer(header.text("Timestep").value_or(header.text("Step").value_or(""))))
        frame.step = static_cast<double>(*step);
    if (const auto l = header.list<9>("Lattice", "nine numbers", parse_amount)) {
        frame.lattice = std::apply([](auto... parts) { return Mat3{parts...}; }, *l);
    }
    if (const auto origin = header.list<3>("Origin", "three numbers", parse_amount)) {
        frame.origin = std::make_from_tuple<Vec3>(*origin);
    }
    if (const auto pbc = header.list<3>("pbc", "three of T or F", parse_flag)) {
        frame.periodic = std::make_from_tuple<glm::bvec3>(*pbc);
    }
    if (const auto marks = header.text(marks_key); marks && are_marks(*marks))
        read_marks(*marks, frame);
    const auto properties = header.text("Properties");
    if (!properties) return {};
    RowLayout layout{parse_properties(*properties, reader, frame), {}, "as Properties says"};
    // It stands before the positions only to show the types to OVITO.
    if (layout.fields.front().name == leading_type_property)
        layout.fields.front().quantity = Quantity::type;
    find_species(layout);
    return layout;
}

}  // namespace carom
