#pragma once

#include <cmath>

#include "base/text.hpp"
#include "carom/scene.hpp"
#include "io/safe_file.hpp"

// Each appends one frame. Positions, velocities and radii read back to the same bits. `notes` get
// what the format could not hold.

namespace carom {

/// A snapshot's step, if it has one that other programs would take for a step: a whole number.
[[nodiscard]] inline std::optional<std::int64_t> whole_step(const Snapshot& snapshot) {
    const double step = snapshot.step.value_or(-1);
    if (step < 0 || step >= 0x1p63 || step != std::floor(step)) return std::nullopt;
    return static_cast<std::int64_t>(step);
}

void write_xyz(const Snapshot& snapshot, SafeFile& file, Notes& notes);
/// The spheres of a saved state, without the laws that its scene file holds.
void write_companion_xyz(const Snapshot& snapshot, SafeFile& file);
/// What one of the snapshot's columns is called when its XYZ file is read, if it has that column.
[[nodiscard]] std::optional<std::string> name_in_xyz(const Snapshot& snapshot,
                                                     std::string_view column);

/// `frame` serves as the timestep of a snapshot that has none.
void write_dump(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes);
/// For `atom_style sphere`. What LAMMPS would refuse, such as an id of 0, is changed with a note.
void write_data(const Snapshot& snapshot, SafeFile& file, Notes& notes);

/// CSV or TSV. The first frame decides the columns.
class TableWriter {
public:
    TableWriter() = default;
    explicit TableWriter(char separator) : separator_(separator) {}
    void write(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes);

    template <class Archive>
    void serialize(Archive& archive) {
        archive(separator_, last_number_, has_time_, has_materials_, has_species_, has_box_,
                has_images_, marks_, names_);
    }

private:
    void write_header(const Snapshot& snapshot, SafeFile& file, Notes& notes);
    void note_losses(const Snapshot& snapshot, std::size_t frame, Notes& notes) const;
    [[nodiscard]] std::int64_t number_frame(const Snapshot& snapshot, std::size_t frame,
                                            Notes& notes);

    char separator_ = ',';
    std::int64_t last_number_ = 0;
    bool has_time_ = true;
    bool has_materials_ = false;
    bool has_species_ = false;
    bool has_box_ = false;
    bool has_images_ = false;
    std::string marks_;
    std::vector<std::string> names_;
};

}  // namespace carom
