#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cli/batch.hpp"
#include "cli/graphics/driver_guard.hpp"
#include "cli/graphics/picture_maker.hpp"
#include "cli/output.hpp"
#include "frames/frame_sequence.hpp"
#include "platform/ffmpeg_film.hpp"
#include "platform/headless_context.hpp"

namespace carom::cli {
namespace {

constexpr int default_fps = 30;
constexpr int most_gif_fps = 50;  // Browsers slow down anything faster.
constexpr int seconds_to_turn_a_still = 6;
/// A picture's plot of one moment, such as the speeds, is the mean over the last of these.
constexpr std::size_t moments_averaged = 20;

bool simulates(const RenderArguments& arguments) {
    return arguments.time > 0 || arguments.next_collision;
}

/// `fps` is that of a film; a picture has none.
FrameSequence open_sequence(const RenderArguments& arguments, std::optional<int> fps) {
    if (const std::shared_ptr<Trajectory> file =
            simulates(arguments) ? nullptr : open_frames(arguments.scene)) {
        const bool from_start = fps && !names_a_frame(arguments.scene, *file);
        FrameSequence frames(file, from_start ? 0 : file->chosen_frame(), fps.has_value(),
                             arguments.labels);
        file->set_progress({});
        return frames;
    }
    SceneArguments source = arguments.scene;
    source.options.may_guess_radius = !fps && !simulates(arguments);
    const LoadedScene loaded = open_scene(source);
    try {
        ProgressBar bar("placing");
        return {loaded.scene, engine_options(arguments.scene.threads, bar), arguments.time, fps,
                arguments.labels};
    } catch (const KeyError& error) {
        throw loaded.located(error);
    }
}

/// After an interrupt, it is the moment that was reached. The bar shows `share`, or else how far
/// the frames have come.
Frame frame_at(FrameSequence& frames, std::size_t index, ProgressBar& bar,
               std::optional<double> share = {}) {
    for (bool arrived = false; !arrived && (index == 0 || !interrupted());) {
        arrived = frames.go_to(index);
        bar.show(share.value_or(frames.share_done()));
    }
    print_notes(frames.take_notes());
    return frames.read();
}

Frame next_collision(FrameSequence& frames) {
    for (bool arrived = false; !arrived && !interrupted();) arrived = frames.go_to_collision();
    print_notes(frames.take_notes());
    return frames.read();
}

int take_picture(const RenderArguments& arguments, const PictureStyle& style) {
    const HeadlessContext context;
    FrameSequence sequence = open_sequence(arguments, std::nullopt);
    ProgressBar bar("running");
    const Scene& scene = sequence.scene();
    const bool runs = simulates(arguments);
    const bool has_time = runs || scene.time != 0 || sequence.size() > 1;
    PictureMaker maker(scene, style, false, has_time);
    for (std::size_t moment = 0; moment < sequence.size(); ++moment)
        maker.show(frame_at(sequence, moment, bar), moment + moments_averaged >= sequence.size());
    if (arguments.next_collision) maker.show(next_collision(sequence));
    const bool is_short = interrupted() && runs;
    std::optional<double> seconds;
    if (arguments.time) seconds = *arguments.time / scene.view.speed;
    const std::string png = maker.picture(seconds).png();
    const std::filesystem::path wanted = arguments.output;
    const std::filesystem::path name = is_short ? name_if_unfinished(wanted) : wanted;
    print_notes(save_file(name, png));
    if (is_short) report_kept("the picture of the moment that was reached", wanted, name);
    return exit_status();
}

/// It lasts until both the spheres and the camera have come to their end.
std::size_t count_film_frames(const FrameSequence& sequence, bool turntable, int fps) {
    const std::size_t frames =
        std::max(sequence.size(), frames_through_keyframes(sequence.scene(), fps));
    return turntable && frames == 1 ? static_cast<std::size_t>(seconds_to_turn_a_still * fps)
                                    : frames;
}

int shoot_film(const RenderArguments& arguments, const PictureStyle& style, int fps) {
    const HeadlessContext context;
    FrameSequence sequence = open_sequence(arguments, fps);
    const std::size_t frames = count_film_frames(sequence, arguments.turntable, fps);
    PictureMaker maker(sequence.scene(), style, true, sequence.size() > 1);
    ProgressBar bar("filming");
    std::optional<FfmpegFilm> film;
    const bool went_well = reporting_failure([&] {
        for (std::size_t frame = 0; frame < frames && (frame == 0 || !interrupted()); ++frame) {
            const double share = static_cast<double>(frame) / static_cast<double>(frames);
            if (frame < sequence.size()) maker.show(frame_at(sequence, frame, bar, share));
            bar.show(share);
            const Image image =
                maker.picture(static_cast<double>(frame) / fps,
                              arguments.turntable ? 2 * std::numbers::pi * share : 0);
            if (!film) film.emplace(arguments.output, style.size, fps);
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
    PictureStyle style{.light = arguments.light, .labels = arguments.labels};
    style.size = arguments.size.value_or(style.size);
    const int fps = arguments.fps.value_or(default_fps);
    if (extension != ".png" && extension != ".mp4" && extension != ".gif") {
        throw Error(
            fmt::format("cannot write {}: end the name with .png, .mp4 or .gif", arguments.output));
    }
    if (extension == ".png" && (arguments.fps || arguments.turntable))
        throw UsageError("--fps and --turntable are for films; end the name with .mp4 or .gif");
    if (extension != ".png" && arguments.next_collision)
        throw UsageError("--next-collision is for pictures; end the name with .png");
    if (extension == ".gif" && fps > most_gif_fps)
        throw UsageError(fmt::format("--fps must be {} at most for a GIF", most_gif_fps));
    if (extension == ".mp4" && (style.size.x % 2 != 0 || style.size.y % 2 != 0))
        print_notes({"an MP4 needs even sides, so an odd one gets a pixel more"});
    catch_interrupts();
    // The name is tried now, but the file is made only once there is a picture, since a crash of
    // the driver would leave it behind.
    print_notes(SafeFile(arguments.output).take_notes());
    guard_against_driver();
    return extension == ".png" ? take_picture(arguments, style) : shoot_film(arguments, style, fps);
}

}  // namespace carom::cli
