#pragma once

#include "physics/stepped/contact_lanes.hpp"

namespace carom::stepped {

/// The pairs of one part of the scene, packed into blocks. They are coloured, so that no two in a
/// block share a sphere. Blocks follow the order of the pairs, and so of the spheres in memory.
class Patch {
public:
    /// Takes over these pairs, and their loads as impulses over `duration`. Writes where each sits.
    void pack(std::span<const std::uint32_t> pairs, const Grains& grains, const World& world,
              double duration, std::span<std::uint32_t> seats);
    void unpack(Grains& grains, double duration) const;

    [[nodiscard]] Blocks blocks() { return {{blocks_.data(), in_use_}, rolling_}; }
    [[nodiscard]] double normal_impulse(std::uint32_t seat) const {
        return blocks_[seat / ContactBlock::lanes].normal_impulse[seat % ContactBlock::lanes];
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_in(blocks_, rolling_, numbers_); }

private:
    /// Returns its number.
    std::uint32_t add_block(bool on_boundaries);

    LargeArray<ContactBlock> blocks_;
    LargeArray<RollingBlock> rolling_;
    std::vector<std::array<std::uint32_t, ContactBlock::lanes>> numbers_;  // Of the pairs.
    std::uint32_t in_use_ = 0;
};

}  // namespace carom::stepped
