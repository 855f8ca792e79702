#include "io/scene_saver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/translation.hpp"
#include "carom/io.hpp"
#include "io/carom_file.hpp"
#include "io/contact_table.hpp"
#include "io/formats/frame_writers.hpp"
#include "io/load.hpp"
#include "io/meshes.hpp"
#include "io/scene_writer.hpp"
#include "model/rules.hpp"
#include "model/validate.hpp"

namespace carom {
namespace {

/// More than a pile of as many spheres as a scene file lists can have.
constexpr std::size_t most_inline_contacts = 10'000;

struct OlderCompanions {
    std::optional<CompanionFile> spheres;
    std::optional<CompanionFile> contacts;
};

/// Those that belong to the state now saved as `file`, if there is such a state.
OlderCompanions companions_of(const std::filesystem::path& file) try {
    const LoadedScene older = load_recipe(file);
    const auto& imported = older.scene.imported;
    if (!imported) return {.contacts = older.contacts_file};
    return {CompanionFile{imported->file, imported->checksum}, older.contacts_file};
} catch (const Error&) {
    return {};
}

}  // namespace

template <class Fill>
CompanionFile SceneSaver::add_companion(std::string_view kind, std::string_view extension,
                                        const std::optional<CompanionFile>& older, Notes& notes,
                                        const Fill& fill) {
    const std::filesystem::path name = name_companion(name_, kind, extension, older, notes);
    SafeFile& file = companions_.emplace_back(name);
    std::ranges::move(file.take_notes(), std::back_inserter(notes));
    fill(file);
    file.sync();
    return {name, checksum_text(file.checksum())};
}

std::string SceneSaver::contacts_text(const Scene& scene, bool is_apart, Notes& notes) {
    const auto write_to = [&](const std::function<void(std::string_view)>& write) {
        write_contacts(*scene.contacts, scene.obstacles, ContactColumns::for_state, write);
    };
    if (!is_apart && scene.contacts->size() <= most_inline_contacts) {
        std::string text = "\n[contacts]\ntable = \"\"\"\n";
        // An obstacle's name may have a backslash.
        write_to([&](std::string_view line) {
            for (const char letter : line) text.append(letter == '\\' ? 2 : 1, letter);
        });
        return text + "\"\"\"\n";
    }
    const CompanionFile saved = add_companion(
        "contacts", ".csv", companions_of(name_).contacts, notes,
        [&](SafeFile& file) { write_to([&](std::string_view line) { file.write(line); }); });
    return fmt::format("\n[contacts]\nfile = {}\nchecksum = \"{}\"\n",
                       Value{saved.file.filename().string()}.text(), *saved.checksum);
}

void SceneSaver::write(Scene scene, const Snapshot* apart, SafeFile& file, Notes& notes) {
    if (apart) {
        // Only a column of the companion can colour the spheres.
        if (std::ranges::count(color_quantities, scene.view.color) == 0)
            scene.view.color = name_in_xyz(*apart, scene.view.color).value_or(View{}.color);
        const CompanionFile saved =
            add_companion("spheres", ".xyz", companions_of(name_).spheres, notes,
                          [&](SafeFile& companion) { write_companion_xyz(*apart, companion); });
        if (!scene.imported) scene.imported.emplace();
        scene.imported->file = saved.file;
        scene.imported->checksum = saved.checksum;
    }
    MeshKeeper(name_).keep(scene.obstacles, notes);
    const std::string contacts =
        scene.contacts ? contacts_text(scene, apart != nullptr, notes) : "";
    file.write(scene_text(std::move(scene), name_) + contacts);
}

void SceneSaver::commit_companions() {
    // The scene file now needs them, so they must outlive a failure to rename them.
    for (SafeFile& companion : companions_) companion.end_frame();
    for (SafeFile& companion : companions_) companion.commit();
}

std::filesystem::path move_aside(const std::filesystem::path& file, std::string_view label) {
    const OlderCompanions own =
        extension_of(file) == ".toml" ? companions_of(file) : OlderCompanions{};
    std::filesystem::path aside = name_beside(file, label);
    rename(target_of(file), aside);
    for (const auto& [kind, companion] :
         {std::pair{"spheres", own.spheres}, {"contacts", own.contacts}}) {
        // Its checksum finds it under the new name.
        if (companion && companion->checksum && find_companion(*companion) == companion->file &&
            is_named_after(target_of(file), kind, companion->file)) {
            rename(companion->file, name_beside(companion->file, label));
        }
    }
    return aside;
}

std::vector<std::filesystem::path> with_companions(const std::filesystem::path& file) {
    std::vector files{file};
    if (extension_of(file) != ".toml") return files;
    const OlderCompanions own = companions_of(file);
    for (const auto& companion : {own.spheres, own.contacts}) {
        if (companion) files.push_back(companion->file);
    }
    return files;
}

void save_scene(const Scene& scene, const std::filesystem::path& file,
                std::vector<std::string>* notes) {
    if (extension_of(file) != ".toml") {
        throw Error(tr("cannot write {}: a scene's name must end in .toml", file.string()));
    }
    Scene checked = scene;
    if (checked.imported && !checked.imported->particles) {
        // What only the file can tell is checked when the scene is opened.
        checked.imported->particles = std::make_shared<std::vector<Particle>>();
        checked.view.color = View{}.color;
    }
    read_meshes(checked.obstacles);
    validate(checked);
    const auto& imported = scene.imported;
    if (imported && !find_companion({imported->file, imported->checksum})) {
        throw Error(
            tr("cannot write {}: the spheres in {} have changed since they were read, so "
               "the scene would not open again; save a state instead",
               file.string(), imported->file.string()));
    }
    // A .carom file changes as its run goes on, so the scene gets a copy of its spheres.
    std::optional<Snapshot> apart;
    if (imported && imported->particles && scene.saved_run &&
        imported->file == scene.saved_run->file) {
        apart = Rules::of(scene).in(Snapshot{
            .time = scene.time, .spheres = *imported->particles, .columns = imported->columns});
    }
    SafeFile output(file);
    Notes all_notes = output.take_notes();
    SceneSaver saver(file);
    saver.write(scene, apart ? &*apart : nullptr, output, all_notes);
    output.commit();
    saver.commit_companions();
    if (notes) std::ranges::move(all_notes, std::back_inserter(*notes));
}

}  // namespace carom
