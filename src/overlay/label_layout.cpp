#include "overlay/label_layout.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace carom {

LabelSpace& label_space() {
    static LabelSpace space;
    return space;
}

void begin_labels() {
    label_space().taken = std::exchange(label_space().reserved, {});
    constexpr ImGuiWindowFlags passing = ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_Popup |
                                         ImGuiWindowFlags_ChildWindow |
                                         ImGuiWindowFlags_NoBackground;
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
        if (!window->WasActive || (window->Flags & passing) != 0) continue;
        const Vec2 corner{window->Pos.x, window->Pos.y};
        label_space().taken.push_back({corner, corner + Vec2{window->Size.x, window->Size.y}});
    }
}

void reserve_space(const ScreenRect& figure) {
    label_space().taken.push_back(figure);
    label_space().reserved.push_back(figure);
}

bool claim_space(const ScreenRect& wanted) {
    const bool free = std::ranges::none_of(label_space().taken,
                                           [&](const ScreenRect& r) { return r.meets(wanted); });
    if (free) label_space().taken.push_back(wanted);
    return free;
}

std::optional<ScreenRect> place_label(ScreenRect wanted, const Pane& pane) {
    const auto inside = [&](const ScreenRect& rect) {
        return rect.moved(
            max(min(Vec2{0}, pane.corner + pane.size - rect.high), pane.corner - rect.low));
    };
    wanted = inside(wanted);
    if (claim_space(wanted)) return wanted;
    // The nearest free place lies against something that is there already.
    constexpr double gap = 2;
    std::vector<Vec2> moves;
    for (const ScreenRect& other : label_space().taken) {
        const Vec2 past = other.high - wanted.low + gap;
        const Vec2 before = other.low - wanted.high - gap;
        moves.insert(moves.end(), {{0, past.y}, {0, before.y}, {past.x, 0}, {before.x, 0}});
    }
    std::ranges::stable_sort(moves, {}, [](Vec2 move) { return length(move); });
    for (const Vec2 move : moves) {
        const ScreenRect place = inside(wanted.moved(move));
        if (claim_space(place)) return place;
    }
    return std::nullopt;
}

}  // namespace carom
