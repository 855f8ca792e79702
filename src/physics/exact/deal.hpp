#pragma once

#include "base/parallel.hpp"
#include "physics/exact/tile_report.hpp"

namespace carom::exact {

/// Gives each sphere a tile that owns it, and lists it in the halos of the others near it.
class Deal {
public:
    /// One thread does the `chore` meanwhile, if there is one.
    void make(const Bodies& bodies, const World& world, const TilePlan& plan,
              const Workers& workers, const std::function<void()>& chore);

    /// By slot.
    [[nodiscard]] std::span<const std::uint16_t> owners() const { return owners_; }
    /// How many spheres the tiles before this one own.
    [[nodiscard]] std::size_t owned_before(std::size_t tile) const { return owned_before_[tile]; }
    /// In all halos together.
    [[nodiscard]] std::size_t copy_count() const;
    /// The slots of a tile's own spheres and of its copies.
    void list_members(std::size_t tile, LargeArray<std::uint32_t>& members) const;

private:
    /// What one tile gets of one chunk of slots.
    struct Hand {
        std::size_t owned = 0;
        std::vector<std::uint32_t> copies;
    };

    void deal_chunk(const Bodies& bodies, const World& world, const TilePlan& plan,
                    std::uint32_t first, std::uint32_t end);

    std::vector<Region> regions_;            // By tile.
    std::vector<std::size_t> owned_before_;  // Likewise.
    LargeArray<std::uint16_t> owners_;
    std::vector<Hand> hands_;  // By chunk, then by tile.
};

}  // namespace carom::exact
