#include "viewer/state/window_layout.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// In heights of the font.
constexpr double panel_width = 20;
constexpr double closed_panel_width = 16;
constexpr Vec2 room_for_everything{44, 27};
constexpr double room_beside_panel = 18;
constexpr double time_bar_height = 2.75;
constexpr double time_bar_second_row = 1.8;
constexpr double room_for_one_time_row = 34;
constexpr double least_plot_height = 11;

/// `left` is what the scene and the strip share, at a `width`.
double strip_height(const WindowLayout::Needs& needs, double width, double left) {
    if (needs.strip == WindowLayout::Strip::none) return 0;
    if (needs.strip == WindowLayout::Strip::tall) return 0.65 * left;
    // Large text would otherwise leave nothing of the chart between its labels.
    const double share = left < 23 * needs.em ? 0.42 : 0.36;
    const double spare = left - needs.window.x * needs.window.y / 2 / width;
    return std::min(std::max(spare, least_plot_height * needs.em), share * left);
}

}  // namespace

WindowLayout::WindowLayout(const Needs& needs) {
    const Vec2 window = needs.window;
    const Vec2 ems = window / needs.em;
    has_drawer = any(lessThan(ems, room_for_everything));
    drawer_closed = has_drawer && !needs.drawer_open;
    is_stacked = has_drawer && (ems.x < closed_panel_width + room_beside_panel || ems.x < ems.y);

    Vec2 corner{0, drawer_closed ? 0 : needs.toolbar};
    double foot = window.y;
    if (!is_stacked) {
        const double width = needs.em * (drawer_closed ? closed_panel_width : panel_width);
        panel = {corner, {std::round(width), window.y - corner.y}};
        corner.x = panel.size.x;
    } else if (drawer_closed) {
        panel = {corner, {window.x, std::round(std::min(needs.banner, 0.4 * window.y))}};
        corner.y = panel.size.y;
    } else {
        foot = std::round(corner.y + 0.45 * (window.y - corner.y));
        panel = {{0, foot}, {window.x, window.y - foot}};
    }

    const double width = std::max(window.x - corner.x, 1.0);
    const bool has_two_rows = is_stacked && width < room_for_one_time_row * needs.em;
    const double bar =
        std::round(needs.em * (time_bar_height + (has_two_rows ? time_bar_second_row : 0)));
    const double left = std::max(foot - corner.y - bar, 1.0);
    // An open sheet takes the plot's place.
    const double plot = foot < window.y ? 0 : std::floor(strip_height(needs, width, left));
    scene = {corner, {width, left - plot}};
    time_bar = {corner + Vec2{0, scene.size.y}, {width, bar}};
    strip = {time_bar.corner + Vec2{0, bar}, {width, plot}};
}

}  // namespace carom
