#include "io/formats/column_names.hpp"

#include <array>
#include <map>
#include <utility>

#include "base/utf8.hpp"
#include "io/formats/format_reader.hpp"
#include "io/formats/units.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

struct Name {
    std::string word;  // Lower case, without spaces and punctuation.
    std::string unit;
};

/// Understands "X (m)", "x [mm]", "x / m" and "x_mm".
Name parse_name(std::string_view text) {
    std::string lowered = lowercase(text);
    Name name;
    const std::size_t opener = lowered.find_first_of("([/");
    const std::size_t last_part = lowered.find_last_of("_ ");
    if (opener != std::string_view::npos) {
        const std::string inside = lowered.substr(opener + 1);
        name.unit = trimmed(std::string_view(inside).substr(0, inside.find_first_of(")]")));
        // In pos[0] and position (x), the brackets hold a part.
        const bool is_part = name.unit.size() == 1 && name.unit.find_first_of("0123xyz") == 0;
        lowered = lowered.substr(0, opener) + (is_part ? std::exchange(name.unit, "") : "");
    } else if (last_part != std::string_view::npos) {
        const std::string suffix = lowered.substr(last_part + 1);
        // In x_min and t_min, min is no minute.
        const bool is_clock = lowered.substr(0, last_part) == "time" ||
                              (lowered.substr(0, last_part) == "t" && suffix != "min");
        if (is_length_unit(suffix) || (is_clock && is_time_unit(suffix)) || suffix == "s" ||
            suffix == "kg") {
            name.unit = suffix;
            lowered.resize(last_part);
        }
    }
    std::ranges::copy_if(printable(lowered), std::back_inserter(name.word), [](unsigned char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c >= 0x80;
    });
    while (name.word.find("\u00A0") != std::string_view::npos)
        name.word.erase(name.word.find("\u00A0"), 2);
    return name;
}

struct Meaning {
    Quantity quantity;
    std::size_t rank;  // Lower is plainer.
};
using Vocabulary = std::map<std::string, Meaning, std::less<>>;

/// Parts are numbered from `first_part`, as in position_0 or position_1.
Vocabulary make_vocabulary(int first_part) {
    using enum Quantity;
    Vocabulary vocabulary;
    std::vector<std::string_view> words;
    const auto scalar = [&](Quantity quantity, std::string_view names) {
        split_words(names, words);
        for (std::size_t rank = 0; rank < words.size(); ++rank)
            vocabulary.emplace(words[rank], Meaning{quantity, rank});
    };
    const auto vector = [&](Quantity first, std::string_view stems) {
        split_words(stems, words);
        for (std::size_t rank = 0; rank < words.size(); ++rank) {
            for (int axis = 0; axis < 3; ++axis) {
                const Meaning meaning{along(first, axis), rank + 1};
                const std::string stem(words[rank]);
                vocabulary.emplace(stem + "xyz"[axis], meaning);
                vocabulary.emplace("xyz"[axis] + stem, meaning);
                if (stem.size() > 1)
                    vocabulary.emplace(stem + std::to_string(axis + first_part), meaning);
            }
        }
    };
    scalar(x, "x");
    scalar(y, "y");
    scalar(z, "z");
    vector(x,
           "position positions pos coordinate coordinates coords coord center centre centroid "
           "points point location r c");
    vector(vx, "v velocity velocities velo vel");
    vector(spin_x, "omega angularvelocity angvel spin w");
    scalar(radius, "radius radii particleradius rad r");
    scalar(diameter, "diameter particlediameter diam dia d");
    scalar(mass, "mass masses particlemass m");
    scalar(id, "id particleid particleidentifier sphereid atomid trackid particle");
    scalar(type, "type particletype typeid kind material matid materialid");
    scalar(species, "species element symbol atom");
    scalar(material, "materialnumber");
    scalar(time, "time t positiont");
    scalar(step, "frame timestep step");
    return vocabulary;
}

std::optional<Meaning> look_up(std::string_view word, int first_part) {
    static const std::array vocabularies{make_vocabulary(0), make_vocabulary(1)};
    const auto found = vocabularies[first_part].find(word);
    if (found == vocabularies[first_part].end()) return std::nullopt;
    return found->second;
}

}  // namespace

std::vector<Field> fields_named(std::span<const std::string> names) {
    std::vector<std::string> words;
    for (const std::string& name : names) words.push_back(parse_name(column_name(name)).word);
    const bool counts_from_0 = std::ranges::any_of(
        words, [](const std::string& word) { return word.ends_with('0') && look_up(word, 0); });

    // In a point cloud, r is red.
    if (std::ranges::count(words, "g") > 0 && std::ranges::count(words, "b") > 0)
        std::ranges::replace(words, std::string("r"), std::string("red"));

    // A tracker gives each spot an id of its own, and only the track's id lasts from frame to
    // frame.
    if (std::ranges::count(words, "trackid") > 0 && std::ranges::count(words, "frame") > 0)
        std::ranges::replace(words, std::string("id"), std::string("spot"));

    std::vector<std::optional<Meaning>> meanings;
    std::map<Quantity, std::size_t> best;
    for (const std::string& word : words) {
        const auto meaning = meanings.emplace_back(look_up(word, counts_from_0 ? 0 : 1));
        if (!meaning) continue;
        std::size_t& rank = best.try_emplace(meaning->quantity, meaning->rank).first->second;
        rank = std::min(rank, meaning->rank);
    }
    // A d beside a radius is some other thing, and so is an r beside a diameter.
    if (best.contains(Quantity::radius) && best.contains(Quantity::diameter))
        best.erase(best[Quantity::radius] <= best[Quantity::diameter] ? Quantity::diameter
                                                                      : Quantity::radius);

    std::vector<Field> fields;
    for (std::size_t i = 0; i < names.size(); ++i) {
        Field& field = fields.emplace_back(Field{Quantity::extra, column_name(names[i])});
        const auto winner = meanings[i] ? best.find(meanings[i]->quantity) : best.end();
        if (winner != best.end() && winner->second == meanings[i]->rank)
            field.quantity = winner->first;
        if (field.name.empty()) field.quantity = Quantity::ignored;
    }
    return fields;
}

std::string unit_in(std::string_view name) {
    return parse_name(name).unit;
}

}  // namespace carom
