#pragma once

#include <algorithm>
#include <vector>

#include "render/pixels.hpp"
#include "support/process.hpp"

namespace carom::test {

/// Decodes a film with ffmpeg.
inline std::vector<Image> frames_of_film(const std::filesystem::path& film) {
    const Folder folder;
    Process({"ffmpeg", "-i", film, "-fps_mode", "passthrough", "%03d.png"}, folder.path()).wait();
    std::vector<Image> frames;
    for (const std::string& name : folder.names()) frames.push_back(read_png(folder / name));
    return frames;
}

/// How far right of a picture's middle its colourful pixels lie, on average.
inline double colorful_offset(const Image& image) {
    double sum = 0;
    int count = 0;
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
        const Rgba p = image.pixels[static_cast<std::size_t>(i)];
        if (std::max({p.r, p.g, p.b}) - std::min({p.r, p.g, p.b}) <= 50) continue;
        sum += i % image.size.x + 0.5;
        ++count;
    }
    return sum / count - image.size.x / 2.0;
}

}  // namespace carom::test
