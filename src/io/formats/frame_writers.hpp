#pragma once

#include "carom/scene.hpp"
#include "io/safe_file.hpp"
#include "model/text.hpp"

// Each appends one frame. Positions, velocities and radii read back to the same bits.

namespace carom {

void write_xyz(const Snapshot& snapshot, SafeFile& file);
/// What one of the snapshot's columns is called when its XYZ file is read, if it has that column.
[[nodiscard]] std::optional<std::string> name_in_xyz(const Snapshot& snapshot,
                                                     std::string_view column);

/// `frame` serves as the timestep.
void write_dump(const Snapshot& snapshot, std::size_t frame, SafeFile& file);
/// For `atom_style sphere`. What LAMMPS would refuse, such as an id of 0, is changed with a note.
void write_data(const Snapshot& snapshot, SafeFile& file, Notes& notes);

/// CSV or TSV. The first frame decides the columns.
class TableWriter {
public:
    explicit TableWriter(char separator) : separator_(separator) {}
    void write(const Snapshot& snapshot, std::size_t frame, SafeFile& file, Notes& notes);

private:
    char separator_;
    bool has_materials_ = false;
    bool has_species_ = false;
    std::vector<std::string> names_;
};

}  // namespace carom
