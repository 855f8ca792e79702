#include "io/state_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "carom/error.hpp"
#include "carom/io.hpp"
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

}  // namespace

StateWriter::StateWriter(const std::filesystem::path& file)
    : name_(file),
      format_(format_of(file)),
      file_(file),
      table_(format_ == Format::tsv ? '\t' : ',') {}

std::filesystem::path StateWriter::companion_of(const std::filesystem::path& scene) {
    return scene.parent_path() / (as_utf8(scene.stem().string()) + ".spheres.xyz");
}

void StateWriter::write(const Snapshot& snapshot, const Scene& recipe) {
    Notes notes;
    switch (format_) {
        case Format::scene:
            write_scene(snapshot, recipe, notes);
            break;
        case Format::xyz:
            write_xyz(snapshot, file_);
            break;
        case Format::dump:
            write_dump(snapshot, frames_, file_);
            break;
        case Format::data:
            write_data(snapshot, file_, notes);
            break;
        case Format::csv:
        case Format::tsv:
            table_.write(snapshot, frames_, file_, notes);
            break;
    }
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
        scene.imported = {.file = companion_of(name_)};
        write_xyz(snapshot, companion_.emplace(scene.imported->file));
    } else {
        if (snapshot.columns && !snapshot.columns->empty())
            notes.emplace_back("species and other columns are left out; an .xyz file keeps them");
        scene.spheres = listed_spheres(snapshot);
    }
    file_.write(scene_text(std::move(scene), name_));
}

void StateWriter::sync() {
    if (companion_) companion_->sync();
    file_.sync();
}

void StateWriter::commit() {
    sync();
    if (companion_) companion_->commit();
    file_.commit();
}

void save_state(const Snapshot& snapshot, const std::filesystem::path& file) {
    StateWriter writer(file);
    writer.write(snapshot, {});
    writer.commit();
}

}  // namespace carom
