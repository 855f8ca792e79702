#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <glm/vec2.hpp>
#include <vector>

#include "base/floats.hpp"

namespace carom {

/// Pixels from `left` and `bottom` up to, but not including, `right` and `top`.
struct PixelBox {
    std::uint16_t left;
    std::uint16_t right;
    std::uint16_t bottom;
    std::uint16_t top;

    [[nodiscard]] bool empty() const { return left >= right || bottom >= top; }
};

/// The pixels within `radius` of `center`, which is theirs at whole numbers.
struct PixelDisc {
    glm::vec2 center;
    float radius;

    /// Around the part of it that a picture holds.
    [[nodiscard]] PixelBox box_within(glm::vec2 size) const {
        const Floats sides =
            Floats{center.x, center.x, center.y, center.y} + Floats{-1, 1, -1, 1} * radius;
        const Ints box =
            truncated(clamped(sides + 1, Floats{}, Floats{size.x, size.x, size.y, size.y}));
        const auto side = [&](int i) { return static_cast<std::uint16_t>(box[i]); };
        return {side(0), side(1), side(2), side(3)};
    }

    /// A bit for each of its pixels in a square of 8 × 8, with a byte for each row.
    [[nodiscard]] std::uint64_t in_square(unsigned left, unsigned bottom) const {
        std::array<std::uint8_t, 8> rows{};
        for (unsigned first = 0; first < 8; first += 4) {
            const Floats rise = static_cast<float>(bottom + first) - center.y + Floats{0, 1, 2, 3};
            const Floats room = (radius - rise) * (radius + rise);
            const Floats start = Floats{} + (static_cast<float>(left) - center.x);
            Ints inside{};
            for (int column = 0; column < 8; ++column) {
                const Floats run = start + static_cast<float>(column);
                inside |= (run * run <= room) & (1 << column);
            }
            for (unsigned i = 0; i < 4; ++i) rows[first + i] = static_cast<std::uint8_t>(inside[i]);
        }
        return std::bit_cast<std::uint64_t>(rows);
    }
};

/// A bit for each pixel, set while the pixel is open. The bytes of a strip eight pixels wide follow
/// each other, so that one word holds a square of 8 × 8. Boxes must not be empty.
class CoverageMask {
public:
    void open_all(glm::ivec2 size) {
        size_ = size;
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
        return any_open_among(box, [](unsigned /*strip*/, unsigned /*row*/) { return ~0ULL; });
    }

    /// Likewise for a disc in that box.
    [[nodiscard]] bool any_open(PixelBox box, PixelDisc disc) const {
        return any_open_among(
            box, [&](unsigned strip, unsigned row) { return disc.in_square(8 * strip, row); });
    }

    void cover(PixelDisc disc) {
        const PixelBox box = disc.box_within(size_);
        for (unsigned strip = box.left / 8; strip * 8 < box.right; ++strip) {
            for (unsigned row = box.bottom; row < box.top; row += 8) {
                std::uint8_t* square = &bytes_[strip * strip_length_ + row];
                const std::uint64_t open = word_at(square) & ~disc.in_square(8 * strip, row);
                std::memcpy(square, &open, sizeof open);
            }
        }
    }

private:
    /// `among` gives the pixels of a square that count.
    template <class Among>
    [[nodiscard]] bool any_open_among(PixelBox box, Among among) const {
        for (unsigned strip = box.left / 8; strip * 8 < box.right; ++strip) {
            for (unsigned row = box.bottom; row < box.top; row += 8) {
                const std::uint64_t open =
                    open_in(strip, row, columns_of(box, strip), std::min(8U, box.top - row));
                if (open != 0 && (open & among(strip, row)) != 0) return true;
            }
        }
        return false;
    }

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

    glm::vec2 size_{0};
    std::vector<std::uint8_t> bytes_;
    std::size_t strip_length_ = 0;
};

}  // namespace carom
