#include <algorithm>

#include "io/formats/frame_writers.hpp"
#include "io/formats/marks.hpp"
#include "io/formats/row_writer.hpp"
#include "io/formats/stated_columns.hpp"
#include "io/formats/written_columns.hpp"

namespace carom {
namespace {

bool has_images(const Snapshot& snapshot) {
    return std::ranges::any_of(
        snapshot.spheres, [](const Particle& sphere) { return sphere.image != glm::ivec3{0}; });
}

/// They name a column, since a line of their own would break a spreadsheet's or a script's reading.
std::string table_marks(const Snapshot& snapshot, Notes& notes) {
    return marks_of(snapshot, {.letters = room_after(""), .also = {"box.periodic"}}, notes);
}

}  // namespace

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

void TableWriter::write_header(const Snapshot& snapshot, SafeFile& file, Notes& notes) {
    const WrittenColumns columns(snapshot);
    has_time_ = snapshot.has_time;
    has_materials_ = !snapshot.materials.empty();
    has_species_ = columns.elements != nullptr;
    has_box_ = !snapshot.tilted_box;
    has_images_ = any(snapshot.box.periodic) || has_images(snapshot);
    marks_ = table_marks(snapshot, notes);
    RowWriter row(file, separator_);
    row.add("x", "y", "z", "vx", "vy", "vz", "radius", "mass", "omegax", "omegay", "omegaz", "id",
            "type");
    if (has_time_) row.add("time");
    row.add("frame");
    if (has_materials_) row.add("material_number");
    if (has_species_) row.add("species");
    for (const auto& extra : columns.extras) row.add(names_.emplace_back(extra.name));
    for (const std::string_view name : image_columns) {
        if (has_images_) row.add(name);
    }
    for (const std::string_view name : box_columns) {
        if (has_box_) row.add(name);
    }
    row.add(marks_);
    row.end();
}

void TableWriter::note_losses(const Snapshot& snapshot, std::size_t frame, Notes& notes) const {
    if (snapshot.spheres.empty())
        notes.emplace_back("a table has no way to hold an empty frame, so those are left out");
    if (snapshot.tilted_box) notes.emplace_back("a table has no place for a tilted box");
    if (frame > 0 && table_marks(snapshot, notes) != marks_)
        notes.emplace_back(
            "a table keeps the boundaries and laws of its first frame, though they change later");
}

void TableWriter::write(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes) {
    if (frame == 0) write_header(snapshot, file, notes);
    const WrittenColumns columns(snapshot);
    std::vector<const Column*> extras;
    for (const std::string& name : names_) {
        const auto found = std::ranges::find(columns.extras, name, &WrittenColumns::Extra::name);
        extras.push_back(found == columns.extras.end() ? nullptr : found->column);
    }
    if ((snapshot.has_time && !has_time_) || (!has_images_ && has_images(snapshot)) ||
        std::ssize(columns.extras) > std::ranges::count_if(extras, std::identity{}))
        notes.emplace_back(
            "a table keeps the columns of its first frame, so later ones are left out");
    note_losses(snapshot, frame, notes);

    // The same in every row, and so spelt only once.
    const Box& box = snapshot.box;
    const std::string box_cells =
        fmt::format("{1}{0}{2}{0}{3}{0}{4}{0}{5}{0}{6}", separator_, box.origin.x, box.origin.y,
                    box.origin.z, box.size.x, box.size.y, box.size.z);
    RowWriter row(file, separator_);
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
        if (has_images_) row.add(s.image);
        if (has_box_) row.add(box_cells);
        row.add(snapshot.physics.dimensions);
        row.end();
    }
}

}  // namespace carom
