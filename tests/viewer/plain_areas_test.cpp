#include "viewer/input/plain_areas.hpp"

#include <gtest/gtest.h>
#include <imgui_impl_opengl3.h>

#include "overlay/theme.hpp"
#include "platform/headless_context.hpp"
#include "render/framebuffer.hpp"
#include "render/image.hpp"
#include "viewer/gui_context.hpp"

namespace carom::test {
namespace {

/// Overlapping rectangles, of which three are large, opaque and square.
class PlainAreas : public testing::TestWithParam<float> {
protected:
    void SetUp() override {
        ImGui::GetIO().DisplayFramebufferScale = {GetParam(), GetParam()};
        ImGui_ImplOpenGL3_Init(overlay_shader_version);
        texture_.resize(glm::vec2{400, 300} * GetParam());
    }
    void TearDown() override { ImGui_ImplOpenGL3_Shutdown(); }

    static ImDrawData& figures() {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui::NewFrame();
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        list.AddRectFilled({0, 0}, {400, 300}, IM_COL32(26, 29, 38, 255));
        list.AddText({10, 30}, IM_COL32_WHITE, "Partly hidden");
        list.AddRectFilled({40.2F, 20.9F}, {200.8F, 150.1F}, IM_COL32(200, 30, 40, 255));
        list.AddRectFilled({100, 60}, {300, 200}, IM_COL32(0, 255, 0, 128));
        list.AddRectFilled({20, 160}, {180, 290}, IM_COL32(0, 0, 255, 255), 12);
        list.AddRectFilled({50, 50}, {60, 60}, IM_COL32_WHITE);
        list.PushClipRect({220, 100}, {340, 260});
        list.AddRectFilled({200, 120}, {450, 350}, IM_COL32(250, 200, 10, 255));
        list.AddText({230, 130}, IM_COL32_BLACK, "On top");
        list.PopClipRect();
        ImGui::Render();
        return *ImGui::GetDrawData();
    }

    Image picture_of(ImDrawData& data) {
        framebuffer_.bind();
        glClearColor(1, 0, 1, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(&data);
        return Image::read(texture_.size());
    }

    HeadlessContext context_;
    GuiContext gui_;
    Texture texture_{Texture::Holds::colors};
    Framebuffer framebuffer_{texture_};
};

TEST_P(PlainAreas, AreClearedToThePixelsThatDrawingGives) {
    figures();
    const Image drawn = picture_of(figures());
    ImDrawData& data = figures();
    clear_plain_areas_instead(data);
    const auto clears = [](const ImDrawCmd& command) { return command.UserCallback != nullptr; };
    EXPECT_EQ(std::ranges::count_if(data.CmdLists[0]->CmdBuffer, clears), 3);
    EXPECT_TRUE(picture_of(data).pixels == drawn.pixels);
}

INSTANTIATE_TEST_SUITE_P(AtEachDensity, PlainAreas, testing::Values(1.0F, 1.5F, 2.0F));

}  // namespace
}  // namespace carom::test
