#pragma once

#include <map>
#include <string>

#include "base/text.hpp"
#include "model/schema.hpp"

namespace carom {

/// A file that holds part of a saved state, as the state names it.
struct CompanionFile {
    std::filesystem::path file;
    std::optional<std::string> checksum;  ///< States of the first release have none.
};

/// A scene, and where each of its keys was given.
struct LoadedScene {
    Scene scene;
    std::string name;  ///< Of its file or preset.
    Notes notes;
    /// "gas.toml:7" or "--set", by the path of a key or a table.
    std::map<std::string, std::string, std::less<>> origins;
    bool is_bare_file = false;                   ///< A particle file stands for the scene.
    std::optional<CompanionFile> contacts_file;  ///< `load` reads it into the scene.

    [[nodiscard]] bool was_given(std::string_view path) const { return origins.contains(path); }

    /// The same error, led by the place of its key or else of the table around it.
    [[nodiscard]] Error located(const KeyError& error) const {
        const std::string& path = error.path();
        auto found = origins.find(path);
        if (found == origins.end()) found = origins.find(path.substr(0, path.rfind('.')));
        return Error{(found == origins.end() ? name : found->second) + ": " + error.what()};
    }
};

}  // namespace carom
