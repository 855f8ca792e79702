#include "viewer/panels/inspector_rows.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"

namespace carom {
namespace {

constexpr float inspector_label_width = 6.4F;

}  // namespace

void InspectorRows::label(std::string_view name) {
    KeyRows::label(name, inspector_label_width);
}

void InspectorRows::fact(std::string_view name, const std::string& value) {
    text(name.substr(0, 24), theme::dim);
    ImGui::SameLine(std::max(em(inspector_label_width), ImGui::GetItemRectSize().x + em(1.5F)));
    wrapped_text(value);
}

bool InspectorRows::accept(const std::string& path, double number) try {
    KeyRef::at(path).check_range({number});
    changed_ = true;
    return true;
} catch (const KeyError& error) {
    session_.notify(error.what(), true);
    return false;
}

bool InspectorRows::number(std::string_view name, const std::string& path, double& value,
                           const std::string& tag) {
    label(name);
    const auto typed = rows_.typed(path, path + tag_ + tag, value, equal_width(1), false);
    if (!typed || !accept(path, *typed)) return false;
    value = *typed;
    return true;
}

bool InspectorRows::number(std::string_view name, const std::string& path,
                           std::optional<double>& value, std::string_view none) {
    label(name);
    const auto typed =
        widgets_.field(path + tag_, value ? localized(fmt::format("{:.7g}", *value)) : "",
                       equal_width(1), KeyRows::help(path));
    if (!value && !ImGui::IsItemActive()) {
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y},
                                            theme::dim, std::string(none).c_str());
    }
    if (!typed) return false;
    const std::optional<double> entered = parse_typed_number(*typed);
    if (!entered && !trimmed(*typed).empty()) {
        session_.notify(tr("{} is not a number; type one like 0.5 or 1e6", in_quotes(*typed)),
                        true);
        return false;
    }
    if (entered && !accept(path, *entered)) return false;
    value = entered;
    changed_ = true;
    return true;
}

bool InspectorRows::whole_number(std::string_view name, const std::string& path, int& value) {
    double shown = value;
    if (!number(name, path, shown)) return false;
    value = static_cast<int>(std::lround(std::clamp(shown, -2e9, 2e9)));
    return true;
}

bool InspectorRows::parts(std::string_view name, const std::string& path, Vec3& value, int first,
                          int end, const std::string& tag) {
    label(name);
    const auto part = rows_.ask_part(path, value, first, end, tag_ + tag);
    if (!part || !accept(path, part->value)) return false;
    value[part->axis] = part->value;
    return true;
}

bool InspectorRows::vector(std::string_view name, const std::string& path, Vec3& value,
                           const std::string& tag) {
    return parts(name, path, value, 0, session_.scene().physics.dimensions, tag);
}

bool InspectorRows::spin(const std::string& path, Vec3& value) {
    return parts(tr("Spin"), path, value, session_.scene().physics.dimensions == 2 ? 2 : 0, 3, {});
}

bool InspectorRows::region(const std::string& path, Region& value) {
    const bool low = vector(tr("From"), path, value.low, ".low");
    return vector(tr("To"), path, value.high, ".high") || low;
}

bool InspectorRows::words(std::string_view name, const std::string& path,
                          std::optional<std::string>& value) {
    label(name);
    const auto typed =
        widgets_.field(path + tag_, value.value_or(""), equal_width(1), KeyRows::help(path));
    if (!typed) return false;
    value = typed->empty() ? std::nullopt : typed;
    changed_ = true;
    return true;
}

bool InspectorRows::tick(const char* name, const std::string& path, bool& value) {
    label("");
    const bool ticked = widgets_.checkbox(path + tag_, name, value, KeyRows::help(path));
    changed_ |= ticked;
    return ticked;
}

bool InspectorRows::material(const std::string& path, int& number, const std::string& none) {
    const std::vector<std::string> names =
        material_names(session_.frame()->snapshot.materials, none);
    if (names.size() == 1 && path != "sphere.material") return false;
    label(tr("Material"));
    const auto picked = widgets_.pick(
        path + tag_, names, std::min<std::size_t>(number, names.size() - 1), KeyRows::help(path));
    if (!picked) return false;
    number = static_cast<int>(*picked);
    changed_ = true;
    return true;
}

bool InspectorRows::material(const std::string& path, std::optional<std::string>& name,
                             const std::string& none) {
    const std::vector<Material>& materials = session_.frame()->snapshot.materials;
    const auto found = std::ranges::find(materials, name.value_or(""), &Material::name);
    int number = found == materials.end() ? 0 : static_cast<int>(found - materials.begin()) + 1;
    if (!material(path, number, none)) return false;
    name = number == 0 ? std::nullopt : std::optional(materials[number - 1].name);
    return true;
}

bool InspectorRows::shake(const std::string& section, std::optional<Vec3>& reach,
                          std::optional<double>& frequency) {
    Vec3 shown = reach.value_or(Vec3{0});
    const bool is_new = vector(tr("Shake"), section + ".shake", shown);
    if (is_new) {
        // Twice in a second of playback can be followed by eye.
        const double pace = frequency.value_or(2 / session_.scene().view.speed);
        reach = shown == Vec3{0} ? std::nullopt : std::optional(shown);
        frequency = reach ? std::optional(pace) : std::nullopt;
    }
    return (frequency && number(tr("Frequency"), section + ".shake_frequency", *frequency)) ||
           is_new;
}

}  // namespace carom
