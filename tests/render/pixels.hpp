#pragma once

#include <stb_image.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "render/image.hpp"

namespace carom::test {

[[nodiscard]] inline Image read_png(const std::filesystem::path& file) {
    Image image;
    unsigned char* bytes = stbi_load(file.c_str(), &image.size.x, &image.size.y, nullptr, 4);
    if (!bytes) return {};
    image.pixels.resize(static_cast<std::size_t>(image.size.x) * image.size.y);
    std::memcpy(image.pixels.data(), bytes, image.pixels.size() * sizeof(Rgba));
    stbi_image_free(bytes);
    return image;
}

/// Left, top, right and bottom.
[[nodiscard]] inline Image part_of(const Image& image, glm::ivec4 bounds) {
    Image part{{bounds[2] - bounds[0], bounds[3] - bounds[1]}};
    for (int y = bounds[1]; y < bounds[3]; ++y) {
        for (int x = bounds[0]; x < bounds[2]; ++x) part.pixels.push_back(image.at(x, y));
    }
    return part;
}

/// The share of pixels with a strong colour, which only spheres have.
[[nodiscard]] inline double colorful_share(const Image& image) {
    const auto count = std::ranges::count_if(image.pixels, [](Rgba p) {
        return std::max({p.r, p.g, p.b}) - std::min({p.r, p.g, p.b}) > 50;
    });
    return static_cast<double>(count) / static_cast<double>(image.pixels.size());
}

}  // namespace carom::test
