#pragma once

#include <filesystem>
#include <string>

namespace carom {

/// What belongs to the user rather than to a scene.
struct Preferences {
    static constexpr double least_text_scale = 0.75;
    static constexpr double greatest_text_scale = 2;

    bool light = false;
    double text_scale = 1;
    std::string language;       ///< Such as "pt"; empty for the system's.
    bool all_settings = false;  ///< Whether that part of the panel is unfolded.

    /// In the user's folder for settings; empty if there is none.
    [[nodiscard]] static std::filesystem::path file();
    /// Beside that file, for the user's own translations.
    [[nodiscard]] static std::filesystem::path languages_folder();
    /// What is missing or makes no sense keeps its default, as all do in a file that is no TOML.
    [[nodiscard]] static Preferences load(const std::filesystem::path& file);
    /// Throws `std::runtime_error` if the file cannot be written.
    void save(const std::filesystem::path& file) const;

    bool operator==(const Preferences&) const = default;
};

}  // namespace carom
