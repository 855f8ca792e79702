#include "cli/batch.hpp"

namespace carom::cli {

namespace {

LoadOptions with_interrupts(LoadOptions options) {
    options.progress = [](double /*share*/) {
        if (interrupted()) throw Interrupted{};
    };
    return options;
}

}  // namespace

LoadedScene open_scene(const SceneArguments& arguments) {
    LoadedScene loaded = load(arguments.source, with_interrupts(arguments.options));
    print_notes(loaded.notes);
    return loaded;
}

std::unique_ptr<Trajectory> open_frames(const SceneArguments& arguments) {
    return open_trajectory(arguments.source, with_interrupts(arguments.options));
}

bool names_a_frame(const SceneArguments& arguments, const Trajectory& trajectory) {
    return arguments.options.frame || trajectory.recipe().was_given("import.frame");
}

bool for_each_frame(Trajectory& trajectory, std::size_t first, const std::string& label,
                    const std::function<void(Snapshot)>& use) {
    trajectory.set_progress({});
    ProgressBar bar(label);
    ParticleFile& file = trajectory.file();
    for (std::size_t frame = first; file.has_frame(frame); ++frame) {
        if (frame > first && interrupted()) return false;
        use(trajectory.snapshot(frame));
        bar.show(file.is_indexed() ? static_cast<double>(frame) / static_cast<double>(file.frames())
                                   : file.indexed_share());
    }
    return true;
}

EngineOptions engine_options(int threads, ProgressBar& placing) {
    return {.threads = threads, .progress = [&placing](double share) {
                if (interrupted()) throw Interrupted{};
                placing.show(share);
            }};
}

Engine start_engine(const LoadedScene& loaded, int threads) try {
    ProgressBar bar("placing");
    Engine engine(loaded.scene, engine_options(threads, bar));
    print_notes(engine.notes());
    return engine;
} catch (const KeyError& error) {
    throw loaded.located(error);
}

bool advance_with_notes(Engine& engine, double time) {
    const std::ptrdiff_t known_notes = std::ssize(engine.notes());
    const bool arrived = engine.advance_to(time, Engine::slice);
    print_notes({engine.notes().begin() + known_notes, engine.notes().end()});
    return arrived;
}

}  // namespace carom::cli
