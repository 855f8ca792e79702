#include "viewer/widgets/widgets.hpp"

#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "viewer/gui_context.hpp"

namespace carom::test {
namespace {

/// One button in a Dear ImGui context that draws nowhere. A frame lasts a tenth of a second.
class Tooltips : public testing::Test {
protected:
    void SetUp() override {
        ImGui::GetIO().DeltaTime = 0.1F;
        ImGui::GetIO().Fonts->Build();
    }

    /// Holds the mouse so for a second, and returns whether a tooltip shows by then.
    bool shows_tooltip(ImVec2 pointer, bool is_down = false) {
        for (int frame = 0; frame < 10; ++frame) {
            ImGui::GetIO().MousePos = pointer;
            ImGui::GetIO().MouseDown[0] = is_down;
            ImGui::NewFrame();
            widgets_.begin_frame();
            begin_docked("panel", Vec2{0}, Vec2{200}, Vec2{0});
            widgets_.button("button", "Press", 100, "Its help.");
            ImGui::End();
            ImGui::EndFrame();
        }
        const ImGuiWindow* tooltip = ImGui::FindWindowByName("##Tooltip_00");
        return tooltip && tooltip->Active;
    }

    GuiContext gui_;
    Widgets widgets_;
};

TEST_F(Tooltips, StayAwayFromAClickUntilThePointerComesBack) {
    const ImVec2 on_button{50, 8};
    EXPECT_TRUE(shows_tooltip(on_button));
    EXPECT_FALSE(shows_tooltip(on_button, true));
    EXPECT_FALSE(shows_tooltip(on_button));
    EXPECT_FALSE(widgets_.tooltip_pending());
    EXPECT_FALSE(shows_tooltip({50, 100}));
    EXPECT_TRUE(shows_tooltip(on_button));
}

}  // namespace
}  // namespace carom::test
