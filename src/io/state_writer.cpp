#include "io/state_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "carom/error.hpp"
#include "carom/io.hpp"
#include "io/companion.hpp"
#include "io/importer.hpp"
#include "io/inputs.hpp"
#include "io/load.hpp"
#include "io/scene_writer.hpp"
#include "model/listing.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

constexpr std::size_t most_inline_spheres = 1000;

StateWriter::Format format_of(const std::filesystem::path& file) {
    using enum StateWriter::Format;
    constexpr auto formats =
        std::to_array<std::pair<std::string_view, StateWriter::Format>>({{".xyz", xyz},
                                                                         {".extxyz", xyz},
                                                                         {".dump", dump},
                                                                         {".lammpstrj", dump},
                                                                         {".data", data},
                                                                         {".csv", csv},
                                                                         {".tsv", tsv}});
    const std::string last = extension_of(file);
    if (last == ".toml") return scene;
    for (const auto& [extension, format] : formats) {
        if (extension == (last == ".gz" ? extension_of(file.stem()) : last)) return format;
    }
    throw Error(
        fmt::format("cannot write {}: end the name with .toml, or with .xyz, .extxyz, .dump, "
                    ".lammpstrj, .data, .csv or .tsv and perhaps .gz",
                    file.string()));
}

/// The file of spheres that belongs to the state now saved as `file`, if there is such a state.
std::optional<CompanionFile> spheres_of_older(const std::filesystem::path& file) try {
    const LoadedScene older = load_recipe(file);
    const auto& imported = older.scene.imported;
    if (!imported) return std::nullopt;
    if (!imported->checksum && (!is_saved_state(older) || file_of(*imported, {}).has_frame(1)))
        return std::nullopt;
    return CompanionFile{imported->file, imported->checksum};
} catch (const Error&) {
    return std::nullopt;
}

}  // namespace

StateWriter::StateWriter(const std::filesystem::path& file)
    : name_(file),
      format_(format_of(file)),
      file_(file),
      table_(format_ == Format::tsv ? '\t' : ',') {
    notes_.add_all(file_.take_notes());
}

bool StateWriter::takes_frames(const std::filesystem::path& file) {
    const Format format = format_of(file);
    return format != Format::scene && format != Format::data;
}

void StateWriter::write(const Snapshot& snapshot, const Scene& recipe) {
    Notes notes;
    switch (format_) {
        case Format::scene:
            write_scene(snapshot, recipe, notes);
            break;
        case Format::xyz:
            write_xyz(snapshot, file_, notes);
            break;
        case Format::dump:
            write_dump(snapshot, frames_, file_, notes);
            break;
        case Format::data:
            write_data(snapshot, file_, notes);
            break;
        case Format::csv:
        case Format::tsv:
            table_.write(snapshot, frames_, file_, notes);
            break;
    }
    if (takes_frames_) file_.end_frame();
    ++frames_;
    for (const std::string& text : notes)
        notes_.add(fmt::format("{}: {}", name_.filename().string(), text));
}

void StateWriter::write_scene(const Snapshot& snapshot, const Scene& recipe, Notes& notes) {
    if (snapshot.tilted_box) {
        throw Error(
            fmt::format("cannot write {}: a scene's box cannot be tilted; save it as .xyz "
                        "or .dump, or give an upright box with --set box.size=[X,Y,Z]",
                        name_.string()));
    }
    Scene scene{.title = recipe.title,
                .description = recipe.description,
                .seed = recipe.seed,
                .time = snapshot.has_time ? snapshot.time : recipe.time,
                .box = snapshot.box,
                .physics = snapshot.physics,
                .view = recipe.view,
                .materials = snapshot.materials,
                .pairs = snapshot.pairs,
                .obstacles = snapshot.obstacles,
                .sensors = snapshot.sensors};
    // Only a particle file can hold the column that colours the spheres.
    std::optional<std::string> color_column;
    if (std::ranges::count(color_quantities, scene.view.color) == 0) {
        color_column = name_in_xyz(snapshot, scene.view.color);
        scene.view.color = color_column.value_or(View{}.color);
    }
    if (snapshot.spheres.size() > most_inline_spheres || color_column) {
        scene.imported = {
            .file = name_companion(name_, "spheres", ".xyz", spheres_of_older(name_), notes)};
        notes_.add_all(companion_.emplace(scene.imported->file).take_notes());
        write_companion_xyz(snapshot, *companion_);
        companion_->sync();
        scene.imported->checksum = checksum_text(companion_->checksum());
    } else {
        if (snapshot.columns && !snapshot.columns->empty())
            notes.emplace_back("species and other columns are left out; an .xyz file keeps them");
        scene.spheres = listed_spheres(snapshot);
    }
    file_.write(scene_text(std::move(scene), name_));
}

void StateWriter::sync() {
    file_.sync();
}

void StateWriter::commit() {
    file_.commit();
    if (!companion_) return;
    // The state now needs it, so it must outlive a failure to rename it.
    companion_->end_frame();
    companion_->commit();
}

void StateWriter::keep_frames_as(const std::filesystem::path& name) {
    file_.drop_open_frame();
    file_.commit_as(name);
}

void save_state(const Snapshot& snapshot, const std::filesystem::path& file,
                std::vector<std::string>* notes) {
    StateWriter writer(file);
    writer.write(snapshot, {});
    writer.commit();
    if (notes) std::ranges::move(writer.take_notes(), std::back_inserter(*notes));
}

}  // namespace carom
