#include "cli/checkpointer.hpp"

#include <fmt/format.h>

#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "io/carom_file.hpp"

namespace carom::cli {

Checkpointer::Checkpointer(const RunArguments& arguments, bool is_resumed)
    : name_(*arguments.checkpoint),
      interval_(arguments.checkpoint_every),
      is_input_(!is_resumed && is_same_file(arguments.scene.source, name_)) {
    if (extension_of(name_) != ".carom") {
        throw Error(
            fmt::format("cannot write {}: a checkpoint's name must end in .carom", name_.string()));
    }
    print_notes(writer_.emplace(name_).take_notes());
    if (!is_resumed && !is_input_) move_older_aside();
}

Checkpointer::~Checkpointer() {
    if (older_.empty()) return;
    if (interrupted()) {
        print_notes({older_note_});
    } else if (!is_taken(target_of(name_))) {
        std::error_code ignored;
        rename(older_, target_of(name_), ignored);
    }
}

bool Checkpointer::is_due() const {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - last_saved_;
    return elapsed.count() >= interval_;
}

void Checkpointer::move_older_aside() {
    if (!is_taken(target_of(name_))) return;
    const bool is_unfinished = has_unfinished_job(name_);
    older_ = move_aside(name_, is_unfinished ? "unfinished" : "older");
    older_may_go_ = !is_unfinished && !is_input_;
    older_note_ = is_unfinished
                      ? fmt::format("{} held a run that did not finish, and is now {}",
                                    name_.string(), older_.string())
                      : fmt::format("the older {} is now {}{}", name_.string(), older_.string(),
                                    older_may_go_ ? ", until this run has finished" : "");
}

void Checkpointer::write(const Engine& engine, const Scene& recipe, SavedFields job) {
    job.merge(engine.saved_fields());
    writer_->write(engine.snapshot_with_contacts(), recipe, std::move(job));
    writer_->sync();
    if (is_input_) move_older_aside();
    is_input_ = false;
    writer_->commit();
    if (!std::exchange(older_, {}).empty()) print_notes({older_note_});
}

void Checkpointer::save(const Engine& engine, const Scene& recipe, Job& job) {
    if (std::exchange(older_may_go_, false)) job.known.add_leftover(older_);
    job.known.look(job.arguments);
    write(engine, recipe, fields_of(job));
    writer_.emplace(name_);
    last_saved_ = std::chrono::steady_clock::now();
}

void Checkpointer::save_finished(const Engine& engine, const Scene& recipe, const Job& job) {
    write(engine, recipe, fields_of_finished_job());
    job.known.remove_leftovers();
}

}  // namespace carom::cli
