#pragma once

#include <list>

#include "carom/scene.hpp"
#include "io/companion.hpp"

namespace carom {

/// Writes a scene file, and the companions that it needs for its spheres and its contacts.
class SceneSaver {
public:
    explicit SceneSaver(const std::filesystem::path& name) : name_(target_of(name)) {}

    /// The spheres of `apart`, if it is given, go to a companion which becomes the scene's import.
    void write(Scene scene, const Snapshot* apart, SafeFile& file, Notes& notes);
    /// To follow the commit of the scene file.
    void commit_companions();

private:
    /// `fill` writes its content.
    template <class Fill>
    CompanionFile add_companion(std::string_view kind, std::string_view extension,
                                const std::optional<CompanionFile>& older, Notes& notes,
                                const Fill& fill);
    [[nodiscard]] std::string contacts_text(const Scene& scene, bool is_apart, Notes& notes);

    std::filesystem::path name_;
    std::list<SafeFile> companions_;
};

/// Renames a file to NAME.LABEL-N.EXT, and a state's own companions likewise. Returns that name.
std::filesystem::path move_aside(const std::filesystem::path& file, std::string_view label);

/// The file and, if it is a state, the companions that it names.
[[nodiscard]] std::vector<std::filesystem::path> with_companions(const std::filesystem::path& file);

}  // namespace carom
