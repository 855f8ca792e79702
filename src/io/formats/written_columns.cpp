#include "io/formats/written_columns.hpp"

#include <fmt/format.h>

#include <set>

#include "io/formats/column_names.hpp"
#include "io/formats/dump_reader.hpp"
#include "io/formats/elements.hpp"
#include "io/formats/stated_columns.hpp"
#include "io/formats/xyz_header.hpp"

namespace carom {
namespace {

/// Starts with a letter, so that no spreadsheet takes it for a formula.
std::string as_word(std::string_view name) {
    const auto is_letter = [](char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; };
    std::string word;
    for (const char c : name) {
        const bool is_kept = is_letter(c) || (c >= '0' && c <= '9') || c == '[' || c == ']' ||
                             static_cast<unsigned char>(c) >= 0x80;
        word += is_kept ? c : '_';
    }
    const bool starts_well =
        !word.empty() && (is_letter(word[0]) || static_cast<unsigned char>(word[0]) >= 0x80);
    return starts_well ? word : "column" + word;
}

bool is_taken(const std::string& name) {
    if (std::ranges::count(box_columns, name) > 0 || name == leading_type_property) return true;
    // ASE gives Z and numbers a meaning of its own.
    return is_known_property(name) || is_known_dump_column(name) || name == "Z" ||
           name == "numbers" || fields_named({&name, 1}).front().quantity != Quantity::extra;
}

}  // namespace

WrittenColumns::WrittenColumns(const Snapshot& snapshot) {
    if (!snapshot.columns) return;
    std::set<std::string> names;
    for (const Column& column : *snapshot.columns) {
        if (column.values.size() != snapshot.spheres.size()) continue;
        if (column.name == element_column) {
            elements = &column;
            continue;
        }
        const std::string word = as_word(column.name);
        std::string name = is_taken(word) ? "other_" + word : word;
        if (names.contains(name)) name = fmt::format("{}_{}", name, names.size());
        names.insert(name);
        extras.push_back({name, &column});
    }
}

std::string_view WrittenColumns::species(std::size_t sphere) const {
    return element_symbol(elements ? elements->values[sphere] : 0);
}

}  // namespace carom
