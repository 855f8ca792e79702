#include "viewer/widgets/typography.hpp"

#include <algorithm>

#include "base/translation.hpp"
#include "io/numbers.hpp"
#include "viewer/widgets/layout.hpp"

namespace carom {

std::optional<double> parse_typed_number(std::string_view typed) {
    std::string digits(trimmed(typed));
    if (digits.starts_with("−")) digits.replace(0, std::string_view("−").size(), "-");
    // English 1,000 and Portuguese 1.000 may mean one or a thousand.
    const std::size_t mark = digits.find(localized(".") == "." ? ',' : '.');
    const std::size_t first = digits.find_first_not_of("+-");
    if (mark != std::string::npos && mark + 4 == digits.size() && mark > first &&
        mark <= first + 3 && digits[first] != '0' &&
        digits.find_first_not_of("0123456789", mark + 1) == std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(digits, ',', '.');
    return parse_number(digits);
}

void text(std::string_view content, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string(content).c_str());
    ImGui::PopStyleColor();
}

void wrapped_text(std::string_view content, ImU32 color, float width) {
    if (width == 0) width = ImGui::GetContentRegionAvail().x;
    // A word that is longer than the line is still broken.
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    text(broken_to_fit(content, width), color);
    ImGui::PopTextWrapPos();
}

void right_aligned(std::string_view content, float right, ImU32 color) {
    ImGui::SameLine(right - ImGui::CalcTextSize(std::string(content).c_str()).x);
    text(content, color);
}

void heading(std::string_view title, std::string_view remark) {
    const float right = right_edge();
    ImGui::PushFont(theme::heading_font());
    text(title);
    ImGui::PopFont();
    if (!remark.empty()) right_aligned(remark, right, theme::dim);
}

void section(std::string_view title, std::string_view remark) {
    draw_rule();
    heading(title, remark);
}

}  // namespace carom
