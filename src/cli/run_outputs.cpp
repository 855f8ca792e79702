#include "cli/run_outputs.hpp"

#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "io/summary.hpp"

namespace carom::cli {

RunOutputs::RunOutputs(const RunArguments& arguments, const LoadedScene& loaded)
    : recipe_(loaded.scene),
      every_frame_(arguments.every.has_value()),
      log_name_(arguments.log.value_or("")) {
    const Inputs inputs(loaded.name, loaded.scene);
    if (arguments.log) {
        inputs.protect_from(log_name_);
        if (extension_of(log_name_) != ".csv") {
            throw Error(
                fmt::format("cannot write {}: a log's name must end in .csv", *arguments.log));
        }
    }
    for (const std::string& name : arguments.outputs) outputs_.emplace_back(name, inputs);
    if (arguments.log) print_notes(log_.emplace(log_name_).take_notes());
}

void RunOutputs::add_frame(const Engine& engine, double seconds) {
    if (!log_ && (!every_frame_ || outputs_.empty())) return;
    const Snapshot now = engine.snapshot();
    for (Output& output : outputs_) {
        if (takes_every_frame(output)) output.write(now, recipe_);
    }
    if (!log_) return;
    if (rows_ == 0) log_->write(log_header(recipe_));
    log_->write(log_row(engine.measure(now, Engine::Span::lap), seconds));
    log_->end_frame();
    ++rows_;
}

void RunOutputs::commit(const Snapshot& last) {
    for (Output& output : outputs_) {
        if (!takes_every_frame(output)) output.write(last, recipe_);
        output.sync();
    }
    if (log_) log_->commit();
    log_.reset();
    for (Output& output : outputs_) output.commit();
}

bool RunOutputs::keep_log() {
    if (!log_ || rows_ == 0) return true;
    return reporting_failure([&] {
        const std::filesystem::path name = name_if_unfinished(log_name_);
        log_->drop_open_frame();
        log_->commit_as(name);
        report_kept(counted(rows_, "row"), log_name_, name);
    });
}

bool RunOutputs::keep(const Engine& engine) {
    // These come first: they need no memory, and dropping a torn frame makes room on a full disk.
    bool kept_all = keep_log();
    for (Output& output : outputs_) {
        if (takes_every_frame(output)) kept_all &= output.keep_frames();
    }
    const auto wants_state = [&](const Output& output) {
        return !takes_every_frame(output) || output.frames() == 0;
    };
    if (std::ranges::none_of(outputs_, wants_state)) return kept_all;
    const bool has_state = reporting_failure([&] {
        const Snapshot last = engine.snapshot();
        for (Output& output : outputs_) {
            if (wants_state(output)) kept_all &= output.keep_state(last, recipe_);
        }
    });
    return kept_all && has_state;
}

}  // namespace carom::cli
