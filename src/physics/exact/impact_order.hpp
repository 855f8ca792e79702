#pragma once

#include "base/parallel.hpp"
#include "physics/exact/tile_report.hpp"

namespace carom::exact {

/// Where an impact is reported.
struct Turn {
    std::uint32_t tile;
    std::uint32_t place;
};

/// Merges the tiles' impacts by time, less those that are withdrawn. The order of two that have one
/// time in two tiles is unknown, so the turns stop short of the first such tie. Returns whether
/// there is one.
bool put_in_order(std::span<const TileReport> reports, const WindowScale& window,
                  const Workers& workers, LargeArray<Turn>& turns);

}  // namespace carom::exact
