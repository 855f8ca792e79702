#include <algorithm>

#include "io/formats/frame_writers.hpp"
#include "io/formats/marks.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/written_columns.hpp"
#include "io/formats/xyz_header.hpp"
#include "io/frame_box.hpp"
#include "model/value.hpp"

namespace carom {
namespace {

/// To ASE, brackets are quotes.
std::string property_name(std::string name) {
    std::ranges::replace(name, '[', '_');
    std::erase(name, ']');
    return name;
}

/// OVITO takes the first of `species` and `type` for the type, and drops the other.
bool species_hide_types(const Snapshot& snapshot, const WrittenColumns& columns) {
    std::map<std::string_view, int> types;
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const int type = snapshot.spheres[i].type;
        if (types.try_emplace(columns.species(i), type).first->second != type) return true;
    }
    return false;
}

std::string second_line(const Snapshot& snapshot, const WrittenColumns& columns, bool types_lead) {
    const Box& box = snapshot.box;
    const Mat3 edges = edges_of(snapshot);
    std::string more = snapshot.materials.empty() ? "" : ":material_number:I:1";
    for (const auto& extra : columns.extras) more += ":" + property_name(extra.name) + ":R:1";
    if (types_lead) more += ":species:S:1";

    std::string clock = snapshot.has_time ? "Time=" + Value{snapshot.time}.text() + " " : "";
    if (const auto step = whole_step(snapshot)) clock += fmt::format("Timestep={} ", *step);

    const auto text = [](Vec3 v) { return fmt::format("{} {} {}", v.x, v.y, v.z); };
    const auto flag = [&](int axis) { return box.periodic[axis] ? 'T' : 'F'; };
    return fmt::format(
        "Lattice=\"{} {} {}\" Origin=\"{}\" pbc=\"{} {} {}\" {}{}"
        "Properties={}:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:omega:R:3:id:I:1:type:I:1:"
        "image:I:3{}",
        text(edges[0]), text(edges[1]), text(edges[2]), text(box.origin), flag(0), flag(1), flag(2),
        clock, snapshot.physics.dimensions == 2 ? "Dimensions=2 " : "",
        types_lead ? fmt::format("{}:I", leading_type_property) : "species:S", more);
}

/// Without `notes`, it has no marks.
void write_xyz_frame(const Snapshot& snapshot, SafeFile& file, Notes* notes) {
    const WrittenColumns columns(snapshot);
    const bool types_lead = species_hide_types(snapshot, columns);
    std::string line = second_line(snapshot, columns, types_lead);
    if (notes && needs_marks(snapshot))
        line +=
            fmt::format(" {}=\"{}\"", marks_key, marks_of(snapshot, {room_after(line)}, *notes));
    file.write(fmt::format("{}\n{}\n", snapshot.spheres.size(), line));

    RowWriter row(file);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const Particle& s = snapshot.spheres[i];
        if (types_lead) {
            row.add(s.type);
        } else {
            row.add(columns.species(i));
        }
        row.add(s.position, s.velocity, s.radius, s.mass, s.spin, s.id, s.type, s.image);
        if (!snapshot.materials.empty()) row.add(s.material);
        for (const auto& extra : columns.extras) row.add(extra.column->values[i]);
        if (types_lead) row.add(columns.species(i));
        row.end();
    }
}

}  // namespace

std::optional<std::string> name_in_xyz(const Snapshot& snapshot, std::string_view column) {
    const WrittenColumns columns(snapshot);
    if (columns.elements && columns.elements->name == column) return std::string(column);
    for (const auto& extra : columns.extras) {
        if (extra.column->name == column) return property_name(extra.name);
    }
    return std::nullopt;
}

void write_xyz(const Snapshot& snapshot, SafeFile& file, Notes& notes) {
    write_xyz_frame(snapshot, file, &notes);
}

void write_companion_xyz(const Snapshot& snapshot, SafeFile& file) {
    write_xyz_frame(snapshot, file, nullptr);
}

}  // namespace carom
