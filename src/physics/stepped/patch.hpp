#pragma once

#include "physics/stepped/contact_lanes.hpp"

namespace carom::stepped {

/// Supported spheres this close, in radii, are taken into the solution before they touch.
inline constexpr double contact_margin = 0.03;

/// The links of one part of the scene, packed into blocks. They are coloured first, so that no two
/// in a block share a sphere.
class Patch {
public:
    /// Takes over these links, and their loads as impulses over `duration`. Writes where each sits.
    void pack(std::span<const std::uint32_t> links, const Grains& grains, const World& world,
              double duration, std::span<std::uint32_t> seats);
    void unpack(Grains& grains, double duration) const;

    [[nodiscard]] std::span<ContactBlock> blocks() { return {blocks_.data(), in_use_}; }
    [[nodiscard]] double normal_impulse(std::uint32_t seat) const {
        return blocks_[seat / ContactBlock::lanes].normal_impulse[seat % ContactBlock::lanes];
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_in(blocks_); }

private:
    void add_block(std::span<const std::uint32_t> links, const Grains& grains, const World& world,
                   double duration, std::span<std::uint32_t> seats);

    LargeArray<ContactBlock> blocks_;
    std::size_t in_use_ = 0;
};

}  // namespace carom::stepped
