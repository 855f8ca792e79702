#include "cli/job.hpp"

#include <fmt/format.h>

#include "base/archive.hpp"
#include "carom/version.hpp"
#include "model/saved_run.hpp"
#include "sim/engine.hpp"

namespace carom::cli {
namespace {

constexpr std::string_view job_layout = "job 2";
constexpr std::string_view finished_job = "finished";

template <class Rename>
void rename_outputs(Job& job, const Rename& rename) {
    job.known.rename_leftovers(rename);
    RunArguments& arguments = job.arguments;
    for (std::string& name : arguments.outputs) name = rename(name);
    if (arguments.log) arguments.log = rename(*arguments.log);
    if (arguments.contacts) arguments.contacts = rename(*arguments.contacts);
    for (PlotRequest& plot : arguments.plots) plot.file = rename(plot.file);
}

void check_job(const Job& job) {
    const RunArguments& arguments = job.arguments;
    constexpr Range duration{.least = 0};
    if (job.files.size() != arguments.outputs.size() + (arguments.log ? 1 : 0) ||
        !duration.holds(arguments.time) || !duration.holds(arguments.warmup) ||
        !(arguments.every.value_or(1) >= least_magnitude) ||
        job.position.stage > RunPosition::Stage::done) {
        throw BadData("its run makes no sense");
    }
}

}  // namespace

SavedFields fields_of(Job job) {
    const std::filesystem::path folder =
        absolute(target_of(*job.arguments.checkpoint)).parent_path();
    rename_outputs(job, [&](const std::filesystem::path& name) {
        const std::filesystem::path way = proximate(absolute(name).parent_path(), folder);
        return (way / name.filename()).lexically_normal().string();
    });
    return {{"job.layout", std::string(job_layout)},
            {"job.state", to_bytes(job.arguments, job.position, job.files, job.known, job.charts)}};
}

SavedFields fields_of_finished_job() {
    return {{"job.layout", std::string(finished_job)}};
}

Job job_of(const SavedRun& run) try {
    const std::string_view layout = text_field(run.fields, "job.layout");
    Job job;
    if (layout == finished_job) {
        job.position.stage = RunPosition::Stage::done;
        return job;
    }
    const std::string remedy = fmt::format("go on from it with carom run {} --time T", run.file);
    if (layout.empty()) {
        throw Error(fmt::format("{}: --checkpoint did not write it, so it has no run to finish; {}",
                                run.file, remedy));
    }
    if (layout != job_layout || text_field(run.fields, "release") != version() ||
        !Engine::continues_to_the_bit(run)) {
        throw Error(fmt::format(
            "{}: another release of carom wrote it ({}), and only that one can finish its outputs; "
            "resume it with that release, or {}",
            run.file, in_quotes(text_field(run.fields, "release")), remedy));
    }
    from_bytes(text_field(run.fields, "job.state"), job.arguments, job.position, job.files,
               job.known, job.charts);
    check_job(job);
    job.arguments.checkpoint = run.file;
    rename_outputs(job, [&](const std::string& name) {
        return (target_of(run.file).parent_path() / name).string();
    });
    job.known.find_newer(job.arguments);
    for (std::size_t i = 0; i < job.files.size(); ++i) {
        if (job.known.is_newer(i)) job.files[i].continues_input = false;
    }
    return job;
} catch (const BadData& fault) {
    throw damaged_file(run.file, fault);
}

}  // namespace carom::cli
