#pragma once

#include <set>

#include "io/loaded_scene.hpp"
#include "io/particle_frame.hpp"

// Marks are the keys of a scene that a format has no place of its own for. They make one word, as
// in carom:physics.dimensions=2&physics.gravity=[0/-9.81/0], which stands where other programs
// pass over it. Values are TOML, with / for a comma, ' for a quote and %XX for other signs.

namespace carom {

inline constexpr std::string_view marks_prefix = "carom:";

struct Marks {
    LoadedScene stated;  ///< The keys that they give.
    /// What the file does not hold: "laws", or a list such as "materials" or "inlets".
    std::set<std::string, std::less<>> left_out;
    std::string fault;  ///< Why an entry was not understood, if one was not.
};

[[nodiscard]] inline bool are_marks(std::string_view word) {
    return lowercase(word.substr(0, marks_prefix.size())) == marks_prefix;
}

/// Gives the frame its marks and its dimensions.
void read_marks(std::string_view word, ParticleFrame& frame);

struct MarksRoom {
    std::size_t letters = 0;
    /// Which of time, box.origin and box.periodic the format has no place for.
    std::vector<std::string_view> also;
};

/// How many letters a line has left. LAMMPS and VMD cannot read lines beyond 1,024.
[[nodiscard]] inline std::size_t room_after(std::string_view line) {
    return 1000 - std::min<std::size_t>(line.size(), 1000);
}

/// Whether a format that holds a box needs marks for this snapshot.
[[nodiscard]] bool needs_marks(const Snapshot& snapshot);
/// Leaves out what does not fit the room, with a note.
[[nodiscard]] std::string marks_of(const Snapshot& snapshot, const MarksRoom& room, Notes& notes);

}  // namespace carom
