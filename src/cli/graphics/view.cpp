#include "cli/batch.hpp"
#include "viewer/viewer.hpp"

namespace carom::cli {

int view(const ViewArguments& arguments) {
    Document document = open_document(arguments.scene.source, arguments.scene.options);
    print_notes(document.loaded.notes);
    if (arguments.paused) document.loaded.scene.view.paused = true;
    catch_interrupts();
    std::optional<StateWriter> output;
    if (arguments.output) {
        protect_frames(document.loaded.scene, *arguments.output);
        output.emplace(*arguments.output);
    }
    run_viewer(document, {.size = arguments.size,
                          .threads = arguments.scene.threads,
                          .output = output ? &*output : nullptr,
                          .interrupted = interrupted,
                          .on_notes = print_notes});
    return interrupted() ? exit_interrupted : 0;
}

}  // namespace carom::cli
