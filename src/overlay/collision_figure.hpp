#pragma once

#include "camera/pane.hpp"
#include "overlay/collision_parts.hpp"
#include "overlay/theme.hpp"

namespace carom {

/// As many as the eye can follow one by one.
inline constexpr std::size_t few_spheres = 30;

[[nodiscard]] inline ImU32 normal_color() {
    return theme::warning;
}
[[nodiscard]] inline ImU32 tangential_color() {
    return theme::axes[1];
}

/// The normal, and each velocity before and after with its normal and tangential parts. If the
/// scene has more than a few `spheres`, it fades behind the figure.
void draw_collision_figure(const Collision& collision, std::size_t spheres, const Pane& pane);

}  // namespace carom
