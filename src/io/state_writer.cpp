#include "io/state_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "carom/error.hpp"
#include "carom/io.hpp"
#include "io/carom_file.hpp"
#include "io/formats/vtk_writer.hpp"
#include "io/scene_writer.hpp"
#include "model/listing.hpp"
#include "model/rules.hpp"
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
    if (last == ".carom") return StateWriter::Format::carom;
    if (last == ".gsd") return StateWriter::Format::gsd;
    if (last == ".vtp") return vtp;
    if (last == ".pvd") return pvd;
    for (const auto& [extension, format] : formats) {
        if (extension == unpacked_extension_of(file)) return format;
    }
    throw Error(
        fmt::format("cannot write {}: end the name with .toml, .carom, .gsd, .vtp or .pvd, or with "
                    ".xyz, .extxyz, .dump, .lammpstrj, .data, .csv or .tsv and perhaps .gz",
                    file.string()));
}

}  // namespace

StateWriter::StateWriter(const std::filesystem::path& file,
                         const std::optional<SafeFile::Remains>& remains, const Progress& progress)
    : name_(file),
      format_(format_of(file)),
      file_(file, remains),
      progress_(remains ? progress
                        : Progress{0, TableWriter(format_ == Format::tsv ? '\t' : ',')}) {
    notes_.add_all(file_.take_notes());
    if (remains && format_ == Format::gsd) progress_.gsd.take_up(file_);
    progress_.pvd = progress.pvd;
    if (format_ == Format::pvd) progress_.pvd.open(file_);
}

bool StateWriter::takes_frames(const std::filesystem::path& file) {
    const Format format = format_of(file);
    return format != Format::scene && format != Format::carom && format != Format::data &&
           format != Format::vtp;
}

void StateWriter::write(const Snapshot& given, const Scene& recipe, SavedFields run) {
    Notes notes;
    // A particle file's marks name the meshes, from its own folder.
    std::optional<Snapshot> marked;
    const bool has_marks = format_ != Format::scene && format_ != Format::carom &&
                           format_ != Format::vtp && format_ != Format::pvd;
    if (has_marks &&
        std::ranges::count(given.obstacles, ObstacleShape::mesh, &Obstacle::shape) > 0) {
        mesh_keeper_.keep(marked.emplace(given).obstacles, notes);
        name_meshes_from(marked->obstacles, name_);
    }
    const Snapshot& snapshot = marked ? *marked : given;
    switch (format_) {
        case Format::scene:
            write_scene(snapshot, recipe, notes);
            break;
        case Format::carom:
            spares_checkpoint_ = !run.contains("job.layout");
            write_carom_file(
                carom_fields(scene_text(scene_without_spheres(snapshot, recipe), name_), snapshot,
                             std::move(run)),
                file_);
            break;
        case Format::xyz:
            write_xyz(snapshot, file_, notes);
            break;
        case Format::dump:
            write_dump(snapshot, progress_.frames, file_, notes);
            break;
        case Format::data:
            write_data(snapshot, file_, notes);
            break;
        case Format::gsd:
            progress_.gsd.write(snapshot, progress_.frames, file_, notes);
            break;
        case Format::vtp:
            write_vtp_spheres(snapshot, file_);
            if (!snapshot.obstacles.empty())
                notes.emplace_back("obstacles are left out; a .pvd series has them");
            break;
        case Format::pvd:
            progress_.pvd.write(snapshot, progress_.frames, file_);
            break;
        case Format::csv:
        case Format::tsv:
            progress_.table.write(snapshot, progress_.frames, file_, notes);
            break;
    }
    if (takes_frames_) file_.end_frame();
    ++progress_.frames;
    for (const std::string& text : notes)
        notes_.add(fmt::format("{}: {}", name_.filename().string(), text));
}

Scene StateWriter::scene_without_spheres(const Snapshot& snapshot, const Scene& recipe) const {
    if (snapshot.tilted_box) {
        throw Error(
            fmt::format("cannot write {}: a scene's box cannot be tilted; save it as .xyz "
                        "or .dump, or give an upright box with --set box.size=[X,Y,Z]",
                        name_.string()));
    }
    return scene_of_state(snapshot, recipe);
}

Scene scene_of_state(const Snapshot& snapshot, const Scene& recipe) {
    Scene scene =
        Rules::of(snapshot).in(Scene{.title = recipe.title,
                                     .description = recipe.description,
                                     .seed = recipe.seed,
                                     .time = snapshot.has_time ? snapshot.time : recipe.time,
                                     .view = recipe.view,
                                     .keyframes = recipe.keyframes,
                                     .next_id = snapshot.next_id,
                                     .topic = recipe.topic});
    if (std::ranges::count(color_quantities, scene.view.color) == 0 &&
        !name_in_xyz(snapshot, scene.view.color)) {
        scene.view.color = View{}.color;
    }
    return scene;
}

void StateWriter::write_scene(const Snapshot& snapshot, const Scene& recipe, Notes& notes) {
    Scene scene = scene_without_spheres(snapshot, recipe);
    scene.contacts = snapshot.contacts;
    // Only a particle file can hold the column that colours the spheres.
    const bool is_apart = snapshot.spheres.size() > most_inline_spheres ||
                          std::ranges::count(color_quantities, scene.view.color) == 0;
    if (!is_apart) {
        if (snapshot.columns && !snapshot.columns->empty())
            notes.emplace_back("species and other columns are left out; an .xyz file keeps them");
        scene.spheres = listed_spheres(snapshot);
    }
    scene_saver_.write(std::move(scene), is_apart ? &snapshot : nullptr, file_, notes);
}

void StateWriter::sync() {
    file_.sync();
}

void StateWriter::commit() {
    if (spares_checkpoint_ && has_unfinished_job(name_)) {
        notes_.add(fmt::format("{} held a run that did not finish, and is now {}", name_.string(),
                               move_aside(name_, "unfinished").string()));
    }
    const auto replaced = format_ == Format::pvd ? progress_.pvd.older_files(name_)
                                                 : std::vector<std::filesystem::path>{};
    file_.commit();
    PvdWriter::remove_files(replaced);
    scene_saver_.commit_companions();
}

void StateWriter::keep_frames_as(const std::filesystem::path& name) {
    file_.drop_open_frame();
    file_.commit_as(name);
}

void save_state(const Snapshot& snapshot, const std::filesystem::path& file,
                std::vector<std::string>* notes) {
    save_state(snapshot, {}, file, notes);
}

void save_state(const Snapshot& snapshot, const Scene& recipe, const std::filesystem::path& file,
                std::vector<std::string>* notes) {
    StateWriter writer(file);
    writer.write(snapshot, recipe);
    writer.commit();
    if (notes) std::ranges::move(writer.take_notes(), std::back_inserter(*notes));
}

}  // namespace carom
