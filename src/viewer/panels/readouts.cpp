#include "viewer/panels/readouts.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"

namespace carom {
namespace {

std::string optional_text(std::optional<double> value, int digits = 4) {
    return value ? number_text(*value, digits) : "–";
}

struct ReadoutRow {
    Widgets& widgets;

    void operator()(std::string_view name, const std::string& value, std::string_view help) const {
        const float right = right_edge() - ImGui::GetCursorPosX();
        ImGui::BeginGroup();
        text(tr(name), theme::dim);
        right_aligned(value, right);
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

void draw_readouts(const Session& session, Widgets& widgets) {
    if (!session.frame()) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
    draw_rows(*session.frame(), {widgets});
    ImGui::PopStyleVar();
}

}  // namespace carom
