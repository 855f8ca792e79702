#include "io/load.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "carom/io.hpp"
#include "io/carom_file.hpp"
#include "io/companion.hpp"
#include "io/contact_table.hpp"
#include "io/importer.hpp"
#include "io/link.hpp"
#include "io/mesh_file.hpp"
#include "io/meshes.hpp"
#include "io/presets.hpp"
#include "io/scene_reader.hpp"
#include "model/validate.hpp"

namespace carom {
namespace {

constexpr std::size_t largest_scene_file = 64U << 20U;

LoadedScene read_scene_file(const std::filesystem::path& file) {
    LineReader reader(file);
    std::string text;
    while (const auto line = reader.next()) {
        text.append(*line) += '\n';
        if (text.size() > largest_scene_file) {
            throw reader.error("a scene file is limited to 64 MB; put its spheres in an [import]");
        }
    }
    reader.require_whole();
    LoadedScene loaded = parse_scene(text, file.string());
    if (trimmed(text).empty())
        loaded.notes.push_back(file.string() + " is empty, so the box is too");
    // Files lie beside the scene itself. The first release looked beside a link to it, and wrote no
    // checksums.
    const auto locate = [&](std::filesystem::path& name, bool has_checksum) {
        const std::filesystem::path beside_link = file.parent_path() / name;
        name = !has_checksum && is_taken(beside_link) ? beside_link
                                                      : target_of(file).parent_path() / name;
    };
    if (auto& imported = loaded.scene.imported)
        locate(imported->file, imported->checksum.has_value());
    if (auto& contacts = loaded.contacts_file) locate(contacts->file, true);
    locate_meshes(loaded.scene.obstacles, file);
    return loaded;
}

LoadedScene read_source(const std::filesystem::path& source, const LoadOptions& options) {
    const std::string name = source.string();
    std::error_code ignored;
    const auto status = std::filesystem::status(source, ignored);
    const auto preset = preset_text(name);
    if (preset && !is_regular_file(status)) return parse_scene(*preset, name);
    if (is_link(name) && !is_regular_file(status)) return read_link(name);
    if (status.type() == std::filesystem::file_type::not_found) {
        const bool is_word = name.find_first_of("./") == std::string::npos;
        throw Error(is_word ? fmt::format("there is no file or preset {}; {}", in_quotes(name),
                                          suggestion(name, preset_names()))
                            : tr("{}: there is no such file; check its name and folder", name));
    }
    if (is_carom_file(source)) return read_carom_file(source);
    if (extension_of(source) == ".toml") return read_scene_file(source);
    if (is_mesh_file(source)) {
        throw Error(
            fmt::format("{}: this is a mesh, and no scene; name it in a scene's "
                        "[[obstacle]], with shape = \"mesh\" and file = {}",
                        name, Value{name}.text()));
    }

    LoadedScene loaded{.name = name, .is_bare_file = true};
    loaded.scene.imported = {.file = source, .frame = options.default_frame};
    loaded.origins["import.file"] = name;
    return loaded;
}

/// `--set import.KEY` on a scene that imports nothing is seldom a forgotten file name.
void refuse_import_of_nothing(const LoadedScene& loaded) {
    if (loaded.was_given("import") || loaded.was_given("import.file")) return;
    const auto given = loaded.origins.lower_bound("import.");
    if (given == loaded.origins.end() || !given->first.starts_with("import.")) return;
    const std::string remedy =
        loaded.scene.spheres.empty()
            ? "set the keys of a fill, such as fill.temperature, or name a file with import.file"
            : fmt::format(
                  "make one with `carom convert {} spheres.xyz` and run that, or, to keep the "
                  "scene's physics, replace its [[sphere]] tables with an [import] of file = "
                  "\"spheres.xyz\"",
                  loaded.name);
    throw KeyError(
        given->first,
        fmt::format("{} acts only on spheres from a particle file, and {} imports none; {}",
                    given->first, loaded.name, remedy));
}

void check_required_keys(const LoadedScene& loaded) {
    for (const Section& section : sections()) {
        for (const Key& key : section.keys) {
            for (std::size_t entry = 0;
                 key.traits.required && entry < section.entries(loaded.scene); ++entry) {
                const std::string path = KeyRef(section, entry, key.name).path();
                if (loaded.was_given(path)) continue;
                throw KeyError(path, fmt::format("{} is missing; give it as {}", path, key.shape));
            }
        }
    }
}

/// The import as it is to be read. That of a saved state must still hold the state's own spheres.
Import verified(Import import) {
    const auto found = find_companion({import.file, import.checksum});
    if (!found && is_taken(import.file)) {
        throw KeyError(
            "import.checksum",
            fmt::format("the spheres in {} have changed since this state was saved; put its own "
                        "file back, or delete the checksum line to take them as they are now",
                        import.file.string()));
    }
    import.file = found.value_or(import.file);
    return import;
}

void read_contacts_file(LoadedScene& loaded) {
    const auto found = find_companion(*loaded.contacts_file);
    if (!found) {
        throw KeyError(
            "contacts",
            fmt::format("the contacts in {} are gone, or have changed since this state was saved; "
                        "put its own file back, or delete [contacts] to go on without them",
                        loaded.contacts_file->file.string()));
    }
    LineReader lines(*found);
    ContactReader reader(loaded.scene.obstacles);
    while (const auto line = lines.next()) {
        try {
            reader.add_line(*line);
        } catch (const Error& error) {
            throw lines.error(error.what());
        }
    }
    loaded.scene.contacts = reader.take();
}

/// The spheres of a .carom file are read already, so keys that say how to read them come too late.
void refuse_reading_keys(const LoadedScene& loaded) {
    const std::int64_t frame = loaded.scene.imported->frame;
    if (frame != 0 && frame != -1)
        throw KeyError("import.frame", "a .carom file has one frame; leave out --frame");
    for (const auto& [path, place] : loaded.origins) {
        if (!path.starts_with("import.") || place == loaded.name || path == "import.frame" ||
            acts_after_reading(path))
            continue;
        throw KeyError(path, fmt::format("{} serves only particle files; make one with `carom "
                                         "convert {} spheres.xyz`",
                                         path, loaded.name));
    }
}

}  // namespace

std::vector<std::string> as_typed(const std::vector<Setting>& settings) {
    std::vector<std::string> typed;
    typed.reserve(settings.size());
    for (const Setting& setting : settings) typed.push_back(setting.key + '=' + setting.value);
    return typed;
}

bool is_particle_file(const std::filesystem::path& source) {
    std::error_code ignored;
    return is_regular_file(source, ignored) && extension_of(source) != ".toml" &&
           !is_carom_file(source);
}

LoadedScene load_recipe(const std::filesystem::path& source, const LoadOptions& options) {
    LoadedScene loaded = read_source(source, options);
    const std::filesystem::path own_file = loaded.scene.imported.value_or(Import{}).file;
    for (const std::string& setting : options.settings) apply_setting(loaded, setting);
    try {
        refuse_import_of_nothing(loaded);
        check_required_keys(loaded);
        if (auto& imported = loaded.scene.imported) {
            imported->frame = options.frame.value_or(imported->frame);
            if (imported->file != own_file) imported->checksum.reset();
        } else if (options.frame) {
            throw KeyError(
                "import",
                "--frame needs a particle file, and this scene imports none; leave it out");
        }
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }
    return loaded;
}

LoadedScene load(const std::filesystem::path& source, const LoadOptions& options) {
    LoadedScene loaded = load_recipe(source, options);
    try {
        if (loaded.contacts_file) read_contacts_file(loaded);
        if (loaded.scene.saved_run) {
            refuse_reading_keys(loaded);
            loaded.scene.imported->frame = -1;
        } else if (const auto& imported = loaded.scene.imported) {
            if (is_carom_file(imported->file)) {
                throw KeyError(
                    "import.file",
                    fmt::format("{0} is a whole run, and no particle file; open it "
                                "itself, or make one with `carom convert {0} spheres.xyz`",
                                imported->file.string()));
            }
            ParticleFile file = file_of(verified(*imported), options.progress);
            std::optional<Survey> survey;
            import_frame(loaded, file, file.find(imported->frame), survey,
                         options.may_guess_radius);
        }
        read_meshes(loaded.scene.obstacles);
        validate(loaded.scene);
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }
    return loaded;
}

Scene load_scene(const std::filesystem::path& source, std::vector<std::string>* notes) {
    LoadedScene loaded = load(source, {.may_guess_radius = true});
    if (notes) notes->insert(notes->end(), loaded.notes.begin(), loaded.notes.end());
    return std::move(loaded.scene);
}

Scene load_scene(const std::filesystem::path& source, const std::vector<Setting>& settings,
                 std::vector<std::string>* notes, const ProgressCallback& reading) {
    LoadedScene loaded = load(source, {.settings = as_typed(settings), .progress = reading});
    if (notes) notes->insert(notes->end(), loaded.notes.begin(), loaded.notes.end());
    return std::move(loaded.scene);
}

std::vector<std::string> presets() {
    const std::vector<std::string_view> names = preset_names();
    return {names.begin(), names.end()};
}

}  // namespace carom
