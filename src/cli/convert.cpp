#include "cli/batch.hpp"
#include "cli/output.hpp"

namespace carom::cli {
namespace {

int convert_frames(Trajectory& trajectory, const std::filesystem::path& name) {
    // All of a file's frames may replace it, but some of them never do.
    Output output(name);
    bool is_finished = false;
    const bool went_well = reporting_failure([&] {
        is_finished = for_each_frame(trajectory, 0, "converting",
                                     [&](const Snapshot& frame) { output.write(frame, {}); });
        if (is_finished) output.commit();
    });
    print_notes(trajectory.take_notes());
    if (went_well && !is_finished) print_notes({"interrupted"});
    return output.keep_frames() && went_well ? exit_status() : exit_failure;
}

}  // namespace

int convert(const ConvertArguments& arguments) {
    SceneArguments scene = arguments.scene;
    scene.options.may_guess_radius = true;
    catch_interrupts();
    const auto trajectory = open_frames(scene);
    if (trajectory && StateWriter::takes_frames(arguments.output) &&
        !names_a_frame(scene, *trajectory)) {
        return convert_frames(*trajectory, arguments.output);
    }
    const LoadedScene loaded = trajectory ? trajectory->recipe() : open_scene(scene);
    Output output(arguments.output, Inputs(loaded.name, loaded.scene));
    if (trajectory) {
        const Snapshot snapshot = trajectory->snapshot(trajectory->chosen_frame());
        print_notes(trajectory->take_notes());
        output.write(snapshot, trajectory->scene_around(snapshot).scene);
    } else {
        const Engine engine = start_engine(loaded, scene.threads);
        output.write(engine.snapshot_with_contacts(), loaded.scene, &engine);
    }
    output.commit();
    return exit_status();
}

}  // namespace carom::cli
