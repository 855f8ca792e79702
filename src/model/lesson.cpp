#include "model/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace carom {
namespace {

/// Takes a last ".x", ".y" or ".z" off a path.
std::optional<int> take_axis(std::string_view& path) {
    for (const int axis : {0, 1, 2}) {
        if (!path.ends_with(std::string{'.', "xyz"[axis]})) continue;
        path.remove_suffix(2);
        return axis;
    }
    return std::nullopt;
}

/// Whichever entry of a list it names.
void check_control(std::string_view whole) try {
    if (is_valve(whole)) return;
    std::string_view path = whole;
    const bool has_axis = take_axis(path).has_value();
    const Section* list = find_section(path.substr(0, path.find('.')));
    const KeyRef key = list && list->is_list && path != list->name
                           ? KeyRef(*list, 0, path.substr(path.rfind('.') + 1))
                           : KeyRef::at(path);
    Scene trial;
    if (key.section().append) key.section().append(trial);
    const Value vector{Value::List{{1.0}, {1.0}, {1.0}}};
    if (has_axis && !key.key().set(trial, 0, vector))
        throw KeyError("", fmt::format("{} has no parts x, y and z; leave that out", path));
} catch (const KeyError& error) {
    throw KeyError("view.controls",
                   fmt::format("view.controls has {}: {}", in_quotes(whole), error.what()));
}

void check_word(const std::string& path, const std::string& word,
                std::span<const std::string_view> known) {
    if (std::ranges::count(known, word) > 0) return;
    throw KeyError(
        path, fmt::format("{} cannot have {}; {}", path, in_quotes(word), suggestion(word, known)));
}

}  // namespace

std::string Control::path() const {
    return axis ? key.path() + '.' + "xyz"[*axis] : key.path();
}

std::optional<Control> find_control(std::string_view path, const Scene& scene) try {
    const std::optional<int> axis = take_axis(path);
    const KeyRef key = KeyRef::at(path, scene);
    if (key.entry() >= key.section().entries(scene)) return std::nullopt;
    return Control{key, axis};
} catch (const KeyError&) {
    return std::nullopt;
}

void validate_lesson(const View& view) {
    const std::vector<std::string> none;
    for (const std::string& control : view.controls.value_or(none)) check_control(control);
    for (const std::string& readout : view.readouts.value_or(none))
        check_word("view.readouts", readout, readout_keys);
    for (const auto& unit : view.units) check_word("view.units", unit.first, unit_keys);
}

}  // namespace carom
