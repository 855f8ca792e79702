#include "io/file_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <set>

#include "io/frame_box.hpp"
#include "model/groups.hpp"

namespace carom {
namespace {

using Json = nlohmann::ordered_json;

template <class Vector>
Json list_of(const Vector& vector) {
    return {vector.x, vector.y, vector.z};
}

Json step_json(std::optional<double> step) {
    if (!step) return {};
    const bool is_whole = *step == std::floor(*step) && std::abs(*step) < 0x1p63;
    return is_whole ? Json(static_cast<std::int64_t>(*step)) : Json(*step);
}

std::string text_of(Vec3 vector) {
    return fmt::format("({:g}, {:g}, {:g})", vector.x, vector.y, vector.z);
}

std::string box_text(const FileReport& report) {
    if (!report.edges) return "none";
    const Mat3& edges = *report.edges;
    std::string text = is_tilted(edges)
                           ? fmt::format("tilted, with edges {}, {} and {}", text_of(edges[0]),
                                         text_of(edges[1]), text_of(edges[2]))
                           : fmt::format("{:g} x {:g} x {:g}", edges[0].x, edges[1].y, edges[2].z);
    if (report.origin) text += ", from " + text_of(*report.origin);
    if (!report.periodic) return text;
    std::string axes;
    for (int axis = 0; axis < 3; ++axis) {
        if ((*report.periodic)[axis]) axes += fmt::format(" {}", "xyz"[axis]);
    }
    return text + (axes.empty() ? ", with walls" : ", periodic along" + axes);
}

}  // namespace

FileReport report_on(ParticleFile& file, Notes& notes) {
    FileReport report{std::string(file.format())};
    std::set<std::string> columns;
    bool has_radii = true;
    bool has_masses = true;
    bool has_velocities = true;
    for (std::size_t place = 0; file.has_frame(place); ++place) {
        const ParticleFrame frame = file.read(place);
        report.spheres.push_back(frame.spheres.size());
        for (const std::string& name : frame.column_names) {
            if (columns.insert(name).second) report.columns.push_back(name);
        }
        if (!frame.spheres.empty()) {
            has_radii = has_radii && frame.has_radii;
            has_masses = has_masses && frame.has_masses;
            has_velocities = has_velocities && frame.has_velocities;
        }
        report.last_time = frame.time;
        report.last_step = frame.step;
        if (place > 0) continue;
        report.first_time = frame.time;
        report.first_step = frame.step;
        report.edges = frame.lattice;
        report.origin = frame.origin;
        if (!frame.lacks_boundaries) report.periodic = frame.periodic;
    }
    if (!has_radii) report.missing.emplace_back("radii");
    if (!has_masses) report.missing.emplace_back("masses");
    if (!has_velocities) report.missing.emplace_back("velocities");
    std::ranges::move(file.take_notes(), std::back_inserter(notes));
    return report;
}

FileReport report_on(const Scene& scene) {
    FileReport report{.format = scene.saved_run ? "carom" : "scene",
                      .spheres = {sphere_count(scene)},
                      .first_time = scene.time,
                      .last_time = scene.time};
    if (scene.imported && scene.imported->columns) {
        for (const Column& column : *scene.imported->columns) report.columns.push_back(column.name);
    }
    // A packing settles the box only when the spheres are placed.
    if (scene.box.packing) return report;
    report.edges = edges_of(scene.box);
    report.origin = scene.box.origin;
    report.periodic = scene.box.periodic;
    return report;
}

std::string report_json(const FileReport& report) {
    Json json{{"format", report.format},
              {"frames", report.spheres.size()},
              {"spheres", report.spheres},
              {"columns", report.columns},
              {"first_time", report.first_time ? Json(*report.first_time) : Json()},
              {"last_time", report.last_time ? Json(*report.last_time) : Json()},
              {"box", nullptr},
              {"first_step", step_json(report.first_step)},
              {"last_step", step_json(report.last_step)},
              {"missing", report.missing}};
    if (const auto& edges = report.edges) {
        json["box"] = {
            {"edges", {list_of((*edges)[0]), list_of((*edges)[1]), list_of((*edges)[2])}},
            {"tilted", is_tilted(*edges)},
            {"origin", report.origin ? list_of(*report.origin) : Json()},
            {"periodic", report.periodic ? list_of(*report.periodic) : Json()}};
    }
    return json.dump() + "\n";
}

std::string report_table(const FileReport& report) {
    const auto [least, most] = std::ranges::minmax(report.spheres);
    const auto number = [](std::size_t count) {
        return with_commas(static_cast<std::int64_t>(count));
    };
    std::string text = fmt::format("format   {}\nframes   {}\nspheres  {}{}\n", report.format,
                                   number(report.spheres.size()), number(least),
                                   least == most ? "" : " to " + number(most));
    if (report.first_time && report.last_time) {
        text += fmt::format("time     {:g}", *report.first_time);
        text += report.spheres.size() > 1 ? fmt::format(" to {:g}\n", *report.last_time) : "\n";
    }
    if (report.first_step && report.last_step) {
        text += fmt::format("steps    {}", *report.first_step);
        text += report.spheres.size() > 1 ? fmt::format(" to {}\n", *report.last_step) : "\n";
    }
    if (report.edges || report.format != "scene")
        text += fmt::format("box      {}\n", box_text(report));
    if (!report.columns.empty())
        text += fmt::format("columns  {}\n", fmt::join(report.columns, ", "));
    if (!report.missing.empty())
        text += fmt::format("missing  {}\n", fmt::join(report.missing, ", "));
    return text;
}

}  // namespace carom
