#include <fmt/core.h>

#include <list>

#include "cli/batch.hpp"
#include "io/state_writer.hpp"
#include "io/summary.hpp"

namespace carom::cli {
namespace {

/// The files of one run. None replaces an older file until all are whole.
class Outputs {
public:
    Outputs(const RunArguments& arguments, const Scene& recipe)
        : recipe_(recipe), every_frame_(arguments.every.has_value()) {
        for (const std::string& name : arguments.outputs) {
            protect_frames(recipe, name);
            states_.emplace_back(name);
        }
        if (!arguments.log) return;
        protect_frames(recipe, *arguments.log);
        if (extension_of(*arguments.log) != ".csv") {
            throw Error(
                fmt::format("cannot write {}: a log's name must end in .csv", *arguments.log));
        }
        log_.emplace(*arguments.log).write_promptly(log_header(recipe.sensors));
    }

    void add_frame(Engine& engine, double seconds) {
        if (!log_ && (!every_frame_ || states_.empty())) return;
        const Snapshot now = engine.snapshot();
        for (StateWriter& state : states_) {
            if (takes_every_frame(state)) state.write(now, recipe_);
        }
        if (log_) log_->write_promptly(log_row(engine.measure(now, Engine::Span::lap), seconds));
        engine.begin_lap();
    }

    void finish(const Snapshot& last) {
        for (StateWriter& state : states_) {
            if (!takes_every_frame(state)) state.write(last, recipe_);
            state.sync();
            print_notes(state.take_notes());
        }
        if (log_) log_->commit();
        for (StateWriter& state : states_) state.commit();
    }

private:
    [[nodiscard]] bool takes_every_frame(const StateWriter& state) const {
        return every_frame_ && state.holds_frames();
    }

    const Scene& recipe_;
    bool every_frame_;
    std::list<StateWriter> states_;
    std::optional<SafeFile> log_;
};

/// Returns the seconds spent simulating.
double simulate(Engine& engine, const RunArguments& arguments, Outputs& outputs) {
    Stretch stretch(engine, arguments.time, "running");
    if (!arguments.every) {
        stretch.advance_to(stretch.end());
        outputs.add_frame(engine, stretch.seconds());
        return stretch.seconds();
    }
    outputs.add_frame(engine, 0);
    for (std::int64_t frame = 1; engine.goal() < stretch.end() && !interrupted(); ++frame) {
        // Three times 0.1 is not quite 0.3, and must not leave a sliver of a last frame.
        const double elapsed = static_cast<double>(frame) * *arguments.every;
        const bool is_last = elapsed > arguments.time - 1e-6 * *arguments.every;
        const double before = engine.time();
        stretch.advance_to(is_last ? stretch.end() : stretch.start() + elapsed);
        // Several frames may round to one step of the stepped solver.
        if (engine.time() > before) outputs.add_frame(engine, stretch.seconds());
    }
    return stretch.seconds();
}

}  // namespace

int run(const RunArguments& arguments) {
    const LoadedScene loaded = open_scene(arguments.scene);
    catch_interrupts();
    Outputs outputs(arguments, loaded.scene);
    Engine engine = start_engine(loaded, arguments.scene.threads);
    if (arguments.warmup > 0) {
        Stretch warmup(engine, arguments.warmup, "warming up");
        warmup.advance_to(warmup.end());
        engine.reset_measurements();
    }
    const double seconds = simulate(engine, arguments, outputs);

    engine.free_working_memory();
    const Snapshot last = engine.snapshot();
    outputs.finish(last);
    const Measurements summary = engine.measure(last);
    print_result(arguments.json ? summary_json(summary, seconds) : summary_table(summary, seconds));
    if (!engine.has_steady_pressure()) {
        print_notes(
            {"the pressure was not steady, so its error says little; for an equilibrium, "
             "give a longer --warmup and --time, and watch it with --every and --log"});
    }
    if (!interrupted()) return 0;
    print_notes(
        {fmt::format("interrupted at time {:g}; the output is whole up to there", last.time)});
    return exit_interrupted;
}

}  // namespace carom::cli
