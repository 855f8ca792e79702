#include "io/summary.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "model/fixtures.hpp"

namespace carom {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json(nullptr);
}

Json to_json(Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Json to_json(const Measurements& m, double seconds) {
    Json sensors = Json::object();
    for (const SensorCount& sensor : m.sensors)
        sensors[sensor.name] = {{"inside", sensor.inside}, {"entered", sensor.entered}};
    Json forces = Json::object();
    // Its operator[] would search all the names so far.
    auto& named_forces = forces.get_ref<Json::object_t&>();
    for (const auto& [name, force] : m.forces)
        named_forces.Container::emplace_back(name, force ? to_json(*force) : Json());
    const Json stress =
        m.stress ? Json{to_json((*m.stress)[0]), to_json((*m.stress)[1]), to_json((*m.stress)[2])}
                 : Json();
    return {{"time", m.time},
            {"spheres", m.spheres},
            {"solver", m.solver},
            {"collisions", m.collisions},
            {"wall_collisions", m.wall_collisions},
            {"kinetic_energy", m.kinetic_energy},
            {"potential_energy", m.potential_energy},
            {"dissipated_energy", m.dissipated_energy},
            {"added_energy", m.added_energy},
            {"energy_error", m.energy_error},
            {"momentum", to_json(m.momentum)},
            {"temperature", or_null(m.temperature)},
            {"mean_temperature", or_null(m.mean_temperature)},
            {"pressure", or_null(m.pressure)},
            {"wall_pressure", or_null(m.wall_pressure)},
            {"compressibility", or_null(m.compressibility)},
            {"pressure_error", or_null(m.pressure_error)},
            {"compressibility_error", or_null(m.compressibility_error)},
            {"volume", m.volume},
            {"packing", m.packing},
            {"msd", or_null(m.msd)},
            {"max_overlap", m.max_overlap},
            {"sensors", sensors},
            {"seconds", seconds},
            {"free_volume", m.free_volume},
            {"coordination", or_null(m.coordination)},
            {"stress", stress},
            {"forces", forces},
            {"inserted", m.inserted},
            {"removed", m.removed},
            {"diffusion", or_null(m.diffusion)}};
}

/// One line of the log: the columns' names, or their values.
std::string log_line(const Json& summary, bool names) {
    std::string line;
    const auto add = [&](const std::string& name, const Json& value) {
        if (names) {
            line += name;
        } else if (!value.is_null()) {
            line += value.is_string() ? value.get<std::string>() : value.dump();
        }
        line += ',';
    };
    const auto part = [](const Json& list, std::size_t axis) {
        return list.is_null() ? list : list[axis];
    };
    const auto add_vector = [&](const std::string& prefix, const Json& vector) {
        for (std::size_t axis = 0; axis < 3; ++axis) add(prefix + "xyz"[axis], part(vector, axis));
    };
    for (const auto& [key, value] : summary.items()) {
        if (key == "momentum") {
            add_vector("momentum_", value);
        } else if (key == "stress") {
            for (std::size_t axis = 0; axis < 3; ++axis)
                add_vector(fmt::format("stress_{}", "xyz"[axis]), part(value, axis));
        } else if (key == "forces") {
            for (const auto& [name, force] : value.items())
                add_vector("force_" + name + '_', force);
        } else if (key == "sensors") {
            for (const auto& [name, counts] : value.items()) {
                for (const auto& [what, count] : counts.items())
                    add(fmt::format("sensor_{}_{}", name, what), count);
            }
        } else {
            add(key, value);
        }
    }
    line.back() = '\n';
    return line;
}

std::string with_error(std::optional<double> value, std::optional<double> error = std::nullopt) {
    if (!value) return "-";
    return error ? fmt::format("{:.6g} +/- {:.2g}", *value, *error) : fmt::format("{:.6g}", *value);
}

}  // namespace

std::string summary_json(const Measurements& measurements, double seconds) {
    return to_json(measurements, seconds).dump() + '\n';
}

std::string summary_table(const Measurements& m, double seconds) {
    std::string table;
    const auto row = [&](std::string_view name, const std::string& value) {
        table += fmt::format("{:<17}{}\n", name, value);
    };
    row("time", fmt::format("{:.10g}", m.time));
    row("spheres", fmt::format("{}, at packing {:.4g}", with_commas(m.spheres), m.packing));
    if (m.inserted + m.removed > 0)
        row("", fmt::format("{} inserted, {} removed", with_commas(m.inserted),
                            with_commas(m.removed)));
    row("solver", m.solver);
    row("collisions", fmt::format("{}, and {} with walls", with_commas(m.collisions),
                                  with_commas(m.wall_collisions)));
    row("energy",
        fmt::format("{:.10g} kinetic, {:.10g} potential", m.kinetic_energy, m.potential_energy));
    if (m.dissipated_energy != 0 || m.added_energy != 0) {
        row("",
            fmt::format("{:.10g} dissipated, {:.10g} added", m.dissipated_energy, m.added_energy));
    }
    row("energy error", fmt::format("{:.2g}", m.energy_error));
    row("momentum",
        fmt::format("{:.4g}, {:.4g}, {:.4g}", m.momentum.x, m.momentum.y, m.momentum.z));
    row("temperature", with_error(m.temperature));
    row("pressure", with_error(m.pressure, m.pressure_error));
    if (m.wall_pressure) row("wall pressure", with_error(m.wall_pressure));
    row("compressibility", with_error(m.compressibility, m.compressibility_error));
    if (m.free_volume != m.volume)
        row("free volume", fmt::format("{:.6g} of {:.6g}", m.free_volume, m.volume));
    if (m.coordination.value_or(0) > 0) row("coordination", fmt::format("{:.4g}", *m.coordination));
    if (m.diffusion) row("diffusion", fmt::format("{:.3g}", *m.diffusion));
    row("deepest overlap", fmt::format("{:.2g}", m.max_overlap));
    for (const SensorCount& sensor : m.sensors) {
        row(&sensor == m.sensors.data() ? "sensors" : "",
            fmt::format("{}: {} inside, {} entered", sensor.name, with_commas(sensor.inside),
                        with_commas(sensor.entered)));
    }
    constexpr std::size_t most_forces_shown = 12;
    std::size_t loaded = 0;
    for (const auto& [name, force] : m.forces) {
        if (force.value_or(Vec3{0}) == Vec3{0} || ++loaded > most_forces_shown) continue;
        row(loaded == 1 ? "forces" : "",
            fmt::format("{}: {:.5g}, {:.5g}, {:.5g}", name, force->x, force->y, force->z));
    }
    if (loaded > most_forces_shown)
        row("", fmt::format("and {} more, which --json gives", loaded - most_forces_shown));
    row("seconds", fmt::format("{:.3g}", seconds));
    return table;
}

std::string log_header(const Scene& scene) {
    Measurements blank;
    for (const Sensor& sensor : scene.sensors) blank.sensors.push_back({sensor.name});
    for (const Partner boundary : boundaries_of(Space(scene), scene.obstacles.size()))
        blank.forces.push_back({boundary_name(boundary, scene.obstacles)});
    return log_line(to_json(blank, 0), true);
}

std::string log_row(const Measurements& measurements, double seconds) {
    return log_line(to_json(measurements, seconds), false);
}

}  // namespace carom
