#include <algorithm>

#include "io/formats/frame_writers.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/written_columns.hpp"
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

}  // namespace

std::optional<std::string> name_in_xyz(const Snapshot& snapshot, std::string_view column) {
    const WrittenColumns columns(snapshot);
    if (columns.elements && columns.elements->name == column) return std::string(column);
    for (const auto& extra : columns.extras) {
        if (extra.column->name == column) return property_name(extra.name);
    }
    return std::nullopt;
}

void write_xyz(const Snapshot& snapshot, SafeFile& file) {
    const Box& box = snapshot.box;
    const Mat3 edges = edges_of(snapshot);
    const bool has_materials = !snapshot.materials.empty();
    const WrittenColumns columns(snapshot);
    std::string more = has_materials ? ":material_number:I:1" : "";
    for (const auto& extra : columns.extras) more += ":" + property_name(extra.name) + ":R:1";

    std::string clock = snapshot.has_time ? "Time=" + Value{snapshot.time}.text() + " " : "";
    if (const auto step = whole_step(snapshot)) clock += fmt::format("Timestep={} ", *step);

    const auto text = [](Vec3 v) { return fmt::format("{} {} {}", v.x, v.y, v.z); };
    const auto flag = [&](int axis) { return box.periodic[axis] ? 'T' : 'F'; };
    file.write(fmt::format(
        "{}\nLattice=\"{} {} {}\" Origin=\"{}\" pbc=\"{} {} {}\" {}{}"
        "Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:omega:R:3:id:I:1:type:I:1:"
        "image:I:3{}\n",
        snapshot.spheres.size(), text(edges[0]), text(edges[1]), text(edges[2]), text(box.origin),
        flag(0), flag(1), flag(2), clock, snapshot.physics.dimensions == 2 ? "Dimensions=2 " : "",
        more));

    RowWriter row(file);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const Particle& s = snapshot.spheres[i];
        row.add(columns.species(i), s.position, s.velocity, s.radius, s.mass, s.spin, s.id, s.type,
                s.image);
        if (has_materials) row.add(s.material);
        for (const auto& extra : columns.extras) row.add(extra.column->values[i]);
        row.end();
    }
}

}  // namespace carom
