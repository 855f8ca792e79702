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

Stretch::Stretch(Engine& engine, double duration, std::string label)
    : engine_(engine),
      start_(engine.goal()),
      end_(engine.time_after(duration)),
      bar_(std::move(label)) {}

void Stretch::advance_to(double time) {
    const std::size_t known_notes = engine_.notes().size();
    const auto began = std::chrono::steady_clock::now();
    for (bool arrived = start_ == end_; !arrived && !interrupted();) {
        arrived = engine_.advance_to(time, Engine::slice);
        bar_.show((engine_.time() - start_) / (end_ - start_));
    }
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    print_notes({engine_.notes().begin() + static_cast<std::ptrdiff_t>(known_notes),
                 engine_.notes().end()});
}

}  // namespace carom::cli
