#include <algorithm>

#include "io/formats/frame_writers.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/written_columns.hpp"

namespace carom {

/// Rows of one number are read as one frame, so the numbers must rise.
std::int64_t TableWriter::number_frame(const Snapshot& snapshot, std::size_t frame, Notes& notes) {
    const std::int64_t number = whole_step(snapshot).value_or(frame);
    const bool rises = frame == 0 || number > last_number_;
    if (!rises && snapshot.step)
        notes.emplace_back(
            "a table's frames need rising numbers, so steps that repeat or go back are raised");
    last_number_ = rises ? number : last_number_ + 1;
    return last_number_;
}

void TableWriter::write(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes) {
    using Extra = WrittenColumns::Extra;
    const WrittenColumns columns(snapshot);
    RowWriter row(file, separator_);
    if (frame == 0) {
        has_time_ = snapshot.has_time;
        has_materials_ = !snapshot.materials.empty();
        has_species_ = columns.elements != nullptr;
        row.add("x", "y", "z", "vx", "vy", "vz", "radius", "mass", "omegax", "omegay", "omegaz",
                "id", "type");
        if (has_time_) row.add("time");
        row.add("frame");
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
    if ((snapshot.has_time && !has_time_) ||
        std::ssize(columns.extras) > std::ranges::count_if(extras, std::identity{}))
        notes.emplace_back(
            "a table keeps the columns of its first frame, so later ones are left out");
    if (snapshot.spheres.empty())
        notes.emplace_back("a table has no way to hold an empty frame, so those are left out");

    const std::int64_t number = number_frame(snapshot, frame, notes);
    for (std::size_t i = 0; i < snapshot.spheres.size(); ++i) {
        const Particle& s = snapshot.spheres[i];
        row.add(s.position, s.velocity, s.radius, s.mass, s.spin, s.id, s.type);
        if (has_time_) row.add(snapshot.has_time ? snapshot.time : 0);
        row.add(number);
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
