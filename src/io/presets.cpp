#include "io/presets.hpp"

namespace carom {
namespace {

std::string_view name_of(const EmbeddedFile& file) {
    return file.name.substr(0, file.name.rfind('.'));
}

}  // namespace

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : preset_files()) names.push_back(name_of(file));
    return names;
}

std::optional<std::string_view> preset_text(std::string_view name) {
    for (const EmbeddedFile& file : preset_files()) {
        if (name_of(file) == name) return file.content;
    }
    return std::nullopt;
}

}  // namespace carom
