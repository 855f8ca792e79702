#include "viewer/dialogs/radius_dialog.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

void RadiusDialog::ask(RadiusQuestion question) {
    question_ = std::move(question);
    // Nothing is filled in, so that no result rests on a value that nobody chose.
    if (question_.problem.empty()) typed_.clear();
}

bool RadiusDialog::read_field() {
    radius_ = parse_typed_number(typed_).value_or(0);
    if (radius_ > 0) return true;
    question_.problem = tr("Choose a value, or type a number above 0, such as 0.5.");
    return false;
}

RadiusDialog::Answer RadiusDialog::draw(Widgets& widgets) {
    heading(tr("How large are the spheres?"));
    wrapped_text(
        tr("The file gives no radius. The picture uses a guess, but the results of a simulation "
           "depend on the true value."),
        theme::dim);
    ImGui::Spacing();
    for (std::size_t i = 0; i < question_.suggestions.size(); ++i) {
        const auto& [radius, packing, reason] = question_.suggestions[i];
        const std::string digits = localized(fmt::format("{}", radius));
        if (widgets.choice(fmt::format("radius.suggestion.{}", i), digits.c_str(), digits == typed_,
                           em(6.3F), {})) {
            typed_ = digits;
        }
        ImGui::SameLine();
        wrapped_text(tr("{}; packing {}", reason, number_text(packing, 3)), theme::dim);
    }
    KeyRows::label(tr("Radius"), 7.55F);
    const auto entered = widgets.field("radius.value", typed_, equal_width(1), {});
    typed_ = entered.value_or(typed_);
    if (!question_.problem.empty()) {
        wrapped_text(question_.problem, theme::warning);
        widgets.describe("radius.problem", {});
    }
    ImGui::Spacing();
    const float width = equal_width(2);
    const bool confirmed = widgets.choice("radius.confirm", tr("Simulate"), true, width, {});
    ImGui::SameLine();
    if (widgets.button("radius.cancel", tr("Only show it"), width, {})) return Answer::cancel;
    return confirmed && read_field() ? Answer::simulate : Answer::none;
}

}  // namespace carom
