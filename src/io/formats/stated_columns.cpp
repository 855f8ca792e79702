#include "io/formats/stated_columns.hpp"

#include <fmt/format.h>

#include "io/formats/marks.hpp"
#include "io/numbers.hpp"

namespace carom {
namespace {

constexpr std::string_view period_label = "##PERIODIC::";

const LeadingLine* line_led_by(std::string_view label, std::span<const LeadingLine> lines) {
    const auto found = std::ranges::find_if(lines, [&](const LeadingLine& line) {
        return lowercase(trimmed(line.text)).starts_with(lowercase(label));
    });
    return found == lines.end() ? nullptr : &*found;
}

std::string after(std::string_view label, const LeadingLine& line) {
    return std::string(trimmed(trimmed(line.text).substr(label.size())));
}

}  // namespace

std::optional<Cells> yade_names(std::span<const LeadingLine> comments, std::size_t width) {
    constexpr std::string_view label = "#format";
    const LeadingLine* line = line_led_by(label, comments);
    if (!line || lowercase(line->text).find("x_y_z") == std::string::npos) {
        if (!line_led_by(period_label, comments) || width > 5) return std::nullopt;
        return cells_of(width == 5 ? "x y z radius clump" : "x y z radius", ' ');
    }
    Cells names = cells_of(after(label, *line), '_');
    if (std::ranges::count(names, "x", lowercase) == 0) return std::nullopt;
    if (names.back() != "attrs") return names;
    names.pop_back();
    while (names.size() < width) names.push_back(fmt::format("column{}", names.size() + 1));
    return names;
}

std::optional<Vec3> yade_period(std::span<const LeadingLine> comments, LineReader& reader) {
    const LeadingLine* line = line_led_by(period_label, comments);
    if (!line) return std::nullopt;
    const Cells sides = cells_of(after(period_label, *line), ' ');
    Vec3 period{0};
    for (int axis = 0; axis < 3 && sides.size() == 3; ++axis)
        period[axis] = parse_amount(sides[axis]).value_or(0);
    if (all(greaterThan(period, Vec3{0}))) return period;
    reader.seek(line->start);
    reader.next();
    throw reader.error(
        fmt::format("expected three sides above 0 after {}; correct this line", period_label));
}

void take_marks(const Cells& names, TableLayout& layout) {
    std::vector<Field>& fields = layout.rows.fields;
    const auto find = [&](std::string_view name) {
        return std::ranges::find(fields, name, [](const Field& field) {
            std::string word = lowercase(field.name);
            std::ranges::replace(word, ' ', '_');
            return word;
        });
    };
    // A program that tidies names, as R does, leaves marks that cannot be read, but must not pass
    // for none.
    const auto marks = std::ranges::find_if(names, [&](const std::string& name) {
        return are_marks(name) ||
               (lowercase(name).starts_with("carom") && find(box_columns.back()) != fields.end());
    });
    if (marks == names.end()) return;
    layout.marks = are_marks(*marks) ? *marks : std::string(marks_prefix) + *marks;
    fields[static_cast<std::size_t>(marks - names.begin())] = {Quantity::ignored,
                                                               std::string(marks_prefix)};
    const auto claim = [&](std::span<const std::string_view> columns, Quantity first) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const auto field = find(columns[i]);
            if (field != fields.end()) field->quantity = along(first, static_cast<int>(i));
        }
    };
    claim(box_columns, Quantity::origin_x);
    claim(image_columns, Quantity::image_x);
}

}  // namespace carom
