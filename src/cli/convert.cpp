#include "cli/batch.hpp"
#include "io/state_writer.hpp"

namespace carom::cli {
namespace {

void convert_frames(Trajectory& trajectory, bool takes_all, StateWriter& writer) {
    if (!takes_all) {
        const Snapshot snapshot = trajectory.snapshot(trajectory.chosen_frame());
        writer.write(snapshot, trajectory.scene_around(snapshot).scene);
        return;
    }
    trajectory.set_progress({});
    ProgressBar bar("converting");
    ParticleFile& file = trajectory.file();
    for (std::size_t frame = 0; (frame == 0 || !interrupted()) && file.has_frame(frame); ++frame) {
        writer.write(trajectory.snapshot(frame), {});
        bar.show(file.is_indexed() ? static_cast<double>(frame) / static_cast<double>(file.frames())
                                   : file.indexed_share());
    }
}

}  // namespace

int convert(const ConvertArguments& arguments) {
    const SceneArguments& scene = arguments.scene;
    catch_interrupts();
    const auto trajectory = open_frames(scene);
    StateWriter writer(arguments.output);
    if (trajectory) {
        const bool takes_all = writer.holds_frames() && !names_a_frame(scene, *trajectory);
        if (!takes_all) protect_frames(trajectory->recipe().scene, arguments.output);
        convert_frames(*trajectory, takes_all, writer);
        print_notes(trajectory->take_notes());
    } else {
        const LoadedScene loaded = open_scene(scene);
        protect_frames(loaded.scene, arguments.output);
        writer.write(start_engine(loaded, scene.threads).snapshot(), loaded.scene);
    }
    print_notes(writer.take_notes());
    std::error_code ignored;
    // Part of a file must never replace the whole that it came from.
    if (interrupted() && std::filesystem::equivalent(scene.source, arguments.output, ignored))
        throw Interrupted{};
    writer.commit();
    if (!interrupted()) return 0;
    print_notes({"interrupted; the output holds the frames up to there"});
    return exit_interrupted;
}

}  // namespace carom::cli
