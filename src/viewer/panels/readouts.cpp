#include "viewer/panels/readouts.hpp"

#include <fmt/format.h>

#include "analysis/motion_charts.hpp"
#include "base/translation.hpp"
#include "model/unit_labels.hpp"
#include "viewer/state/lesson_parts.hpp"

namespace carom {
namespace {

using Reading = std::optional<double>;

template <auto Member>
Reading reading_of(const Measurements& m) {
    if constexpr (std::is_same_v<decltype(Member), std::int64_t Measurements::*>) {
        return static_cast<double>(m.*Member);
    } else {
        return m.*Member;
    }
}

struct Readout {
    /// A volume and a pressure have one length less in 2D.
    enum class Kind { number, count, volume, pressure };

    std::string_view key;
    const char* label;
    const char* help;
    Reading (*read)(const Measurements&) = nullptr;  ///< Null if it is not one number.
    Dimension dimension;
    int digits = 4;
    Kind kind = Kind::number;
    bool needs_a_run = false;  ///< A file's frames do not have it.
};

constexpr Dimension no_unit{};

constexpr auto all_readouts = std::to_array<Readout>({
    {"time", tr_later("Time"), tr_later("The scene's clock."), reading_of<&Measurements::time>,
     dimension::time, 5},
    {"spheres", tr_later("Spheres"), tr_later("How many there are now: N."),
     reading_of<&Measurements::spheres>, no_unit, 0, Readout::Kind::count},
    {"volume", tr_later("Volume"), tr_later("That of the box as it is now: V."),
     reading_of<&Measurements::volume>, no_unit, 4, Readout::Kind::volume},
    {"free_volume", tr_later("Free volume"), tr_later("The room that obstacles leave."),
     reading_of<&Measurements::free_volume>, no_unit, 4, Readout::Kind::volume},
    {"temperature", tr_later("Temperature"),
     tr_later("From the kinetic energy, with Boltzmann's constant 1."),
     reading_of<&Measurements::temperature>, dimension::energy, 3},
    {"mean_temperature", tr_later("Mean temperature"),
     tr_later("Over the last second of playback."), reading_of<&Measurements::mean_temperature>,
     dimension::energy, 3, Readout::Kind::number, true},
    {"pressure", tr_later("Pressure"),
     tr_later("By the virial theorem, over the last second of playback."),
     reading_of<&Measurements::pressure>, no_unit, 3, Readout::Kind::pressure, true},
    {"wall_pressure", tr_later("Pressure on the walls"),
     tr_later("Over the last second of playback."), reading_of<&Measurements::wall_pressure>,
     no_unit, 3, Readout::Kind::pressure, true},
    {"compressibility", "PV/NT",
     tr_later("It is 1 for an ideal gas, and more where the spheres take up room."),
     reading_of<&Measurements::compressibility>, no_unit, 3, Readout::Kind::number, true},
    {"energy", tr_later("Energy"), tr_later("Kinetic plus potential."),
     [](const Measurements& m) -> Reading { return m.kinetic_energy + m.potential_energy; },
     dimension::energy, 6},
    {"kinetic_energy", tr_later("Kinetic energy"), tr_later("Of motion and of spin."),
     reading_of<&Measurements::kinetic_energy>, dimension::energy},
    {"potential_energy", tr_later("Potential energy"),
     tr_later("Of height, and of contacts that are pressed."),
     reading_of<&Measurements::potential_energy>, dimension::energy},
    {"dissipated_energy", tr_later("Dissipated"), tr_later("Lost in impacts and to friction."),
     reading_of<&Measurements::dissipated_energy>, dimension::energy, 4, Readout::Kind::number,
     true},
    {"added_energy", tr_later("Added"),
     tr_later("The work of moving walls, the heat of thermal ones, and your edits."),
     reading_of<&Measurements::added_energy>, dimension::energy, 4, Readout::Kind::number, true},
    {"energy_error", tr_later("Drift"),
     tr_later("The share of the energy that is not accounted for."),
     reading_of<&Measurements::energy_error>, no_unit, 1, Readout::Kind::number, true},
    {"impacts", tr_later("Impacts"), tr_later("So far, with those on walls."),
     [](const Measurements& m) -> Reading {
         return static_cast<double>(m.collisions + m.wall_collisions);
     },
     no_unit, 0, Readout::Kind::count, true},
    {"collisions", tr_later("Collisions"), tr_later("So far, between spheres."),
     reading_of<&Measurements::collisions>, no_unit, 0, Readout::Kind::count, true},
    {"wall_collisions", tr_later("Impacts on walls"), tr_later("So far, on walls and obstacles."),
     reading_of<&Measurements::wall_collisions>, no_unit, 0, Readout::Kind::count, true},
    {"packing", tr_later("Packing"), tr_later("The share of the box that the spheres fill."),
     reading_of<&Measurements::packing>, no_unit, 3},
    {"msd", tr_later("Squared displacement"),
     tr_later("The mean squared displacement since the start."), reading_of<&Measurements::msd>,
     dimension::area},
    {"inserted", tr_later("Put in"), tr_later("By all inlets so far."),
     reading_of<&Measurements::inserted>, no_unit, 0, Readout::Kind::count, true},
    {"removed", tr_later("Taken out"), tr_later("By all outlets so far."),
     reading_of<&Measurements::removed>, no_unit, 0, Readout::Kind::count, true},
    {"momentum", tr_later("Momentum"),
     tr_later("Mass times velocity, in signed parts. Walls and gravity change the total; "
              "impacts between spheres do not.")},
    {"sensors", tr_later("Sensors"), tr_later("The spheres inside it now.")},
    {"forces", tr_later("Loads"),
     tr_later("The force of the spheres on it, over the last second of playback.")},
    {"solver", tr_later("Solver"), ""},
});

const Readout& readout_for(std::string_view key) {
    const std::span<const Readout> all = all_readouts;
    const auto found = std::ranges::find(all, key, &Readout::key);
    if (found == all.end()) throw Error(fmt::format("there is no readout {}", in_quotes(key)));
    return *found;
}

/// The rows of one frame.
struct ReadoutRows {
    /// Of sensors and of obstacles.
    static constexpr std::size_t most_entries = 4;

    const Frame& frame;
    const UnitNames& units;
    Widgets& widgets;

    void row(const std::string& id, std::string_view label, std::string value, Dimension dimension,
             std::string_view help) const {
        const std::string unit = unit_label(dimension, units);
        if (!unit.empty() && value != "–") value += ' ' + unit;
        const float right = equal_width(1);  // A group counts from its own left edge.
        ImGui::BeginGroup();
        wrapped_text(
            label, theme::dim,
            std::max(em(4), equal_width(1) - static_cast<float>(size_of(value).x) - em(0.5F)));
        right_aligned(value, right);
        ImGui::EndGroup();
        widgets.describe("shown." + id, help);
    }

    void number(const Readout& readout) const {
        const int dimensions = frame.snapshot.physics.dimensions;
        const bool is_area = readout.key == "volume" && dimensions == 2;
        const Reading value = readout.read(frame.measurements);
        using enum Readout::Kind;
        row(std::string(readout.key), is_area ? tr("Area") : tr(readout.label),
            !value                  ? "–"
            : readout.kind == count ? with_commas(std::llround(*value))
                                    : number_text(*value, readout.digits),
            readout.kind == volume     ? dimension::volume(dimensions)
            : readout.kind == pressure ? dimension::pressure(dimensions)
                                       : readout.dimension,
            tr(readout.help));
    }

    /// A column for each axis, and a row for each of a few spheres.
    void momentum(const Readout& readout) const {
        const Snapshot& now = frame.snapshot;
        const int dimensions = now.physics.dimensions;
        const float right = equal_width(1);  // A group counts from its own left edge.
        const auto column = [&](int axis) {
            return right -
                   em(dimensions == 2 ? 4.4F : 3.7F) * static_cast<float>(dimensions - 1 - axis);
        };
        // Where it is conserved at 0, what is left is rounding.
        const double noise = 1e-9 * std::sqrt(frame.measurements.kinetic_energy *
                                              (now.spheres.empty() ? 0 : now.spheres[0].mass));
        const auto parts = [&](const std::string& name, Vec3 vector) {
            text("   " + name, theme::dim);
            for (int axis = 0; axis < dimensions; ++axis)
                right_aligned(number_text(std::abs(vector[axis]) < noise ? 0 : vector[axis], 3),
                              column(axis));
        };
        const std::string unit = unit_label(dimension::momentum, units);
        ImGui::BeginGroup();
        text(tr(readout.label) + (unit.empty() ? "" : " (" + unit + ')'), theme::dim);
        for (int axis = 0; axis < dimensions; ++axis)
            right_aligned(std::string(1, "xyz"[axis]), column(axis), theme::axes.at(axis));
        if (now.spheres.size() > 1 && now.spheres.size() <= most_named_spheres) {
            for (const Particle& sphere : now.spheres)
                parts(sphere_name(sphere, now), sphere.mass * sphere.velocity);
        }
        parts(tr("total"), frame.measurements.momentum);
        ImGui::EndGroup();
        widgets.describe("shown.momentum", tr(readout.help));
    }

    void sensors(const Readout& readout) const {
        const std::span<const SensorCount> counts = frame.measurements.sensors;
        for (std::size_t i = 0; i < std::min(counts.size(), most_entries); ++i) {
            row(fmt::format("sensor.{}", i), capitalized(tr_scene(counts[i].name)),
                with_commas(counts[i].inside), {}, tr(readout.help));
        }
    }

    /// An obstacle has a name because someone wants to know its load.
    void loads(const Readout& readout) const {
        const std::vector<Obstacle>& obstacles = frame.snapshot.obstacles;
        for (std::size_t i = 0, shown = 0; i < obstacles.size() && shown < most_entries; ++i) {
            if (!obstacles[i].name) continue;
            ++shown;
            const std::optional<Vec3> load = frame.load_on(i);
            row(fmt::format("force.{}", i), tr("Load on {}", tr_scene(*obstacles[i].name)),
                load ? number_text(length(*load), 3) : "–", dimension::force, tr(readout.help));
        }
    }

    void draw(const Readout& readout) const {
        const bool is_file = frame.timeline.is_file;
        if (readout.read && !(is_file && readout.needs_a_run)) number(readout);
        if (readout.key == "momentum") momentum(readout);
        if (readout.key == "sensors") sensors(readout);
        if (readout.key == "forces" && !is_file) loads(readout);
        if (readout.key == "solver" && !is_file) {
            row("solver", tr(readout.label), tr_scene(frame.measurements.solver), {},
                tr("Because {}.", tr(frame.solver_reason)));
        }
    }
};

}  // namespace

std::string readout_label(const std::string& key) {
    return tr(readout_for(key).label);
}

void draw_readouts(const Session& session, Widgets& widgets) {
    if (!session.frame()) return;
    const Frame& frame = *session.frame();
    const View& view = session.scene().view;
    const ReadoutRows rows{frame, view.units, widgets};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.2F)});
    for (const std::string& key : lesson_readouts(session.scene(), frame.snapshot.spheres.size())) {
        const Readout& readout = readout_for(key);
        // Unless they were asked for, the ledger's sums show once they have something to say.
        const bool is_sum = key == "dissipated_energy" || key == "added_energy";
        if (view.readouts || !is_sum || readout.read(frame.measurements) != 0) rows.draw(readout);
    }
    ImGui::PopStyleVar();
}

}  // namespace carom
