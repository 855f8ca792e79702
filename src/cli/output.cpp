#include "cli/output.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"

namespace carom::cli {

Output::Output(std::filesystem::path name, const OutputProgress& progress,
               const std::optional<SafeFile::Remains>& remains)
    : name_(std::move(name)),
      continues_input_(progress.continues_input),
      writer_(std::in_place, name_, remains, progress.writer),
      holds_frames_(StateWriter::takes_frames(name_)) {
    print_notes(writer_->take_notes());
}

OutputProgress Output::progress() const {
    return {writer_->file().mark(), writer_->progress(), 0, continues_input_};
}

void Output::write(const Snapshot& snapshot, const Scene& recipe, const Engine* engine) {
    writer_->write(snapshot, recipe,
                   engine && writer_->takes_run() ? engine->saved_fields() : SavedFields{});
    print_notes(writer_->take_notes());
}

void Output::commit() {
    writer_->commit();
    is_committed_ = true;
    print_notes(writer_->take_notes());
}

std::filesystem::path Output::name_to_keep() const {
    return continues_input_ ? name_ : name_if_unfinished(name_);
}

bool Output::keep_frames() {
    if (is_committed_ || !holds_frames_ || frames() == 0) return true;
    return reporting_failure([&] {
        const std::filesystem::path name = name_to_keep();
        writer_->keep_frames_as(name);
        kept_as_ = name;
        report_kept(counted(frames(), "frame"), name_, name);
    });
}

bool Output::keep_state(const Snapshot& snapshot, const Scene& recipe, const Engine* engine) {
    if (is_committed_) return true;
    if (holds_frames_ && frames() > 0) return keep_frames();
    return reporting_failure([&] {
        // A state's companion is named after it, so the state is written anew under its final name.
        writer_.reset();
        const std::filesystem::path name = name_to_keep();
        writer_.emplace(name);
        write(snapshot, recipe, engine);
        commit();
        kept_as_ = name;
        report_kept(fmt::format("the state at time {:g}", snapshot.time), name_, name);
    });
}

void check_csv_output(const std::string& name, const Inputs& inputs) {
    inputs.protect_from(name);
    if (extension_of(name) != ".csv")
        throw Error(fmt::format("cannot write {}: end the name with .csv", name));
}

void report_kept(std::string_view what, const std::filesystem::path& wanted,
                 const std::filesystem::path& name) {
    print_notes({fmt::format(
        "kept {} in {}{}", what, name.string(),
        name == wanted ? "" : fmt::format("; the older {} is unchanged", wanted.string()))});
}

}  // namespace carom::cli
