#include "cli/run_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "io/contact_table.hpp"
#include "io/summary.hpp"

namespace carom::cli {

RunOutputs::RunOutputs(const RunArguments& arguments, const LoadedScene& loaded,
                       const std::vector<OutputProgress>& progress)
    : arguments_(arguments), recipe_(loaded.scene), plots_(arguments, loaded) {
    const Inputs inputs(loaded.name, loaded.scene);
    for (const auto& table : {arguments.log, arguments.contacts}) {
        if (table) check_csv_output(*table, inputs);
    }
    if (progress.empty()) {
        open(inputs);
    } else {
        reopen(progress);
    }
    if (log_) print_notes(log_->take_notes());
    if (arguments.contacts) print_notes(contacts_.emplace(*arguments.contacts).take_notes());
}

void RunOutputs::open(const Inputs& inputs) {
    for (const std::string& name : arguments_.outputs) outputs_.emplace_back(name, inputs);
    if (arguments_.log) log_.emplace(*arguments_.log);
}

void RunOutputs::reopen(const std::vector<OutputProgress>& progress) {
    const std::vector<std::string>& names = arguments_.outputs;
    // No file is touched until all have been found.
    std::vector<std::optional<SafeFile::Remains>> remains;
    for (const OutputProgress& file : progress) {
        const std::size_t i = remains.size();
        remains.push_back(SafeFile::find_remains(i < names.size() ? names[i] : *arguments_.log,
                                                 file.mark, file.last_size));
    }
    for (std::size_t i = 0; i < names.size(); ++i)
        outputs_.emplace_back(names[i], progress[i], remains[i]);
    if (!arguments_.log) return;
    log_.emplace(*arguments_.log, remains.back());
    rows_ = progress.back().writer.frames;
}

void RunOutputs::add_frame(const Engine& engine, double seconds) {
    if (!log_ && (!arguments_.every || outputs_.empty())) return;
    const Snapshot now = engine.snapshot();
    for (Output& output : outputs_) {
        if (takes_every_frame(output)) output.write(now, recipe_);
    }
    if (!log_) return;
    if (rows_ == 0) log_->write(log_header(recipe_));
    const Span span = arguments_.every ? Span::lap : Span::whole;
    log_->write(log_row(engine.measure(now, span), seconds));
    log_->end_frame();
    ++rows_;
}

bool RunOutputs::add_to(RunCharts& charts, const Engine& engine) const {
    if (!has_plots() || charts.has_frame_at(engine.time())) return false;
    Snapshot now = engine.snapshot();
    Measurements lap = engine.measure_quickly(now, Span::lap);
    charts.add(std::move(now), std::move(lap));
    return true;
}

std::vector<OutputProgress> RunOutputs::progress() const {
    std::vector<OutputProgress> files;
    for (const Output& output : outputs_) files.push_back(output.progress());
    if (log_) files.push_back({log_->mark(), {.frames = rows_}});
    return files;
}

void RunOutputs::sync_frames(std::vector<OutputProgress>& progress) {
    auto file = progress.begin();
    for (Output& output : outputs_) {
        if (file->mark.size > 0) output.sync_frames();
        file++->last_size = output.kept_size();
    }
    if (!log_) return;
    log_->sync_frames();
    file->last_size = log_->kept_size();
}

void RunOutputs::write_contacts_of(const Snapshot& last) {
    write_contacts(last.contacts ? std::span(*last.contacts) : std::span<const Contact>{},
                   last.obstacles, ContactColumns::for_reading,
                   [&](std::string_view line) { contacts_->write(line); });
    contacts_->sync();
    if (last.contacts && !last.contacts->empty()) return;
    print_notes(
        {fmt::format("{} has no rows: there are no lasting contacts, such as those of a pile",
                     *arguments_.contacts)});
}

void RunOutputs::commit(const Engine& engine, const Snapshot& last) {
    for (Output& output : outputs_) {
        if (!takes_every_frame(output)) output.write(last, recipe_, &engine);
        output.sync();
    }
    if (contacts_) write_contacts_of(last);
    plots_.write();
    plots_.commit();
    for (std::optional<SafeFile>* table : {&log_, &contacts_}) {
        if (*table) (*table)->commit();
        table->reset();
    }
    for (Output& output : outputs_) output.commit();
}

bool RunOutputs::keep_log() {
    if (!log_ || rows_ == 0) return true;
    return reporting_failure([&] {
        const std::filesystem::path name = name_if_unfinished(*arguments_.log);
        log_->drop_open_frame();
        log_->commit_as(name);
        kept_tables_.push_back(name);
        report_kept(counted(rows_, "row"), *arguments_.log, name);
    });
}

bool RunOutputs::keep_plots(const Engine& engine) {
    bool kept_all = true;
    const bool has_charts = !has_plots() || reporting_failure([&] {
        // A checkpoint must not count this last moment.
        RunCharts so_far = charts();
        add_to(so_far, engine);
        kept_all = plots_.keep(so_far, kept_tables_);
    });
    return kept_all && has_charts;
}

bool RunOutputs::keep_contacts(const Snapshot& last) {
    return !contacts_ || reporting_failure([&] {
        contacts_.reset();
        const std::filesystem::path name = name_if_unfinished(*arguments_.contacts);
        contacts_.emplace(name);
        write_contacts_of(last);
        contacts_->commit();
        kept_tables_.push_back(name);
        report_kept(fmt::format("the contacts at time {:g}", last.time), *arguments_.contacts,
                    name);
    });
}

std::vector<std::filesystem::path> RunOutputs::kept_names() const {
    std::vector<std::filesystem::path> names = kept_tables_;
    for (const Output& output : outputs_) {
        if (!output.kept_as().empty()) names.push_back(output.kept_as());
    }
    std::erase_if(names, [&](const std::filesystem::path& name) {
        return name.string() == arguments_.log || name.string() == arguments_.contacts ||
               std::ranges::count(arguments_.outputs, name.string()) > 0;
    });
    return names;
}

bool RunOutputs::keep(const Engine& engine) {
    // These come first: they need no memory, and dropping a torn frame makes room on a full disk.
    bool kept_all = keep_log();
    for (Output& output : outputs_) {
        if (takes_every_frame(output)) kept_all &= output.keep_frames();
    }
    kept_all &= keep_plots(engine);
    const auto wants_state = [&](const Output& output) {
        return !takes_every_frame(output) || output.frames() == 0;
    };
    if (!contacts_ && std::ranges::none_of(outputs_, wants_state)) return kept_all;
    const bool has_state = reporting_failure([&] {
        const Snapshot last = engine.snapshot_with_contacts();
        for (Output& output : outputs_) {
            if (wants_state(output)) kept_all &= output.keep_state(last, recipe_, &engine);
        }
        kept_all &= keep_contacts(last);
    });
    return kept_all && has_state;
}

}  // namespace carom::cli
