#include <fmt/format.h>

#include <utility>

#include "carom/error.hpp"
#include "carom/trajectory.hpp"
#include "io/state_writer.hpp"
#include "io/trajectory.hpp"

namespace carom {

struct TrajectoryReader::Implementation {
    std::unique_ptr<Trajectory> file;
};

TrajectoryReader::TrajectoryReader(const std::filesystem::path& file,
                                   const std::vector<Setting>& settings)
    : implementation_(std::make_unique<Implementation>()) {
    const LoadOptions options{.settings = as_typed(settings), .may_guess_radius = true};
    implementation_->file = open_trajectory(file, options);
    if (implementation_->file) return;
    throw Error(fmt::format(
        "{} is a scene, which has no frames until it is simulated; load it, or name a particle "
        "file, and set no fill, sphere, packing or temperature",
        load_recipe(file, options).name));
}

TrajectoryReader::~TrajectoryReader() = default;

bool TrajectoryReader::find_more() {
    return implementation_->file->is_indexed() || implementation_->file->index_more();
}

std::size_t TrajectoryReader::frames_found() const {
    return implementation_->file->frames();
}

Snapshot TrajectoryReader::frame(std::int64_t index) {
    return implementation_->file->snapshot(implementation_->file->find(index));
}

const Scene& TrajectoryReader::recipe() const {
    return implementation_->file->recipe().scene;
}

std::vector<std::string> TrajectoryReader::take_notes() {
    return implementation_->file->take_notes();
}

struct TrajectoryWriter::Implementation {
    explicit Implementation(const std::filesystem::path& file) : name(file), writer(file) {}

    StateWriter& open_writer() {
        if (!is_closed) return writer;
        throw Error(fmt::format("{} has been closed, and takes no more frames", name.string()));
    }

    std::filesystem::path name;
    StateWriter writer;
    Notes notes;
    bool is_closed = false;
};

TrajectoryWriter::TrajectoryWriter(const std::filesystem::path& file) {
    if (!StateWriter::takes_frames(file)) {
        throw Error(fmt::format(
            "cannot write {}: that format holds one state; choose one with frames, such as .dump",
            file.string()));
    }
    implementation_ = std::make_unique<Implementation>(file);
}

TrajectoryWriter::~TrajectoryWriter() = default;

void TrajectoryWriter::write(const Snapshot& frame) {
    StateWriter& writer = implementation_->open_writer();
    if (!frame.contacts) return writer.write(frame, {});
    // As on the command line, frames go without them, and no note says that they were dropped.
    Snapshot spheres = frame;
    spheres.contacts.reset();
    writer.write(spheres, {});
}

void TrajectoryWriter::commit() {
    StateWriter& writer = implementation_->open_writer();
    if (writer.progress().frames == 0) {
        throw Error(fmt::format("cannot write {}: there are no frames; give at least one",
                                implementation_->name.string()));
    }
    writer.commit();
    implementation_->is_closed = true;
}

void TrajectoryWriter::keep() {
    StateWriter& writer = implementation_->open_writer();
    implementation_->is_closed = true;
    if (writer.progress().frames == 0) return;
    const std::filesystem::path name = name_if_unfinished(implementation_->name);
    writer.keep_frames_as(name);
    implementation_->notes.push_back(
        fmt::format("kept {} in {}", counted(writer.progress().frames, "frame"), name.string()));
}

std::vector<std::string> TrajectoryWriter::take_notes() {
    Notes notes = implementation_->writer.take_notes();
    std::ranges::move(std::exchange(implementation_->notes, {}), std::back_inserter(notes));
    return notes;
}

}  // namespace carom
