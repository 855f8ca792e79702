#include "cli/batch.hpp"
#include "cli/output.hpp"
#include "viewer/viewer.hpp"

namespace carom::cli {

int view(const ViewArguments& arguments) {
    Document document = open_document(arguments.scene.source, arguments.scene.options);
    print_notes(document.loaded.notes);
    if (arguments.paused) document.loaded.scene.view.paused = true;
    catch_interrupts();
    ViewerOptions options{.size = arguments.size,
                          .threads = arguments.scene.threads,
                          .interrupted = interrupted,
                          .on_notes = print_notes};
    std::optional<Output> output;
    bool is_saved = true;
    if (arguments.output) {
        output.emplace(*arguments.output, Inputs(document.loaded.name, document.loaded.scene));
        options.on_exit = [&](const Frame& last, const Scene& scene, bool user_quit) {
            if (user_quit) {
                output->write(last.snapshot, scene, last.engine.get());
                output->commit();
            } else {
                is_saved = output->keep_state(last.snapshot, scene, last.engine.get());
            }
        };
    }
    run_viewer(document, options);
    return is_saved ? exit_status() : exit_failure;
}

}  // namespace carom::cli
