#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <glm/vec2.hpp>
#include <vector>

namespace carom {

/// Pixels from `left` and `bottom` up to, but not including, `right` and `top`.
struct PixelBox {
    std::uint16_t left;
    std::uint16_t right;
    std::uint16_t bottom;
    std::uint16_t top;

    [[nodiscard]] bool empty() const { return left >= right || bottom >= top; }
};

/// A bit for each pixel, set while the pixel is open. The bytes of a strip eight pixels wide follow
/// each other, so that one word holds a square of 8 × 8. Boxes must not be empty.
class CoverageMask {
public:
    void open_all(glm::ivec2 size) {
        strip_length_ = size.y + 8;
        bytes_.assign(strip_length_ * (size.x / 8 + 2), 0xFF);
    }

    [[nodiscard]] bool any_open(PixelBox box) const {
        const unsigned width = box.right - box.left;
        const unsigned height = box.top - box.bottom;
        if (width <= 8 && height <= 8) {
            // Most boxes are small, and for them no branch depends on the size.
            const unsigned columns = ((1U << width) - 1) << box.left % 8U;
            return (open_in(box.left / 8, box.bottom, columns & 0xFFU, height) |
                    open_in(box.left / 8 + 1, box.bottom, columns >> 8U, height)) != 0;
        }
        for (unsigned strip = box.left / 8; strip * 8 < box.right; ++strip) {
            for (unsigned row = box.bottom; row < box.top; row += 8) {
                if (open_in(strip, row, columns_of(box, strip), std::min(8U, box.top - row)) != 0)
                    return true;
            }
        }
        return false;
    }

    void cover(PixelBox box) {
        for (unsigned strip = box.left / 8; strip * 8 < box.right; ++strip) {
            const auto others = static_cast<std::uint8_t>(~columns_of(box, strip));
            for (unsigned row = box.bottom; row < box.top; ++row)
                bytes_[strip * strip_length_ + row] &= others;
        }
    }

private:
    [[nodiscard]] static unsigned columns_of(PixelBox box, unsigned strip) {
        const unsigned first = std::max<unsigned>(box.left, strip * 8) - strip * 8;
        const unsigned end = std::min(box.right - strip * 8, 8U);
        return (1U << end) - (1U << first);
    }

    [[nodiscard]] static std::uint64_t word_at(const std::uint8_t* bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    [[nodiscard]] std::uint64_t open_in(unsigned strip, unsigned row, unsigned columns,
                                        unsigned rows) const {
        static constexpr std::array<std::uint8_t, 16> half_set{255, 255, 255, 255,
                                                               255, 255, 255, 255};
        constexpr std::uint64_t each_row = 0x0101010101010101;
        return word_at(&bytes_[strip * strip_length_ + row]) & word_at(&half_set[8 - rows]) &
               columns * each_row;
    }

    std::vector<std::uint8_t> bytes_;
    std::size_t strip_length_ = 0;
};

}  // namespace carom
