#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "camera/orbit_camera.hpp"
#include "cli/batch.hpp"
#include "cli/graphics/driver_guard.hpp"
#include "cli/output.hpp"
#include "frames/frame_sequence.hpp"
#include "physics/neighbors/cells.hpp"
#include "platform/ffmpeg_film.hpp"
#include "platform/headless_context.hpp"
#include "render/renderer.hpp"

namespace carom::cli {
namespace {

constexpr int default_fps = 30;
constexpr int most_gif_fps = 50;  // Browsers slow down anything faster.
constexpr int seconds_to_turn_a_still = 6;

/// `fps` is that of a film; a picture has none.
FrameSequence open_sequence(const RenderArguments& arguments, std::optional<int> fps) {
    if (const std::shared_ptr<Trajectory> file =
            arguments.time > 0 ? nullptr : open_frames(arguments.scene)) {
        const bool from_start = fps && !names_a_frame(arguments.scene, *file);
        FrameSequence frames(file, from_start ? 0 : file->chosen_frame(), fps.has_value());
        file->set_progress({});
        return frames;
    }
    SceneArguments source = arguments.scene;
    source.options.may_guess_radius = !fps && arguments.time.value_or(0) == 0;
    const LoadedScene loaded = open_scene(source);
    try {
        ProgressBar bar("placing");
        return {loaded.scene, engine_options(arguments.scene.threads, bar), arguments.time, fps};
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }
}

/// After an interrupt, it is the moment that was reached.
Snapshot snapshot_at(FrameSequence& frames, std::size_t index, ProgressBar& bar) {
    for (bool arrived = false; !arrived && (index == 0 || !interrupted());) {
        arrived = frames.go_to(index);
        bar.show(frames.share_done());
    }
    print_notes(frames.take_notes());
    return frames.read().snapshot;
}

void show(Renderer& renderer, const Snapshot& snapshot, const View& view, DrawOptions options) {
    if (const auto place = view.cells ? selected_place(snapshot, view) : std::nullopt)
        options.cells = cells_around(snapshot, *place);
    renderer.set_snapshot(snapshot, view, options);
}

int take_picture(const RenderArguments& arguments, glm::ivec2 size) {
    const HeadlessContext context;
    Renderer renderer;
    FrameSequence sequence = open_sequence(arguments, std::nullopt);
    ProgressBar bar("running");
    const Scene& scene = sequence.scene();
    std::optional<OrbitCamera> camera;
    for (std::size_t moment = 0; moment < sequence.size(); ++moment) {
        const Snapshot snapshot = snapshot_at(sequence, moment, bar);
        if (!camera) camera.emplace(scene, outer_box(snapshot), size);
        show(renderer, snapshot, scene.view, {});
    }
    const bool is_short = interrupted() && arguments.time > 0;
    renderer.draw(*camera, size);
    const std::string png = renderer.image().png();
    const std::filesystem::path wanted = arguments.output;
    const std::filesystem::path name = is_short ? name_if_unfinished(wanted) : wanted;
    print_notes(save_file(name, png));
    if (is_short) report_kept("the picture of the moment that was reached", wanted, name);
    return exit_status();
}

/// The scene's camera, turned about its up by a share of a whole turn.
OrbitCamera turned_camera(const Scene& scene, const Space& box, glm::ivec2 size, double share) {
    Scene stand{.physics = scene.physics, .view = scene.view};
    OrbitCamera camera(stand, box, size);
    if (share == 0) return camera;
    camera.store(stand.view);
    const Vec3 up = up_direction(scene.view, scene.physics.gravity);
    stand.view.orientation =
        camera.arcball().orientation() * angleAxis(2 * std::numbers::pi * share, up);
    return {stand, box, size};
}

int shoot_film(const RenderArguments& arguments, glm::ivec2 size, int fps) {
    const HeadlessContext context;
    Renderer renderer;
    FrameSequence sequence = open_sequence(arguments, fps);
    ProgressBar bar("filming");
    const Scene& scene = sequence.scene();
    const std::size_t frames = arguments.turntable && sequence.size() == 1
                                   ? static_cast<std::size_t>(seconds_to_turn_a_still * fps)
                                   : sequence.size();
    std::optional<FfmpegFilm> film;
    const bool went_well = reporting_failure([&] {
        Space box;
        for (std::size_t frame = 0; frame < frames && (frame == 0 || !interrupted()); ++frame) {
            if (frame < sequence.size()) {
                const Snapshot snapshot = snapshot_at(sequence, frame, bar);
                if (frame == 0) box = outer_box(snapshot);
                show(renderer, snapshot, scene.view, {.steady_colors = true});
            }
            const double share = static_cast<double>(frame) / static_cast<double>(frames);
            renderer.draw(turned_camera(scene, box, size, arguments.turntable ? share : 0), size);
            const Image image = renderer.image();
            if (!film) film.emplace(arguments.output, size, fps);
            film->add(std::as_bytes(std::span(image.pixels)));
        }
    });
    if (went_well && !interrupted()) {
        film->commit_as(arguments.output);
    } else if (film && film->frames() > 0) {
        const std::filesystem::path name = name_if_unfinished(arguments.output);
        film->commit_as(name);
        report_kept(counted(film->frames(), "frame"), arguments.output, name);
    }
    return went_well ? exit_status() : exit_failure;
}

}  // namespace

int render(const RenderArguments& arguments) {
    const std::string extension = extension_of(arguments.output);
    const glm::ivec2 size = arguments.size.value_or(glm::ivec2{1280, 720});
    const int fps = arguments.fps.value_or(default_fps);
    if (extension != ".png" && extension != ".mp4" && extension != ".gif") {
        throw Error(
            fmt::format("cannot write {}: end the name with .png, .mp4 or .gif", arguments.output));
    }
    if (extension == ".png" && (arguments.fps || arguments.turntable))
        throw UsageError("--fps and --turntable are for films; end the name with .mp4 or .gif");
    if (extension == ".gif" && fps > most_gif_fps)
        throw UsageError(fmt::format("--fps must be {} at most for a GIF", most_gif_fps));
    if (extension == ".mp4" && (size.x % 2 != 0 || size.y % 2 != 0))
        print_notes({"an MP4 needs even sides, so an odd one gets a pixel more"});
    catch_interrupts();
    // The name is tried now, but the file is made only once there is a picture, since a crash of
    // the driver would leave it behind.
    print_notes(SafeFile(arguments.output).take_notes());
    guard_against_driver();
    return extension == ".png" ? take_picture(arguments, size) : shoot_film(arguments, size, fps);
}

}  // namespace carom::cli
