#include "viewer/state/quantities.hpp"

#include <algorithm>

#include "base/translation.hpp"

namespace carom {
namespace {

struct KeyQuantity {
    std::string_view key;  ///< Its name, or its whole path.
    const char* label;
    Dimension dimension;
};

constexpr auto key_quantities = std::to_array<KeyQuantity>({
    {"box.size", tr_later("Box size"), dimension::length},
    {"box.target_size", tr_later("Walls go to"), dimension::length},
    {"view.speed", tr_later("Playback")},
    {"arrows", tr_later("Velocity arrows")},
    {"belt", tr_later("Belt speed"), dimension::speed},
    {"center", tr_later("Centre"), dimension::length},
    {"center_of_mass", tr_later("Centre of mass")},
    {"count", tr_later("Count")},
    {"density", tr_later("Density")},
    {"forces", tr_later("Force chains")},
    {"friction", tr_later("Friction")},
    {"gravity", tr_later("Gravity"), dimension::acceleration},
    {"length", tr_later("Length"), dimension::length},
    {"mass", tr_later("Mass"), dimension::mass},
    {"packing", tr_later("Packing")},
    {"position", tr_later("Position"), dimension::length},
    {"pressure", tr_later("Pressure")},
    {"radius", tr_later("Radius"), dimension::length},
    {"radius_scale", tr_later("Radius scale")},
    {"rate", tr_later("Rate"), dimension::rate},
    {"removed_at", tr_later("Opens at"), dimension::time},
    {"restitution", tr_later("Restitution")},
    {"restitution_falloff", tr_later("Falloff")},
    {"rolling_friction", tr_later("Rolling")},
    {"rotation", tr_later("Degrees")},
    {"ruler", tr_later("Ruler")},
    {"seed", tr_later("Seed")},
    {"shake", tr_later("Shake"), dimension::length},
    {"shake_frequency", tr_later("Frequency"), dimension::rate},
    {"size", tr_later("Size"), dimension::length},
    {"speed", tr_later("Speed"), dimension::speed},
    {"spin", tr_later("Spin"), dimension::rate},
    {"stick", tr_later("Stick together")},
    {"substeps", tr_later("Substeps")},
    {"tangential_restitution", tr_later("Tangential")},
    {"temperature", tr_later("Temperature"), dimension::energy},
    {"trails", tr_later("Trails")},
    {"velocity", tr_later("Velocity"), dimension::speed},
    {"wall_speed", tr_later("Wall speed"), dimension::speed},
});

const KeyQuantity* quantity_of(const KeyRef& key) {
    const std::string path = key.path();
    const auto found = std::ranges::find_if(key_quantities, [&](const KeyQuantity& quantity) {
        return quantity.key == path || quantity.key == key.key().name;
    });
    return found == key_quantities.end() ? nullptr : &*found;
}

}  // namespace

std::string control_label(const Control& control, int dimensions) {
    if (control.path() == "box.target_size") return dimensions == 2 ? tr("Area") : tr("Volume");
    const KeyQuantity* quantity = quantity_of(control.key);
    const std::string label(quantity ? tr(quantity->label) : control.key.key().name);
    return control.axis ? label + ' ' + "xyz"[*control.axis] : label;
}

Dimension dimension_of(const Control& control, int dimensions) {
    if (control.path() == "box.target_size") return dimension::volume(dimensions);
    if (control.path() == "box.pressure") return dimension::pressure(dimensions);
    const KeyQuantity* quantity = quantity_of(control.key);
    return quantity ? quantity->dimension : Dimension{};
}

}  // namespace carom
