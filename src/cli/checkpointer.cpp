#include "cli/checkpointer.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"
#include "io/carom_file.hpp"

namespace carom::cli {
namespace {

bool may_be_resumed(const std::filesystem::path& file) try {
    return has_unfinished_job(*read_carom_file(file).scene.saved_run);
} catch (const Error&) {
    return true;  // By the newer release that wrote it, perhaps.
}

}  // namespace

Checkpointer::Checkpointer(const RunArguments& arguments, const LoadedScene& loaded)
    : name_(*arguments.checkpoint), recipe_(loaded.scene), interval_(arguments.checkpoint_every) {
    if (extension_of(name_) != ".carom") {
        throw Error(
            fmt::format("cannot write {}: a checkpoint's name must end in .carom", name_.string()));
    }
    may_replace_ = Inputs(loaded.name, loaded.scene).check_state(name_);
    print_notes(writer_.emplace(name_).take_notes());
}

bool Checkpointer::is_due() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - last_saved_;
    return elapsed.count() >= interval_;
}

void Checkpointer::move_older_aside() {
    if (!is_taken(target_of(name_))) return;
    const bool is_unfinished = may_be_resumed(name_);
    const std::filesystem::path aside = name_beside(name_, is_unfinished ? "unfinished" : "older");
    rename(target_of(name_), aside);
    if (!is_unfinished) older_ = aside;
    print_notes({is_unfinished ? fmt::format("{} held a run that did not finish, and is now {}",
                                             name_.string(), aside.string())
                               : fmt::format("the older {} is {} until this run has finished",
                                             name_.string(), aside.string())});
}

void Checkpointer::write(const Engine& engine, SavedFields job) {
    job.merge(engine.saved_fields());
    writer_->write(engine.snapshot_with_contacts(), recipe_, std::move(job));
    writer_->sync();
    if (!std::exchange(may_replace_, true)) move_older_aside();
    writer_->commit();
}

void Checkpointer::save(const Engine& engine, const Job& job) {
    write(engine, fields_of(job));
    writer_.emplace(name_);
    last_saved_ = std::chrono::steady_clock::now();
}

void Checkpointer::save_finished(const Engine& engine) {
    write(engine, fields_of_finished_job());
    std::error_code ignored;
    if (older_) remove(*older_, ignored);
}

}  // namespace carom::cli
