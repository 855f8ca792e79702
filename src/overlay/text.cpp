#include "overlay/text.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"

namespace carom {

std::string number_text(double number, int digits) {
    const double size = std::abs(number);
    const bool is_long_integer = size >= std::pow(10, digits) - 0.5 && size < 1e8;
    const std::string plain =
        is_long_integer ? fmt::format("{:.0f}", size) : fmt::format("{:.{}g}", size, digits);
    return (number < 0 ? "−" : "") + localized(plain);
}

std::string capitalized(std::string name) {
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z')
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    return name;
}

Vec2 size_of(std::string_view text) {
    const ImVec2 size = ImGui::CalcTextSize(std::string(text).c_str());
    return {size.x, size.y};
}

void draw_text(std::string_view text, Vec2 place, Vec2 anchor, ImU32 color) {
    ImGui::GetBackgroundDrawList()->AddText(to_imgui(floor(place - anchor * size_of(text))), color,
                                            std::string(text).c_str());
}

std::string broken_to_fit(std::string_view text, float width) {
    std::string lines(text);
    std::size_t start = 0;
    for (std::size_t gap = lines.find(' '); gap != std::string::npos;) {
        const std::size_t next = lines.find(' ', gap + 1);
        start = std::max(start, lines.rfind('\n', gap) + 1);
        if (size_of(std::string_view(lines).substr(0, next).substr(start)).x > width - 1) {
            lines[gap] = '\n';
            start = gap + 1;
        }
        gap = next;
    }
    return lines;
}

}  // namespace carom
