#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>

// The records of a GSD file, as its specification lays them out. A file is a header, a list of
// names, an index, and chunks. Each chunk is a named table of numbers that belongs to one frame.

namespace carom::gsd {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint64_t magic = 0x65DF'65DF'65DF'65DF;
/// The size of the list of names is counted in these.
inline constexpr std::uint64_t name_block = 64;

[[nodiscard]] constexpr std::uint32_t version(std::uint32_t major, std::uint32_t minor) {
    return major << 16U | minor;
}

struct Header {
    std::uint64_t magic = gsd::magic;
    std::uint64_t index_place = 0;
    std::uint64_t index_room = 0;  ///< In entries.
    std::uint64_t names_place = 0;
    std::uint64_t name_blocks = 0;
    std::uint32_t schema_version = version(1, 4);
    std::uint32_t file_version = version(2, 0);
    std::array<char, 64> application{"carom"};
    std::array<char, 64> schema{"hoomd"};
    std::array<char, 80> unused{};
};

enum class Type : std::uint8_t { u8 = 1, u16, u32, u64, i8, i16, i32, i64, f32, f64, text };

/// Where one chunk is. The index lists them by frame and then by name, and ends at a place of 0.
struct Entry {
    std::uint64_t frame = 0;
    std::uint64_t rows = 0;
    std::uint64_t place = 0;
    std::uint32_t columns = 0;
    std::uint16_t name = 0;
    Type type = Type::u8;
    std::uint8_t flags = 0;
};

static_assert(sizeof(Header) == 256 && sizeof(Entry) == 32);

/// Calls `use` with a zero of the type's C++ counterpart. Returns false for an unknown type.
template <class Use>
bool with_type(Type type, Use use) {
    switch (type) {
        // clang-format off
        case Type::u8: case Type::text: use(std::uint8_t{}); return true;
        case Type::u16: use(std::uint16_t{}); return true;
        case Type::u32: use(std::uint32_t{}); return true;
        case Type::u64: use(std::uint64_t{}); return true;
        case Type::i8: use(std::int8_t{}); return true;
        case Type::i16: use(std::int16_t{}); return true;
        case Type::i32: use(std::int32_t{}); return true;
        case Type::i64: use(std::int64_t{}); return true;
        case Type::f32: use(float{}); return true;
        case Type::f64: use(double{}); return true;
            // clang-format on
    }
    return false;
}

template <class Number>
[[nodiscard]] constexpr Type type_of() {
    if (std::is_floating_point_v<Number>) return sizeof(Number) == 4 ? Type::f32 : Type::f64;
    const Type narrowest = std::is_signed_v<Number> ? Type::i8 : Type::u8;
    return static_cast<Type>(static_cast<int>(narrowest) + std::countr_zero(sizeof(Number)));
}

}  // namespace carom::gsd
