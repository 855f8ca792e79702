#include "viewer/panels/readouts.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"

namespace carom {
namespace {

constexpr float table_width = 12.5F;

std::string optional_text(std::optional<double> value, int digits = 4) {
    return value ? number_text(*value, digits) : "–";
}

struct ReadoutRow {
    Widgets& widgets;

    void operator()(std::string_view name, const std::string& value, std::string_view help) const {
        ImGui::BeginGroup();
        text(tr(name), theme::dim);
        right_aligned(value, em(table_width) - 2 * ImGui::GetStyle().WindowPadding.x);
        ImGui::EndGroup();
        widgets.describe(fmt::format("shown.{}", lowercase(name).substr(0, 12)), help);
    }
};

void draw_ledger(const Measurements& m, const ReadoutRow& row) {
    if (m.dissipated_energy != 0)
        row(tr_later("Dissipated"), number_text(m.dissipated_energy),
            tr("Lost in impacts and to friction."));
    if (m.added_energy != 0)
        row(tr_later("Added"), number_text(m.added_energy),
            tr("The work of moving walls, the heat of thermal ones, and your edits."));
    row(tr_later("Drift"), number_text(m.energy_error, 1),
        tr("The share of the energy that is not accounted for."));
}

/// An obstacle has a name because someone wants to know its load.
void draw_loads(const Frame& frame, const ReadoutRow& row) {
    constexpr int most_loads = 4;
    const std::vector<Obstacle>& obstacles = frame.snapshot.obstacles;
    int shown = 0;
    for (std::size_t i = 0; i < obstacles.size() && shown < most_loads; ++i) {
        const std::optional<std::string>& name = obstacles[i].name;
        if (!name) continue;
        ++shown;
        const std::string label = tr("On {}", tr_scene(*name));
        const std::optional<Vec3> load = frame.load_on(i);
        row(size_of(label).x < em(6.5F) ? label : tr("On obstacle {}", i),
            load ? number_text(length(*load), 3) : "–",
            tr("The force of the spheres on {}, over the last second of playback.", *name));
    }
}

void draw_rows(const Frame& frame, const ReadoutRow& row) {
    const Measurements& m = frame.measurements;
    row(tr_later("Time"), number_text(m.time, 5), tr("The scene's clock."));
    row(tr_later("Energy"), number_text(m.kinetic_energy + m.potential_energy, 7),
        tr("Kinetic {} plus potential {}.", number_text(m.kinetic_energy),
           number_text(m.potential_energy)));
    if (!frame.timeline.is_file) draw_ledger(m, row);
    // Where it is conserved at 0, what is left is rounding.
    const double noise =
        1e-11 * std::sqrt(m.kinetic_energy *
                          (frame.snapshot.spheres.empty() ? 0 : frame.snapshot.spheres[0].mass));
    row(tr_later("Momentum"), number_text(length(m.momentum) < noise ? 0 : length(m.momentum)),
        tr("The length of the total momentum, ({}, {}, {}). Walls and gravity change it; "
           "impacts between spheres do not.",
           number_text(m.momentum.x), number_text(m.momentum.y), number_text(m.momentum.z)));
    row(tr_later("Temperature"), optional_text(m.temperature),
        tr("From the kinetic energy, with Boltzmann's constant 1."));
    if (frame.timeline.is_file) return;
    row(tr_later("Pressure"), optional_text(m.pressure, 3),
        tr("By the virial theorem, over the last second of playback."));
    draw_loads(frame, row);
    row(tr_later("Collisions/s"),
        frame.pace > 0 ? number_text(std::round(frame.collision_rate), 7) : "–",
        tr("Between spheres, in a second of real time."));
    row(tr_later("Solver"), tr_scene(m.solver), tr("Because {}.", tr(frame.solver_reason)));
}

}  // namespace

float card_margin(const Viewport& viewport) {
    return viewport.size.x < em(36) ? 0 : em(table_width + 0.8F);
}

void draw_title(const Session& session, Widgets& widgets, bool& folded) {
    const Scene& scene = session.scene();
    if ((scene.title.empty() && scene.description.empty()) || card_margin(session.viewport()) == 0)
        return;
    begin_card("title", session.viewport(), {0, 0}, em(14.5F), true);
    ImGui::PushFont(theme::heading_font());
    wrapped_text(scene.title.empty() ? tr("About this scene") : tr_scene(scene.title));
    ImGui::PopFont();
    if (ImGui::IsItemClicked()) folded = !folded;
    widgets.describe("title",
                     folded ? tr("Click to show the description.") : tr("Click to fold it away."));
    if (!folded && !scene.description.empty())
        wrapped_text(tr_scene(scene.description), theme::dim);
    ImGui::End();
}

float draw_measurements(const Session& session, Widgets& widgets) {
    if (!session.frame() || session.viewport().size.x < em(30)) return 0;
    begin_card("measurements", session.viewport(), {1, 0}, em(table_width), true);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
    draw_rows(*session.frame(), {widgets});
    ImGui::PopStyleVar();
    const float height = ImGui::GetWindowHeight() + em(0.5F);
    ImGui::End();
    return height;
}

void draw_notices(const Session& session, std::string_view hint, Widgets& widgets) {
    if (session.notices.shown().empty() && hint.empty()) return;
    const auto room = static_cast<float>(session.viewport().size.x);
    float width = ImGui::CalcTextSize(std::string(hint).c_str()).x;
    for (const Notice& notice : session.notices.shown())
        width = std::max(width, ImGui::CalcTextSize(notice.text.c_str()).x);
    width = std::min(width + em(2.2F), std::clamp(room - em(28), em(16), em(36)));
    begin_card("notices", session.viewport(), {0.5, 1}, width, false);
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
