#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/floats.hpp"
#include "base/large_array.hpp"

namespace carom {

/// For each cell, a list of the spheres that have moved into it during the window. Most are empty.
class Migrants {
public:
    static constexpr int cells_at_once = 56;
    void reset(std::size_t cells, std::size_t spheres) {
        occupied_.assign(cells / 8 + sizeof(std::uint64_t) + 1, 0);
        resize_anew(first_, cells);
        resize_anew(next_, spheres);
    }

    void add(std::uint32_t cell, std::uint32_t slot) {
        next_[slot] = is_occupied(cell) ? first_[cell] : none;
        first_[cell] = slot;
        occupied_[cell / 8] |= 1U << cell % 8;
    }

    /// Does nothing if the sphere is no migrant there.
    void remove(std::uint32_t cell, std::uint32_t slot) {
        if (!is_occupied(cell)) return;
        std::uint32_t* link = &first_[cell];
        while (*link != none && *link != slot) link = &next_[*link];
        if (*link == slot) *link = next_[slot];
        if (first_[cell] == none) occupied_[cell / 8] &= ~(1U << cell % 8);
    }

    /// In any of four runs, each of `more` cells after its first. `more` is under `cells_at_once`.
    [[nodiscard]] bool are_in(Ints first_cells, int more) const {
        std::uint64_t bits = 0;
        for (int run = 0; run < 4; ++run) bits |= bits_from(first_cells[run]);
        return (bits & ((2ULL << more) - 1)) != 0;
    }

    template <class Visit>
    void visit(std::uint32_t first_cell, std::uint32_t last_cell, Visit visit) const {
        for (; first_cell <= last_cell; first_cell += cells_at_once) {
            for (std::uint64_t bits =
                     bits_of(first_cell, std::min(last_cell, first_cell + cells_at_once - 1));
                 bits != 0; bits &= bits - 1) {
                for (std::uint32_t migrant = first_[first_cell + std::countr_zero(bits)];
                     migrant != none; migrant = next_[migrant])
                    visit(migrant);
            }
        }
    }

private:
    static constexpr std::uint32_t none = ~0U;

    [[nodiscard]] bool is_occupied(std::uint32_t cell) const { return bits_of(cell, cell) != 0; }

    [[nodiscard]] std::uint64_t bits_from(std::uint32_t cell) const {
        static_assert(std::endian::native == std::endian::little);
        std::uint64_t bits = 0;
        std::memcpy(&bits, &occupied_[cell / 8], sizeof bits);
        return bits >> cell % 8;
    }

    [[nodiscard]] std::uint64_t bits_of(std::uint32_t first_cell, std::uint32_t last_cell) const {
        return bits_from(first_cell) & ((2ULL << (last_cell - first_cell)) - 1);
    }

    std::vector<std::uint8_t> occupied_;  // A bit for each cell.
    LargeArray<std::uint32_t> first_;     // By cell.
    LargeArray<std::uint32_t> next_;      // By slot.
};

}  // namespace carom
