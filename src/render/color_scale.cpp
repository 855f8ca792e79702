#include "render/color_scale.hpp"

#include <array>
#include <glm/gtc/color_space.hpp>
#include <glm/trigonometric.hpp>

#include "model/materials.hpp"
#include "model/space.hpp"

namespace carom {
namespace {

/// From Björn Ottosson's Oklab space, in which equal steps look equal, to linear RGB.
Vec3 linear_from_oklab(Vec3 lab) {
    const Vec3 root{dot(lab, Vec3{1, 0.3963377774, 0.2158037573}),
                    dot(lab, Vec3{1, -0.1055613458, -0.0638541728}),
                    dot(lab, Vec3{1, -0.0894841775, -1.2914855480})};
    const Vec3 cones = root * root * root;
    return {dot(cones, Vec3{4.0767416621, -3.3077115913, 0.2309699292}),
            dot(cones, Vec3{-1.2684380046, 2.6097574011, -0.3413193965}),
            dot(cones, Vec3{-0.0041960863, -0.7034186147, 1.7076147010})};
}

/// To sRGB. What a screen cannot show loses chroma, and keeps its lightness and hue.
Vec3 from_oklab(Vec3 lab) {
    while (largest_part(linear_from_oklab(lab) - 0.5) > 0.5) lab *= Vec3{1, 0.99, 0.99};
    return glm::convertLinearToSRGB(linear_from_oklab(lab));
}

// Even samples of Matplotlib's maps, which are in the public domain. Inferno starts past its
// black, in which a sphere would have no shape.
constexpr auto viridis = std::to_array<unsigned>(
    {0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d, 0x2c728e, 0x26828e, 0x21918c,
     0x1fa088, 0x28ae80, 0x3fbc73, 0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725});
constexpr auto inferno = std::to_array<unsigned>(
    {0x2f0a5b, 0x470b6a, 0x5c126e, 0x721a6e, 0x87216b, 0x9d2964, 0xb1325a, 0xc63d4d, 0xd74b3f,
     0xe55c30, 0xf1711f, 0xf8870e, 0xfca108, 0xfbba1f, 0xf6d543, 0xf1ed71, 0xfcffa4});

Vec3 between_samples(std::span<const unsigned> samples, double share) {
    const auto color = [&](std::size_t i) {
        return Vec3{samples[i] >> 16U, samples[i] >> 8U & 255U, samples[i] & 255U} / 255.0;
    };
    const double place = share * static_cast<double>(samples.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), samples.size() - 2);
    return mix(color(below), color(below + 1), place - static_cast<double>(below));
}

Vec3 color_in(ColorMap map, double share) {
    if (map == ColorMap::viridis) return between_samples(viridis, share);
    if (map == ColorMap::inferno) return between_samples(inferno, share);
    if (map == ColorMap::gray) return from_oklab({0.36 + 0.62 * share, 0, 0});
    // From a deep blue, through purple and orange, to a pale yellow.
    const double hue = glm::radians(240 + 225 * share);
    const double chroma = 0.13 + 0.03 * std::sin(std::numbers::pi * share);
    return from_oklab({0.57 + 0.37 * share, chroma * std::cos(hue), chroma * std::sin(hue)});
}

Ramp make_ramp(ColorMap map) {
    Ramp ramp{};
    for (std::size_t i = 0; i < ramp.size(); ++i)
        ramp[i] =
            Rgba{round(255.0 * color_in(map, static_cast<double>(i) / (ramp.size() - 1))), 255};
    return ramp;
}

}  // namespace

const Ramp& ramp_of(ColorMap map) {
    static const std::array ramps{make_ramp(ColorMap::dusk), make_ramp(ColorMap::viridis),
                                  make_ramp(ColorMap::inferno), make_ramp(ColorMap::gray)};
    return ramps.at(static_cast<std::size_t>(map));
}

std::vector<Rgba> material_colors(std::span<const Material> materials) {
    std::vector<Rgba> colors;
    for (std::size_t i = 0; i <= materials.size(); ++i) {
        // The golden angle keeps any number of hues apart.
        const double hue = glm::radians(250 + 137.5 * static_cast<double>(i));
        const glm::ivec3 spare{255.0 *
                               from_oklab({0.76, 0.13 * std::cos(hue), 0.13 * std::sin(hue)})};
        const auto own = i > 0 ? parse_color(materials[i - 1].color.value_or("")) : std::nullopt;
        colors.emplace_back(own.value_or(spare), 255);
    }
    return colors;
}

}  // namespace carom
