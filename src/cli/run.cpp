#include <fmt/format.h>

#include "cli/batch.hpp"
#include "cli/checkpointer.hpp"
#include "cli/run_outputs.hpp"
#include "io/carom_file.hpp"
#include "io/summary.hpp"

namespace carom::cli {
namespace {

using Stage = RunPosition::Stage;

void print_summary(const Engine& engine, const Snapshot& last, const Job& job) {
    const Measurements summary = engine.measure(last);
    const double seconds = job.position.seconds;
    print_result(job.arguments.json ? summary_json(summary, seconds)
                                    : summary_table(summary, seconds));
    // A warm-up shows that it is an equilibrium that is being measured.
    if (job.arguments.warmup > 0 && engine.can_reach_equilibrium() &&
        !engine.has_steady_pressure()) {
        print_notes(
            {"the pressure was not steady, so its error says little; for an equilibrium, "
             "give a longer --warmup and --time, and watch it with --every and --log"});
    }
}

/// Takes a job from wherever it stands to its end. The job moves on only at the frames of an
/// unbroken run, so that a checkpoint never counts the extra one with which a run is cut short.
class Run {
public:
    /// A job that is being resumed comes with its engine.
    Run(Job job, const LoadedScene& loaded, std::unique_ptr<Checkpointer> checkpointer,
        std::optional<Engine> engine = std::nullopt)
        : job_(std::move(job)),
          recipe_(loaded.scene),
          checkpointer_(std::move(checkpointer)),
          outputs_(arguments_, loaded, job_.files),
          engine_(engine ? std::move(*engine) : start_engine(loaded, arguments_.scene.threads)) {
        if (engine) {
            if (outputs_.has_plots()) outputs_.charts().restore(job_.charts, engine_.snapshot());
            return;
        }
        job_.files = outputs_.progress();
        if (arguments_.warmup > 0) {
            begin(Stage::warming_up, arguments_.warmup);
            return;
        }
        begin(Stage::measuring, arguments_.time);
        if (loaded.scene.saved_run) engine_.reset_measurements();
    }

    /// Returns the exit status.
    int carry_out() {
        std::optional<Snapshot> last;
        const bool went_well = reporting_failure([&] {
            if (position_.stage == Stage::warming_up) warm_up();
            if (position_.stage == Stage::measuring) measure();
            engine_.free_working_memory();
            if (position_.stage != Stage::done) return add_extra_frame();
            job_.known.move_newer_aside(arguments_);
            outputs_.commit(engine_, last.emplace(engine_.snapshot_with_contacts()));
            if (checkpointer_)
                with_checkpointer([&] { checkpointer_->save_finished(engine_, recipe_, job_); });
        });
        if (!went_well || position_.stage != Stage::done) {
            if (went_well) print_notes({fmt::format("interrupted at time {:g}", engine_.time())});
            last.reset();
            if (!keep_what_there_is() || !went_well) return exit_failure;
        }
        print_summary(engine_, last ? *last : last.emplace(engine_.snapshot()), job_);
        return exit_status();
    }

private:
    void begin(Stage stage, double duration) {
        position_ = {stage, engine_.goal(), engine_.time_after(duration)};
    }

    void warm_up() {
        ProgressBar bar("warming up");
        save_checkpoint();
        const bool arrived = advance_to(position_.end, bar);
        engine_.reset_measurements();
        position_.seconds = 0;
        if (arrived) begin(Stage::measuring, arguments_.time);
    }

    void measure() {
        ProgressBar bar("running");
        if (position_.next_frame == 0) {
            add_frame(false);
            position_.next_frame = 1;
            save_checkpoint();
        }
        while (position_.stage != Stage::done) {
            const double every = arguments_.every.value_or(
                arguments_.time / (outputs_.has_plots() ? default_plot_intervals : 1));
            const double elapsed = static_cast<double>(position_.next_frame) * every;
            // Three times 0.1 is not quite 0.3, and must not leave a sliver of a last frame.
            const bool is_last = elapsed >= arguments_.time - 1e-6 * every;
            const double time = is_last ? position_.end : position_.start + elapsed;
            if (arguments_.time > 0 && !advance_to(time, bar)) return;
            add_frame(is_last);
            ++position_.next_frame;
            if (is_last) position_.stage = Stage::done;
        }
    }

    /// Returns whether it arrived.
    bool advance_to(double time, ProgressBar& bar) {
        bool arrived = false;
        while (!arrived && !interrupted()) {
            if (checkpointer_ && checkpointer_->is_due()) save_checkpoint();
            arrived = advance_a_slice(time);
            bar.show((engine_.time() - position_.start) / (position_.end - position_.start));
        }
        return arrived;
    }

    bool advance_a_slice(double time) try {
        const auto began = std::chrono::steady_clock::now();
        const bool arrived = advance_with_notes(engine_, time);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - began;
        position_.seconds += spent.count();
        return arrived;
    } catch (...) {
        // The solver stopped halfway through something. The last checkpoint is the one to keep.
        checkpointer_.reset();
        reporting_failure([&] { add_extra_frame(); });
        throw;
    }

    /// Several frames may round to one step of the stepped solver.
    [[nodiscard]] bool has_moved_on() const { return position_.last_frame_time != engine_.time(); }

    /// Without `--every`, only the plots look at the frames before the last.
    void add_frame(bool is_last) {
        const bool is_plotted = outputs_.add_to_plots(engine_);
        const bool is_saved = (arguments_.every || is_last) && has_moved_on();
        if (is_saved) outputs_.add_frame(engine_, position_.seconds);
        if (is_saved || is_plotted) engine_.begin_lap();
        if (!is_saved) return;
        position_.last_frame_time = engine_.time();
        if (checkpointer_) job_.files = outputs_.progress();
    }

    void add_extra_frame() {
        if (has_moved_on()) outputs_.add_frame(engine_, position_.seconds);
    }

    /// A checkpoint that could not be written is not tried again.
    void with_checkpointer(const std::function<void()>& save) try { save(); } catch (...) {
        checkpointer_.reset();
        throw;
    }

    void save_checkpoint() {
        if (!checkpointer_) return;
        with_checkpointer([&] {
            outputs_.sync_frames(job_.files);
            if (outputs_.has_plots()) job_.charts = outputs_.charts().saved();
            checkpointer_->save(engine_, recipe_, job_);
        });
    }

    bool keep_what_there_is() {
        // A scheduler may soon follow its signal with a kill, and all else can be made from this.
        bool is_saved = reporting_failure([&] { save_checkpoint(); });
        const bool kept_all = outputs_.keep(engine_);
        // Once more, so that `resume` knows the files that were just kept for the run's own.
        if (checkpointer_)
            is_saved = reporting_failure([&] {
                for (const auto& name : outputs_.kept_names()) job_.known.add_leftover(name);
                with_checkpointer([&] { checkpointer_->save(engine_, recipe_, job_); });
            });
        if (checkpointer_)
            print_notes(
                {fmt::format("to finish the run: carom resume {}", *arguments_.checkpoint)});
        return is_saved && kept_all;
    }

    Job job_;
    const RunArguments& arguments_ = job_.arguments;
    RunPosition& position_ = job_.position;
    const Scene& recipe_;
    std::unique_ptr<Checkpointer> checkpointer_;
    RunOutputs outputs_;
    Engine engine_;
};

}  // namespace

int run(const RunArguments& arguments) {
    catch_interrupts();
    auto checkpointer =
        arguments.checkpoint ? std::make_unique<Checkpointer>(arguments, false) : nullptr;
    const LoadedScene loaded = open_scene(arguments.scene);
    return Run({arguments}, loaded, std::move(checkpointer)).carry_out();
}

int resume(const ResumeArguments& arguments) {
    catch_interrupts();
    const std::string& file = arguments.scene.source;
    if (!is_carom_file(file)) {
        throw Error(
            fmt::format("{}: {}; name the run's --checkpoint, or run again if it was cut short "
                        "before it had written one",
                        file, is_taken(file) ? "this is no .carom file" : "there is no such file"));
    }
    const LoadedScene loaded = open_scene(arguments.scene);
    Job job = job_of(*loaded.scene.saved_run);
    job.arguments.json = arguments.json;
    Engine engine = start_engine(loaded, arguments.scene.threads);
    if (has_unfinished_job(*loaded.scene.saved_run)) {
        auto checkpointer = std::make_unique<Checkpointer>(job.arguments, true);
        return Run(std::move(job), loaded, std::move(checkpointer), std::move(engine)).carry_out();
    }
    print_notes({"this run has finished already, so its outputs stay as they are"});
    print_summary(engine, engine.snapshot(), job);
    return exit_status();
}

}  // namespace carom::cli
