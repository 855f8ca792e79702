#include "io/formats/units.hpp"

#include <fmt/format.h>

#include <array>
#include <numbers>

#include "io/formats/column_names.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

struct Unit {
    std::string_view names;
    double size;
};

constexpr auto length_units = std::to_array<Unit>({
    {"km", 1e3},
    {"m meter metre", 1},
    {"dm", 1e-1},
    {"cm", 1e-2},
    {"mm", 1e-3},
    {"um µm μm micron micrometer micrometre", 1e-6},
    {"nm", 1e-9},
    {"Å å angstrom", 1e-10},
    {"pm", 1e-12},
    {"in inch", 0.0254},
    {"ft", 0.3048},
});
constexpr auto time_units = std::to_array<Unit>({
    {"d day", 86'400},
    {"h hr hour", 3600},
    {"min minute", 60},
    {"s sec second", 1},
    {"ms msec", 1e-3},
    {"us µs μs", 1e-6},
    {"ns", 1e-9},
    {"ps", 1e-12},
    {"fs", 1e-15},
});
constexpr auto angle_units = std::to_array<Unit>({
    {"rad radian 1", 1},
    {"deg degree °", std::numbers::pi / 180},
    {"rev turn", 2 * std::numbers::pi},
});

std::string_view singular(std::string_view unit) {
    if (unit == "px") return "pixel";
    return unit.substr(0, unit.size() - (unit.size() > 3 && unit.ends_with('s') ? 1 : 0));
}

std::optional<double> size_in(std::span<const Unit> units, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Unit& unit : units) {
        split_words(unit.names, names);
        if (std::ranges::count(names, singular(name)) > 0) return unit.size;
    }
    return std::nullopt;
}

/// A column's unit in parts. Those that it does not have, or does not name, are empty.
struct UnitParts {
    std::string length;
    std::string angle;
    std::string time;
};

/// Splits "m/s", "m s-1", "m·s⁻¹" or "m per s" into what is counted and the unit of time.
std::pair<std::string, std::string> split_rate(std::string unit) {
    if (unit == "rpm") return {"rev", "min"};
    bool is_inverse = false;
    for (const std::string_view mark : {"^-1", "-1", "⁻¹", " per ", "/"}) {
        const std::size_t at = unit.find(mark);
        if (at == std::string::npos) continue;
        is_inverse = true;
        unit.replace(at, mark.size(), " ");
    }
    if (!is_inverse) return {unit, ""};
    for (const std::string_view times : {"*", "·", "."}) {
        if (const std::size_t at = unit.find(times); at != std::string::npos)
            unit.replace(at, times.size(), " ");
    }
    std::vector<std::string_view> words;
    split_words(unit, words);
    if (words.size() == 2) return {std::string(words[0]), std::string(words[1])};
    if (words.size() == 1) return {"", std::string(words[0])};
    return {unit, ""};
}

UnitParts parts_of(const Field& field) {
    using enum Quantity;
    const Quantity quantity = field.quantity;
    const std::string unit = unit_in(field.name);
    if (unit == "-") return {};
    if (quantity <= z || quantity == radius || quantity == diameter) return {.length = unit};
    if (quantity == time) return {.time = unit};
    auto [counted, per] = split_rate(unit);
    if (quantity <= vz) return {.length = std::move(counted), .time = std::move(per)};
    if (quantity < spin_x || quantity > spin_z) return {};
    return {.angle = std::move(counted), .time = std::move(per)};
}

/// The part as the column of the lowest quantity gives it: x before y, and a velocity before the
/// time.
std::string leading_unit(std::span<const Field> fields, std::string UnitParts::*part) {
    std::string unit;
    auto least = Quantity::ignored;
    for (const Field& field : fields) {
        // A spin alone does not set the clock, or rpm would make it count minutes.
        const UnitParts parts = parts_of(field);
        if ((parts.*part).empty() || !parts.angle.empty() || field.quantity >= least) continue;
        unit = parts.*part;
        least = field.quantity;
    }
    return unit;
}

}  // namespace

bool is_length_unit(std::string_view unit) {
    return size_in(length_units, unit).has_value();
}

bool is_time_unit(std::string_view unit) {
    return size_in(time_units, unit).has_value();
}

void reconcile_units(std::vector<Field>& fields, const LineReader& reader, Notes& notes) {
    const std::string length = leading_unit(fields, &UnitParts::length);
    const std::string time = leading_unit(fields, &UnitParts::time);
    for (Field& field : fields) {
        const auto factor = [&](std::span<const Unit> units, std::string_view from,
                                std::string_view to) {
            if (from.empty() || to.empty() || singular(from) == singular(to)) return 1.0;
            const auto from_size = size_in(units, from);
            const auto to_size = size_in(units, to);
            if (from_size && to_size) return *from_size / *to_size;
            throw reader.error(fmt::format(
                "the column {} is in {}, which carom cannot convert to {}; give the columns the "
                "same units, or name them without units in import.header to take them as they are",
                in_quotes(field.name), in_quotes(from), in_quotes(to)));
        };
        const UnitParts parts = parts_of(field);
        const std::string clock = time.empty() && is_time_unit(parts.time) ? "s" : time;
        const double duration = factor(time_units, parts.time, clock);
        field.scale = field.quantity == Quantity::time
                          ? duration
                          : factor(length_units, parts.length, length) *
                                factor(angle_units, parts.angle, "rad") / duration;
        if (field.scale == 1) continue;
        const std::string top = !parts.angle.empty() ? "rad" : parts.length.empty() ? "" : length;
        const std::string unit = field.quantity == Quantity::time ? clock
                                 : parts.time.empty()             ? top
                                                      : fmt::format("{}/{}", top, clock);
        notes.push_back(reader.note(fmt::format("the column {} is converted to {}",
                                                in_quotes(field.name), in_quotes(unit))));
    }
}

}  // namespace carom
