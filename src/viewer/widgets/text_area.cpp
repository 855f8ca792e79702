#include "viewer/widgets/text_area.hpp"

#include <algorithm>

#include "viewer/widgets/widgets.hpp"

namespace carom {

void WrappedText::follow(std::string_view edited) {
    const auto head =
        static_cast<std::size_t>(std::ranges::mismatch(shown, edited).in1 - shown.begin());
    const std::string_view old_rest = std::string_view(shown).substr(head);
    const std::string_view new_rest = edited.substr(head);
    const auto tail =
        static_cast<std::size_t>(std::ranges::mismatch(old_rest.rbegin(), old_rest.rend(),
                                                       new_rest.rbegin(), new_rest.rend())
                                     .in1 -
                                 old_rest.rbegin());
    text.replace(head, old_rest.size() - tail, new_rest.substr(0, new_rest.size() - tail));
    shown = broken_to_fit(text, width);
}

std::optional<std::string> Widgets::text_area(const std::string& name, const std::string& shown,
                                              int lines, std::string_view tooltip) {
    constexpr std::size_t room_to_grow = 8192;
    const ImGuiStyle& style = ImGui::GetStyle();
    const ImVec2 size{equal_width(1), em(static_cast<float>(lines)) + 2 * style.FramePadding.y};
    const float width = size.x - 2 * style.FramePadding.x - style.ScrollbarSize - em(0.3F);
    WrappedText& draft =
        text_areas_.try_emplace(name, WrappedText{shown, broken_to_fit(shown, width), width})
            .first->second;
    const auto wrap_again = [](ImGuiInputTextCallbackData* field) {
        WrappedText& wrapped = *static_cast<WrappedText*>(field->UserData);
        const std::string_view edited(field->Buf, field->BufTextLen);
        if (edited != wrapped.shown) wrapped.follow(edited);
        field->BufDirty = edited != wrapped.shown;
        std::ranges::copy(wrapped.shown, field->Buf);
        return 0;
    };
    std::string buffer = draft.shown + std::string(room_to_grow, '\0');
    ImGui::InputTextMultiline(("##" + name).c_str(), buffer.data(), buffer.size(), size,
                              ImGuiInputTextFlags_CallbackAlways, wrap_again, &draft);
    const bool active = ImGui::IsItemActive();
    describe(name, tooltip);
    // The new text may push the rows below it down, so a click on one of those ends first.
    const bool is_clicked_below =
        ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::GetIO().MousePos.y > ImGui::GetItemRectMax().y;
    if (active || is_clicked_below) return std::nullopt;
    const WrappedText finished = text_areas_.extract(name).mapped();
    // Escape brings back the text at focus, without the callback.
    const bool cancelled = finished.shown != buffer.substr(0, buffer.find('\0'));
    return cancelled || finished.text == shown ? std::nullopt : std::optional(finished.text);
}

}  // namespace carom
