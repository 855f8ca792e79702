#include "io/contact_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/numbers.hpp"
#include "model/fixtures.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr auto number_names = std::to_array<std::string_view>(
    {"x", "y", "z", "nx", "ny", "nz", "overlap", "fx", "fy", "fz", "tx", "ty", "tz"});
constexpr std::size_t numbers_for_reading = 10;

/// In the order of `number_names`.
template <class AnyContact>
auto contact_numbers(AnyContact& c) {
    return std::array{&c.point.x,  &c.point.y,  &c.point.z, &c.normal.x, &c.normal.y,
                      &c.normal.z, &c.overlap,  &c.force.x, &c.force.y,  &c.force.z,
                      &c.torque.x, &c.torque.y, &c.torque.z};
}

/// No name of a boundary has a comma or a quote.
std::vector<std::string_view> between_commas(std::string_view line) {
    std::vector<std::string_view> cells;
    for (std::size_t start = 0; start <= line.size();) {
        const std::size_t end = std::min(line.find(',', start), line.size());
        cells.push_back(trimmed(line.substr(start, end - start)));
        start = end + 1;
    }
    return cells;
}

[[noreturn]] void refuse_table(std::string_view cause) {
    throw Error(fmt::format("{}; mend it, or delete [contacts] to go on without them", cause));
}

}  // namespace

void write_contacts(std::span<const Contact> contacts, std::span<const Obstacle> obstacles,
                    ContactColumns columns, const std::function<void(std::string_view)>& write) {
    const bool is_state = columns == ContactColumns::for_state;
    const std::size_t count = is_state ? number_names.size() : numbers_for_reading;
    write(fmt::format("id,other,{}{}\n", fmt::join(std::span(number_names).first(count), ","),
                      is_state ? ",stuck" : ""));
    for (const Contact& contact : contacts) {
        if (!may_exist(contact.other, obstacles.size())) continue;
        std::string row = fmt::format("{},{}", contact.id,
                                      contact.other.kind == Partner::Kind::sphere
                                          ? std::to_string(contact.other.id)
                                          : boundary_name(contact.other, obstacles));
        const auto numbers = contact_numbers(contact);
        for (const double* number : std::span(numbers).first(count))
            fmt::format_to(std::back_inserter(row), ",{}", *number + 0.0);  // No -0.
        if (is_state) row += contact.stuck ? ",1" : ",0";
        write(row += '\n');
    }
}

ContactReader::ContactReader(std::span<const Obstacle> obstacles) {
    for (const Partner boundary : boundaries_of(Space{}, obstacles.size()))
        boundaries_.emplace(boundary_name(boundary, obstacles), boundary);
}

void ContactReader::add_line(std::string_view line) {
    if (trimmed(line).empty()) return;
    const std::vector<std::string_view> cells = between_commas(line);
    if (header_.empty()) {
        header_.assign(cells.begin(), cells.end());
        if (std::ranges::count(header_, "id") != 1 || std::ranges::count(header_, "other") != 1)
            refuse_table("the header of the contacts must name id and other");
        return;
    }
    if (cells.size() != header_.size()) {
        refuse_table(fmt::format("a contact has {}, and the header {}",
                                 counted(cells.size(), "value"), header_.size()));
    }
    Contact contact;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::string& name = header_[i];
        const auto refuse = [&] {
            refuse_table(fmt::format("a contact's {} cannot be {}", name, in_quotes(cells[i])));
        };
        if (const auto known = std::ranges::find(number_names, name); known != number_names.end()) {
            const auto number = parse_number(cells[i]);
            if (!number || !std::isfinite(*number)) refuse();
            *contact_numbers(contact)[known - number_names.begin()] = *number;
        } else if (name == "id" || name == "stuck") {
            const auto whole = parse_integer(cells[i]);
            if (!whole) refuse();
            if (name == "id") contact.id = *whole;
            if (name == "stuck") contact.stuck = *whole != 0;
        } else if (name == "other") {
            const auto boundary = boundaries_.find(cells[i]);
            const auto id = parse_integer(cells[i]);
            // Its obstacle has been deleted from the state.
            if (!id && boundary == boundaries_.end()) return;
            contact.other = boundary == boundaries_.end() ? Partner{Partner::Kind::sphere, *id}
                                                          : boundary->second;
        }
    }
    contacts_.push_back(contact);
}

std::shared_ptr<const std::vector<Contact>> ContactReader::take() {
    if (contacts_.empty()) return nullptr;
    return std::make_shared<std::vector<Contact>>(std::move(contacts_));
}

}  // namespace carom
