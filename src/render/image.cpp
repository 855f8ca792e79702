#include "render/image.hpp"

#include <glad/gl.h>
#include <stb_image_write.h>

#include <algorithm>
#include <new>

namespace carom {

Image Image::read(glm::ivec2 size) {
    Image image{size, std::vector<Rgba>(static_cast<std::size_t>(size.x) * size.y)};
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    const auto row = [&](std::ptrdiff_t y) { return image.pixels.begin() + y * size.x; };
    for (int y = 0; y < size.y / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
    for (Rgba& pixel : image.pixels) pixel.a = 255;
    return image;
}

std::string Image::png() const {
    std::string bytes;
    const auto append = [](void* into, void* data, int count) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data), count);
    };
    if (stbi_write_png_to_func(append, &bytes, size.x, size.y, 4, pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

}  // namespace carom
