#include "viewer/state/preferences.hpp"

#include <toml++/toml.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "carom/error.hpp"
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

std::filesystem::path Preferences::languages_folder() {
    return file().empty() ? "" : file().replace_filename("languages");
}

Preferences Preferences::load(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::ostringstream text;
    text << stream.rdbuf();
    toml::table table;
    try {
        table = toml::parse(as_utf8(text.str()));
    } catch (const toml::parse_error&) {
        return {};
    }
    Preferences loaded;
    loaded.light = lowercase(table["theme"].value_or("")) == "light";
    const double scale = table["text_scale"].value_or(0.0);
    if (scale >= least_text_scale && scale <= greatest_text_scale) loaded.text_scale = scale;
    loaded.language = table["language"].value_or("");
    loaded.all_settings = table["all_settings"].value_or(false);
    return loaded;
}

void Preferences::save(const std::filesystem::path& file) const {
    if (file.empty()) throw Error("there is no folder for settings; set HOME or XDG_CONFIG_HOME");
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(file.parent_path(), reported_by_the_write);
    toml::table table{{"theme", light ? "light" : "dark"},
                      {"text_scale", text_scale},
                      {"all_settings", all_settings}};
    if (!language.empty()) table.insert("language", language);
    std::ostringstream text;
    text << toml::toml_formatter(table, toml::format_flags::relaxed_float_precision) << '\n';
    SafeFile output(file);
    output.write(text.str());
    output.commit();
}

}  // namespace carom
