#include <fmt/core.h>

#include "cli/batch.hpp"
#include "cli/run_outputs.hpp"
#include "io/summary.hpp"

namespace carom::cli {
namespace {

class Run {
public:
    Run(const RunArguments& arguments, const LoadedScene& loaded)
        : arguments_(arguments),
          outputs_(arguments, loaded),
          engine_(start_engine(loaded, arguments.scene.threads)) {}

    /// Returns the exit status.
    int carry_out() {
        std::optional<Snapshot> last;
        bool is_finished = false;
        const bool went_well = reporting_failure([&] {
            const bool is_warm = warm_up();
            is_finished = simulate() && is_warm;
            engine_.free_working_memory();
            if (is_finished) outputs_.commit(last.emplace(engine_.snapshot()));
        });
        if (!went_well || !is_finished) {
            if (went_well) print_notes({fmt::format("interrupted at time {:g}", engine_.time())});
            last.reset();
            const bool kept_all = outputs_.keep(engine_);
            if (!went_well || !kept_all) return exit_failure;
        }
        print_summary(last ? *last : last.emplace(engine_.snapshot()));
        return exit_status();
    }

private:
    /// Like `simulate`, it returns whether it got to its end.
    bool warm_up() {
        if (arguments_.warmup == 0) return true;
        Stretch warmup(engine_, arguments_.warmup, "warming up");
        warmup.advance_to(warmup.end());
        engine_.reset_measurements();
        return warmup.is_done();
    }

    bool simulate() {
        Stretch stretch(engine_, arguments_.time, "running");
        if (!arguments_.every) {
            advance_to_frame(stretch, stretch.end());
            return stretch.is_done();
        }
        add_frame(stretch);
        for (std::int64_t frame = 1; !stretch.is_done() && !interrupted(); ++frame) {
            // Three times 0.1 is not quite 0.3, and must not leave a sliver of a last frame.
            const double elapsed = static_cast<double>(frame) * *arguments_.every;
            const bool is_last = elapsed > arguments_.time - 1e-6 * *arguments_.every;
            advance_to_frame(stretch, is_last ? stretch.end() : stretch.start() + elapsed);
        }
        return stretch.is_done();
    }

    /// Wherever the run stops, that is a frame too.
    void advance_to_frame(Stretch& stretch, double time) {
        try {
            stretch.advance_to(time);
        } catch (const Error&) {
            reporting_failure([&] { add_frame(stretch); });
            throw;
        }
        add_frame(stretch);
    }

    void add_frame(const Stretch& stretch) {
        seconds_ = stretch.seconds();
        // Several frames may round to one step of the stepped solver.
        if (std::exchange(last_frame_time_, engine_.time()) == engine_.time()) return;
        outputs_.add_frame(engine_, seconds_);
        engine_.begin_lap();
    }

    void print_summary(const Snapshot& last) const {
        const Measurements summary = engine_.measure(last);
        print_result(arguments_.json ? summary_json(summary, seconds_)
                                     : summary_table(summary, seconds_));
        // A warm-up shows that it is an equilibrium that is being measured.
        if (arguments_.warmup > 0 && engine_.can_reach_equilibrium() &&
            !engine_.has_steady_pressure()) {
            print_notes(
                {"the pressure was not steady, so its error says little; for an equilibrium, "
                 "give a longer --warmup and --time, and watch it with --every and --log"});
        }
    }

    const RunArguments& arguments_;
    RunOutputs outputs_;
    Engine engine_;
    std::optional<double> last_frame_time_;
    double seconds_ = 0;
};

}  // namespace

int run(const RunArguments& arguments) {
    catch_interrupts();
    const LoadedScene loaded = open_scene(arguments.scene);
    return Run(arguments, loaded).carry_out();
}

}  // namespace carom::cli
