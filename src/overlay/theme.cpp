#include "overlay/theme.hpp"

#include <cmath>
#include <cstring>

namespace carom::theme {
namespace {

constexpr float font_pixels = 16;

void load_fonts(float scale) {
    // Latin, Greek, Cyrillic, punctuation, arrows and mathematics.
    static constexpr auto glyphs = std::to_array<ImWchar>(
        {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x209F, 0x2190, 0x2193, 0x2202, 0x2265, 0});
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    for (const EmbeddedFile& file : font_files()) {
        void* copy = ImGui::MemAlloc(file.content.size());  // The atlas takes it over.
        std::memcpy(copy, file.content.data(), file.content.size());
        atlas.AddFontFromMemoryTTF(copy, static_cast<int>(file.content.size()),
                                   std::round(font_pixels * scale), nullptr, glyphs.data());
    }
}

constexpr ImU32 rgb(unsigned hex) {
    return IM_COL32(hex >> 16U, hex >> 8U & 255U, hex & 255U, 255);
}

void set_palette() {
    const auto either = [](unsigned in_dark, unsigned in_light) {
        return rgb(light ? in_light : in_dark);
    };
    text = either(0xe0e4ec, 0x1b2030);
    dim = either(0x929bad, 0x566074);
    accent = either(0x68a4ff, 0x1f62d0);
    selected = either(0x3462b0, 0xa9c8fa);
    warning = either(0xff9682, 0xbb2d14);
    arc = either(0xffffff, 0x10141c);
    shadow = faded(either(0x0a0c10, 0xffffff), 0.8);
    panel = either(0x1a1d26, 0xeceff4);
    card = faded(panel, 0.88);
    well = either(0x2a2f3d, 0xd9dee8);
    rule = either(0x373e50, 0xc2c9d7);
    axes = {either(0xff7878, 0xcf3535), either(0x7dd782, 0x1f8434), either(0x73aaff, 0x2363d6)};
    series = {accent,
              either(0xffab5e, 0xcf6408),
              either(0x6fd6a0, 0x13875a),
              either(0xf583c0, 0xc23284),
              either(0xb79cff, 0x7447d1),
              either(0xe6d35c, 0x8c7a00)};
}

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    set(text, {ImGuiCol_Text});
    set(dim, {ImGuiCol_TextDisabled});
    set(panel, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    set(rgb(light ? 0xfafbfd : 0x222632), {ImGuiCol_PopupBg});
    set(well, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header});
    set(rule,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    set(selected, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                 ImGuiCol_PlotHistogram});
    set(IM_COL32(8, 9, 12, 150), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void apply(bool is_light, float scale, float density) {
    load_fonts(scale);
    use_palette(is_light);
    ImGuiStyle style;
    if (light) ImGui::StyleColorsLight(&style);
    set_colors(style);
    style.WindowPadding = {14, 11};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {7, 4};
    style.CellPadding = {5, 2};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 0;
    style.GrabMinSize = 9;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale / density);
    ImGui::GetStyle() = style;
    ImGui::GetIO().FontGlobalScale = 1 / density;
}

void use_palette(bool is_light) {
    light = is_light;
    set_palette();
}

ImFont* heading_font() {
    return ImGui::GetIO().Fonts->Fonts.back();
}

}  // namespace carom::theme
