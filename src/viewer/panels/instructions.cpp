#include "viewer/panels/instructions.hpp"

#include "base/translation.hpp"

namespace carom {

void draw_instructions(const Scene& scene, Widgets& widgets, bool& folded) {
    ImGui::PushFont(theme::heading_font());
    wrapped_text(scene.title.empty() ? tr("About this scene") : tr_scene(scene.title),
                 theme::accent);
    ImGui::PopFont();
    if (ImGui::IsItemClicked()) folded = !folded;
    widgets.describe("title",
                     folded ? tr("Click to show the description.") : tr("Click to fold it away."));
    if (folded || scene.description.empty()) return;
    wrapped_text(tr_scene(scene.description));
    widgets.describe("instructions", {});
}

}  // namespace carom
