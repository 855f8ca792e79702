#include "io/presets.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "io/scene_reader.hpp"

namespace carom::cli {

int presets(const std::optional<std::string>& name) {
    if (name) {
        const auto text = preset_text(*name);
        if (!text) {
            throw Error(fmt::format("there is no preset {}; {}", in_quotes(*name),
                                    suggestion(*name, preset_names())));
        }
        print_result(*text);
        return 0;
    }
    for (const std::string_view preset : preset_names()) {
        const Scene scene =
            parse_scene(preset_text(preset).value_or(""), std::string(preset)).scene;
        // Completion takes the first word of each line for a preset.
        const std::string first_line = scene.description.substr(0, scene.description.find('\n'));
        print_result(fmt::format("{:<12}{}. {}\n", preset, scene.title, first_line));
    }
    return 0;
}

}  // namespace carom::cli
