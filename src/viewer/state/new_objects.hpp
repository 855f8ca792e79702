#pragma once

#include <filesystem>
#include <span>

#include "viewer/state/session.hpp"

// Things that can be added to a scene. Each comes in proportion to the box and the spheres, moves
// at a pace that suits the playback, and is selected.

namespace carom {

enum class NewObject {
    block,
    ball,
    wedge,
    cylinder,
    cone,
    shell,
    funnel,
    drum,
    belt,
    gate,
    inlet,
    outlet,
    sensor
};

/// How a menu offers one.
struct NewObjectEntry {
    NewObject kind;
    const char* id;
    const char* label;  ///< To be translated, like `help`.
    const char* help;
};

[[nodiscard]] std::span<const NewObjectEntry> new_object_entries();

void add_object(Session& session, NewObject kind, Vec3 center);
/// A mesh that lies in the box as it is stays so. Another is scaled to fit, and put in the middle.
/// Throws `Error` for a file that cannot be used.
void add_mesh(Session& session, const std::filesystem::path& file);

}  // namespace carom
