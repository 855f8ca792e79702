#include "io/formats/row_reader.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "io/formats/elements.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();
/// Types that have names count on from here, until all those that have numbers are known.
constexpr int greatest_type = 1'000'000'000;

/// Most cells that are short are whole numbers, for which a full parser is several times slower.
const char* scan_number(const char* at, const char* end, char decimal, double& number) {
    std::uint32_t whole = 0;
    const char* digit = at;
    for (; digit != end && digit - at < 9 && *digit >= '0' && *digit <= '9'; ++digit)
        whole = whole * 10 + static_cast<std::uint32_t>(*digit - '0');
    if (digit != at && (digit == end || (*digit < '-' && *digit != decimal))) {
        number = whole;
        return digit;
    }
    const auto [stop, error] = fast_float::from_chars_advanced(
        at, end, number, fast_float::parse_options{fast_float::chars_format::general, decimal});
    return error == std::errc{} ? stop : at;
}

void number_afresh_if_ids_repeat(std::vector<Particle>& spheres, const LineReader& reader,
                                 Notes& notes) {
    if (std::ranges::adjacent_find(spheres, std::greater_equal{}, &Particle::id) == spheres.end())
        return;
    std::vector<std::int64_t> ids(spheres.size());
    std::ranges::transform(spheres, ids.begin(), &Particle::id);
    std::ranges::sort(ids);
    const auto twin = std::ranges::adjacent_find(ids);
    if (twin == ids.end()) return;
    notes.push_back(reader.note(
        fmt::format("the id {} is used twice, so all spheres are numbered afresh", *twin)));
    std::int64_t next = 1;
    for (Particle& sphere : spheres) sphere.id = next++;
}

template <class T>
void reorder(std::vector<T>& items, std::span<const std::pair<std::int64_t, std::size_t>> order) {
    if (items.empty()) return;
    std::vector<T> sorted;
    sorted.reserve(items.size());
    for (const auto& [id, place] : order) sorted.push_back(items[place]);
    items = std::move(sorted);
}

}  // namespace

RowReader::RowReader(const RowLayout& layout, const LineReader& reader, ParticleFrame& frame,
                     std::size_t count)
    : layout_(layout),
      reader_(reader),
      frame_(frame),
      count_(count),
      numbers_(layout.fields.size()) {
    places_.fill(absent);
    for (std::size_t column = 0; column < layout.fields.size(); ++column) {
        const Quantity quantity = layout.fields[column].quantity;
        if (quantity == Quantity::extra) extras_.push_back({column});
        if (quantity < Quantity::extra && column_of(quantity) == absent)
            places_[static_cast<std::size_t>(quantity)] = column;
    }
    const auto has = [&](auto... kinds) { return ((column_of(kinds) != absent) || ...); };
    frame.has_velocities = has(Quantity::vx, Quantity::vy, Quantity::vz, Quantity::momentum_x);
    frame.has_radii = has(Quantity::radius, Quantity::diameter);
    frame.has_masses = has(Quantity::mass);
    frame.has_momenta = has(Quantity::momentum_x) && !has(Quantity::vx) && !frame.has_masses;
    if (!has(Quantity::z)) frame.dimensions = 2;
}

/// One pass over a row as programs write it. Anything else is left to `parse_slowly`.
bool RowReader::parse_quickly(std::string_view line) {
    const char separator = layout_.dialect.separator;
    const char decimal = separator == ',' ? '.' : layout_.dialect.decimal.value_or('.');
    if (decimal != layout_.dialect.decimal.value_or('.')) return false;
    const char* at = line.data();
    const char* const end = at + line.size();
    cells_.resize(numbers_.size());
    std::string_view* cell = cells_.data();
    for (double& number : numbers_) {
        if (at != line.data() && (at == end || *at++ != separator)) return false;
        while (at != end && *at == ' ') ++at;
        if (at == end) return false;
        const char* const start = at;
        if ((*at | ' ') >= 'a' && (*at | ' ') <= 'z') {
            while (at != end && *at != separator && *at != ' ' && *at != '\t') ++at;
            number = no_number;
        } else {
            at = scan_number(at, end, decimal, number);
            if (at == start) return false;
        }
        *cell++ = {start, static_cast<std::size_t>(at - start)};
    }
    return at == end;
}

void RowReader::parse_slowly(std::string_view line) {
    const std::vector<Field>& fields = layout_.fields;
    split_cells(line, layout_.dialect.separator, cells_);
    while (cells_.size() > fields.size() &&
           (layout_.ragged || cells_.back().empty() ||
            (layout_.dialect.separator == ' ' && cells_[fields.size()].starts_with('#'))))
        cells_.pop_back();
    while (layout_.ragged && cells_.size() < fields.size() &&
           fields[cells_.size()].quantity == Quantity::extra)
        cells_.emplace_back();
    if (cells_.size() != fields.size()) {
        throw reader_.error(fmt::format("expected {} values ({}) but found {}; correct this line",
                                        fields.size(), layout_.authority, cells_.size()));
    }
    for (std::size_t column = 0; column < fields.size(); ++column)
        numbers_[column] = parse_cell(cells_[column], layout_.dialect).value_or(no_number);
}

void RowReader::refuse(std::size_t column, std::string_view expected) const {
    const std::string_view cell = cells_[column];
    const std::string start = fmt::format("column {} is {}", column + 1, in_quotes(cell));
    if (layout_.dialect.decimal && std::isnan(numbers_[column]) && is_ambiguous_number(cell)) {
        throw reader_.error(start +
                            ", which may be a fraction or thousands; name the decimal mark with "
                            "--set import.decimal=, or --set import.decimal=.");
    }
    const bool has_comma = !layout_.dialect.decimal && cell.find(',') != std::string_view::npos;
    throw reader_.error(fmt::format("{}; it must be {}{}", start, expected,
                                    has_comma ? ", written without commas" : ""));
}

inline double RowReader::number(Quantity quantity) const {
    const std::size_t column = column_of(quantity);
    if (column == absent) return 0;
    const double scaled = numbers_[column] * layout_.fields[column].scale;
    if (!Range{}.holds(scaled)) refuse(column, "a finite number under 1e50");
    return scaled;
}

std::optional<double> RowReader::value(Quantity quantity) const {
    if (column_of(quantity) == absent) return std::nullopt;
    return number(quantity);
}

inline Vec3 RowReader::vector(Quantity first) const {
    return {number(first), number(along(first, 1)), number(along(first, 2))};
}

inline double RowReader::positive(Quantity quantity, std::string_view expected) const {
    const double amount = number(quantity);
    if (amount < 2 * least_magnitude) refuse(column_of(quantity), expected);
    return amount;
}

inline std::int64_t RowReader::integer(Quantity quantity, double least, double greatest,
                                       std::string_view expected) const {
    const std::size_t column = column_of(quantity);
    if (column == absent) return 0;
    const double amount = numbers_[column];
    if (Range{least, greatest}.holds(amount)) {
        const auto whole = static_cast<std::int64_t>(amount);
        if (static_cast<double>(whole) == amount) return whole;
    }
    refuse(column, expected);
}

inline double RowReader::sphere_radius() const {
    const bool has_radius = column_of(Quantity::radius) != absent;
    const Quantity size = has_radius ? Quantity::radius : Quantity::diameter;
    if (column_of(size) == absent || (layout_.has_points && number(size) == 0)) return 0;
    return has_radius ? positive(size, "a radius above 0")
                      : positive(size, "a diameter above 0") / 2;
}

inline std::int64_t RowReader::sphere_id() {
    const std::size_t column = column_of(Quantity::id);
    if (column == absent) return std::ssize(frame_.spheres) + 1;
    if (layout_.has_blank_ids && std::isnan(numbers_[column]) && is_blank_cell(cells_[column]))
        return no_id;
    return integer(Quantity::id, 0, 1e15, "a whole number from 0 to 1e15");
}

/// A whole number in `column` stands for itself.
int RowReader::type_in(std::size_t column, std::string_view name) {
    const double amount = column == absent ? no_number : numbers_[column];
    if (std::abs(amount) <= greatest_type && amount == static_cast<int>(amount))
        return static_cast<int>(amount);
    auto& types = frame_.type_numbers;
    const auto known = types.find(name);
    if (known != types.end()) return known->second;
    return types.emplace(name, greatest_type + ++named_types_).first->second;
}

/// Names take the numbers from 1 that no other type has, in the order in which they turned up.
void RowReader::number_named_types() {
    if (named_types_ == 0) return;
    std::set<int> taken;
    for (const auto& [name, type] : frame_.type_numbers) taken.insert(type);
    for (const Particle& sphere : frame_.spheres) {
        if (sphere.type <= greatest_type) taken.insert(sphere.type);
    }
    std::vector<int> free;
    for (int type = 1; std::ssize(free) < named_types_; ++type) {
        if (!taken.contains(type)) free.push_back(type);
    }
    const auto settle = [&](int& type) {
        if (type > greatest_type) type = free[static_cast<std::size_t>(type - greatest_type - 1)];
    };
    for (auto& [name, type] : frame_.type_numbers) settle(type);
    for (Particle& sphere : frame_.spheres) settle(sphere.type);
}

/// Returns its name, which for an element is the symbol in its usual spelling.
std::string_view RowReader::record_species(std::size_t column) {
    const std::string_view spelling = cells_[column];
    if (!frame_.species.empty() && spelling == last_spelling_)
        return frame_.species_names[frame_.species.emplace_back(frame_.species.back())];
    last_spelling_ = spelling;
    auto known = species_.find(spelling);
    if (known == species_.end()) {
        const double element = layout_.has_atomic_numbers  ? numbers_[column]
                               : frame_.species_are_labels ? 0
                                                           : atomic_number(spelling);
        const std::string_view name = element > 0 ? element_symbol(element) : spelling;
        const auto [usual, is_new] = species_.try_emplace(
            std::string(name), static_cast<std::uint32_t>(frame_.species_names.size()));
        if (is_new) frame_.species_names.emplace_back(name);
        known = species_.try_emplace(last_spelling_, usual->second).first;
    }
    return frame_.species_names[frame_.species.emplace_back(known->second)];
}

void RowReader::record_extras() {
    for (Extra& extra : extras_) {
        const bool is_number = Range{}.holds(numbers_[extra.column]);
        extra.has_numbers = extra.has_numbers || is_number;
        if (extra.first_gap > 0) continue;
        if (is_number) {
            extra.values.push_back(numbers_[extra.column]);
        } else {
            extra.first_gap = reader_.place().lines_before;
        }
    }
}

void RowReader::add(std::string_view line) {
    using enum Quantity;
    if (!parse_quickly(line)) parse_slowly(line);
    const auto has = [&](Quantity quantity) { return column_of(quantity) != absent; };
    Particle sphere{.position = vector(x), .velocity = vector(vx), .spin = vector(spin_x)};
    if (has(mass)) sphere.mass = positive(mass, "a mass above 0");
    if (has(momentum_x) && !has(vx)) sphere.velocity = vector(momentum_x) / sphere.mass;
    sphere.radius = sphere_radius();
    if (sphere.radius == 0) frame_.has_radii = false;
    sphere.id = sphere_id();
    const std::string_view kind = has(species) ? record_species(column_of(species)) : "";
    if (has(type)) {
        sphere.type = type_in(column_of(type), cells_[column_of(type)]);
    } else if (has(species)) {
        sphere.type = type_in(layout_.has_atomic_numbers ? absent : column_of(species), kind);
    }
    sphere.material = static_cast<int>(integer(material, 0, 1e9, "a whole number from 0 to 1e9"));
    for (int axis = 0; axis < 3; ++axis)
        sphere.image[axis] = static_cast<int>(
            integer(along(image_x, axis), -1e9, 1e9, "a whole number within 1e9 of 0"));
    record_extras();
    // Only now has the file shown that its lines are spheres.
    if (frame_.spheres.empty()) frame_.spheres.reserve(count_);
    frame_.spheres.push_back(sphere);
}

void RowReader::finish(Notes& notes) {
    std::set<std::string> names;
    for (Extra& extra : extras_) {
        const std::string& name = layout_.fields[extra.column].name;
        if (extra.first_gap == 0) {
            const std::string own =
                names.insert(name).second ? name : fmt::format("{}_{}", name, extra.column + 1);
            frame_.columns.push_back({own, std::move(extra.values)});
        } else if (extra.has_numbers) {
            notes.push_back(reader_.note(
                fmt::format("the column {} is left out, because line {} has no number in it",
                            in_quotes(name), extra.first_gap)));
        }
    }
    number_named_types();
    if (column_of(Quantity::z) == absent)
        notes.push_back(reader_.note("the file has no z, so its spheres are discs in a plane"));
    number_afresh_if_ids_repeat(frame_.spheres, reader_, notes);
}

void sort_by_id(ParticleFrame& frame) {
    if (std::ranges::is_sorted(frame.spheres, {}, &Particle::id)) return;
    std::vector<std::pair<std::int64_t, std::size_t>> order(frame.spheres.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = {frame.spheres[i].id, i};
    std::ranges::sort(order);
    reorder(frame.spheres, order);
    reorder(frame.species, order);
    for (Column& column : frame.columns) reorder(column.values, order);
}

}  // namespace carom
