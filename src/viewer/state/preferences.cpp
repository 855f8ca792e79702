#include "viewer/state/preferences.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

#include "base/text.hpp"
#include "carom/error.hpp"
#include "io/numbers.hpp"
#include "io/safe_file.hpp"

namespace carom {

std::filesystem::path Preferences::file() {
    const auto folder = [](const char* variable) {
        const char* value = std::getenv(variable);
        return std::filesystem::path(value ? value : "");
    };
    const std::filesystem::path name = "carom/preferences.toml";
    if (folder("XDG_CONFIG_HOME").is_absolute()) return folder("XDG_CONFIG_HOME") / name;
    if (folder("HOME").is_absolute()) return folder("HOME") / ".config" / name;
    return {};
}

Preferences Preferences::load(const std::filesystem::path& file) {
    Preferences loaded;
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        const std::string_view entry = std::string_view(line).substr(0, line.find('#'));
        const std::size_t equals = entry.find('=');
        if (equals == std::string::npos) continue;
        const std::string_view key = trimmed(entry.substr(0, equals));
        const std::string_view value = trimmed(entry.substr(equals + 1));
        if (key == "theme") loaded.light = value == "\"light\"";
        const double number = parse_number(value).value_or(0);
        if (key == "text_scale" && number >= least_text_scale && number <= greatest_text_scale)
            loaded.text_scale = number;
    }
    return loaded;
}

void Preferences::save(const std::filesystem::path& file) const {
    if (file.empty()) throw Error("there is no folder for settings; set HOME or XDG_CONFIG_HOME");
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
    SafeFile output(file);
    output.write(
        fmt::format("theme = \"{}\"\ntext_scale = {}\n", light ? "light" : "dark", text_scale));
    output.commit();
}

}  // namespace carom
