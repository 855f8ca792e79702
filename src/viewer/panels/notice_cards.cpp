#include "viewer/panels/notice_cards.hpp"

#include <algorithm>

#include "base/translation.hpp"

namespace carom {

void draw_notices(const Session& session, const Viewport& area, std::string_view hint,
                  Widgets& widgets) {
    if (session.notices.shown().empty() && hint.empty()) return;
    const auto room = static_cast<float>(area.size.x);
    float width = ImGui::CalcTextSize(std::string(hint).c_str()).x;
    for (const Notice& notice : session.notices.shown())
        width = std::max(width, ImGui::CalcTextSize(notice.text.c_str()).x);
    width = std::min(width + em(2.2F),
                     std::clamp(room - em(28), std::min(room - em(1.6F), em(22)), em(36)));
    begin_card("notices", area, {0.5, 1}, width, false);
    for (const Notice& notice : session.notices.shown()) {
        wrapped_text(notice.text, notice.is_warning ? theme::warning : theme::text);
        widgets.describe(notice.is_warning ? "warning" : "notice", {});
    }
    if (!hint.empty()) wrapped_text(hint, theme::dim);
    ImGui::End();
}

void draw_progress(const Viewport& viewport, double share) {
    begin_card("progress", viewport, {0.5, 0.5}, em(16), false);
    text(tr("Placing the spheres…"));
    ImGui::ProgressBar(static_cast<float>(share), {-1, em(0.4F)}, "");
    ImGui::End();
}

}  // namespace carom
