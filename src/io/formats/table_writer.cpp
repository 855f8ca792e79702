#include <algorithm>

#include "io/formats/frame_writers.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/written_columns.hpp"

namespace carom {

void TableWriter::write(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes) {
    using Extra = WrittenColumns::Extra;
    const WrittenColumns columns(snapshot);
    RowWriter row(file, separator_);
    if (frame == 0) {
        has_materials_ = !snapshot.materials.empty();
        has_species_ = columns.elements != nullptr;
        row.add("x", "y", "z", "vx", "vy", "vz", "radius", "mass", "omegax", "omegay", "omegaz",
                "id", "type", "time", "frame");
        if (has_materials_) row.add("material_number");
        if (has_species_) row.add("species");
        for (const Extra& extra : columns.extras) row.add(names_.emplace_back(extra.name));
        row.end();
    }
    std::vector<const Column*> extras;
    for (const std::string& name : names_) {
        const auto found = std::ranges::find(columns.extras, name, &Extra::name);
        extras.push_back(found == columns.extras.end() ? nullptr : found->column);
    }
    if (std::ssize(columns.extras) > std::ranges::count_if(extras, std::identity{}))
        notes.emplace_back(
            "a table keeps the columns of its first frame, so later ones are left out");
    if (snapshot.spheres.empty())
        notes.emplace_back("a table has no way to hold an empty frame, so those are left out");

    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const Particle& s = snapshot.spheres[i];
        row.add(s.position, s.velocity, s.radius, s.mass, s.spin, s.id, s.type, snapshot.time,
                frame);
        if (has_materials_) row.add(s.material);
        if (has_species_) row.add(columns.species(i));
        for (const Column* column : extras) {
            if (column) {
                row.add(column->values[i]);
            } else {
                row.add("");
            }
        }
        row.end();
    }
}

}  // namespace carom
