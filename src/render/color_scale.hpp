#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec4.hpp>
#include <span>

#include "carom/scene.hpp"

namespace carom {

using Rgba = glm::vec<4, std::uint8_t>;

[[nodiscard]] inline Rgba blend(Rgba from, Rgba to, double share) {
    return mix(glm::dvec4(from), glm::dvec4(to), share);
}

using Ramp = std::array<Rgba, 256>;

/// The colours of a map from its low end. Lightness rises evenly along each, so all read in grey.
[[nodiscard]] const Ramp& ramp_of(ColorMap map);

/// The quantity of the force chains' scale.
inline constexpr std::string_view force_quantity = "Normal force";

/// How the values of a quantity become colours.
struct ColorScale {
    std::string quantity = "speed";
    ColorMap map = ColorMap::dusk;
    double low = 0;
    double high = 1;
    bool logarithmic = false;
    bool open_ended = false;       ///< Values above `high` are to be expected, and get its colour.
    std::optional<Rgba> negative;  ///< For forces that pull, if there are any.
    std::vector<bool> materials_in_use;  ///< By number, when they are the quantity.
    /// The map runs from light to dark, so that high values stand out from a pale backdrop.
    bool reversed = false;

    /// From 0 at `low` to 1 at `high`; a half if they are equal.
    [[nodiscard]] double share_of(double value) const {
        if (!(high > low)) return 0.5;
        return logarithmic ? std::log(value / low) / std::log(high / low)
                           : (value - low) / (high - low);
    }
};

[[nodiscard]] inline Rgba ramp_color(const Ramp& ramp, double share) {
    return ramp[static_cast<std::size_t>(share > 0 ? std::min(share, 1.0) * 255.999 : 0)];
}

/// The colour at a share of the way along a scale.
[[nodiscard]] inline Rgba color_along(const ColorScale& scale, double share) {
    // A map's lightest colours would be lost on such a backdrop.
    return ramp_color(ramp_of(scale.map), scale.reversed ? 0.8 * (1 - share) : share);
}

/// A colour for the default material, and then for each of the list: its own, or one of a palette.
[[nodiscard]] std::vector<Rgba> material_colors(std::span<const Material> materials);

}  // namespace carom
