#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "carom/version.hpp"
#include "cli/batch.hpp"
#include "cli/plot_outputs.hpp"
#include "io/numbers.hpp"
#include "io/presets.hpp"

namespace carom::cli {
namespace {

constexpr auto commands = std::to_array<std::string_view>(
    {"view", "run", "resume", "render", "info", "convert", "export", "presets"});

const std::string formats = ".toml, .carom, .xyz, .dump, .data, .csv, .tsv, .gsd, .vtp or .pvd";

/// An option whose text `parse` turns into a value, or into nothing if it is not `expected`.
template <class Target, class Parse>
CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
                       Target& target, const std::string& help, const std::string& expected,
                       Parse parse) {
    const auto store = [=, &target](const std::string& text) {
        const auto value = parse(text);
        if (!value)
            throw CLI::ValidationError(
                fmt::format("{} must be {}, not {}", name, expected, in_quotes(text)));
        target = *value;
    };
    return command.add_option_function<std::string>(name, store, help)->type_name(placeholder);
}

template <class Target>
CLI::Option* add_time(CLI::App& command, const std::string& name, Target& target,
                      const std::string& help, double least = 0) {
    return add_value(command, name, "T", target, help,
                     least > 0 ? "a time above 0" : "a time of 0 or more",
                     [least](std::string_view text) {
                         const auto time = parse_number(text);
                         return time && Range{.least = least}.holds(*time) ? time : std::nullopt;
                     });
}

std::optional<int> parse_between(std::string_view text, int least, int greatest) {
    const auto number = parse_integer(text);
    if (!number || *number < least || *number > greatest) return std::nullopt;
    return static_cast<int>(*number);
}

void add_size(CLI::App& command, std::optional<glm::ivec2>& size, const std::string& help) {
    add_value(command, "--size", "WxH", size, help, "like 1280x720, with sides from 1 to 16384",
              [](std::string_view text) -> std::optional<glm::ivec2> {
                  const std::size_t cross = text.find_first_of("xX");
                  if (cross == std::string_view::npos) return std::nullopt;
                  const auto width = parse_between(text.substr(0, cross), 1, 16384);
                  const auto height = parse_between(text.substr(cross + 1), 1, 16384);
                  if (!width || !height) return std::nullopt;
                  return glm::ivec2{*width, *height};
              });
}

void add_settings(CLI::App& command, SceneArguments& scene) {
    const auto has_equals = [](const std::string& text) {
        return text.find('=') == std::string::npos ? "write it as KEY=VALUE, such as fill.count=500"
                                                   : "";
    };
    command.add_option("--set", scene.options.settings, "Override a scene key; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false)
        ->check(has_equals);
}

void add_threads(CLI::App& command, SceneArguments& scene) {
    add_value(command, "--threads", "N", scene.threads,
              "Default: all cores. Never changes a result", "a whole number of 1 or more",
              [](std::string_view text) { return parse_between(text, 1, 1'000'000); });
}

void add_scene(CLI::App& command, SceneArguments& scene) {
    command
        .add_option("SCENE", scene.source,
                    "A preset, a .toml scene, a .carom file or a particle file")
        ->required(scene.source.empty())
        ->type_name("");
    add_settings(command, scene);
    add_value(command, "--frame", "K", scene.options.frame,
              "The frame of a particle file, from 0; negative counts from the end",
              "a whole number", parse_integer);
    add_threads(command, scene);
}

CLI::App& add_view(CLI::App& app, ViewArguments& arguments) {
    CLI::App& command = *app.add_subcommand("view", "Show a scene in a window (the default)");
    add_scene(command, arguments.scene);
    command.add_flag("--paused", arguments.paused, "Start still");
    add_size(command, arguments.size, "The window's size in pixels");
    command
        .add_option("--out", arguments.output,
                    "Save the state on exit; a .toml also gets the camera")
        ->type_name("FILE");
    return command;
}

void add_plots(CLI::App& command, std::vector<PlotRequest>& plots) {
    const auto store = [&plots](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) {
            const std::size_t equals = text.find('=');
            if (equals == std::string::npos || equals + 1 == text.size())
                throw CLI::ValidationError("--plot", "write it as NAME=FILE, such as rdf=rdf.csv");
            try {
                plots.push_back({plot_named(text.substr(0, equals)), text.substr(equals + 1)});
            } catch (const Error& error) {
                throw CLI::ValidationError("--plot", error.what());
            }
        }
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--plot", store, "Save the data of a plot, such as rdf; repeatable")
        ->type_name("NAME=FILE.csv")
        ->allow_extra_args(false);
}

CLI::App& add_run(CLI::App& app, RunArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("run", "Simulate without a window, and print a summary");
    add_scene(command, arguments.scene);
    CLI::Option* time =
        add_time(command, "--time", arguments.time,
                 "The time to simulate and measure; without it, --plot takes a file's own frames");
    add_time(command, "--warmup", arguments.warmup, "The time to simulate first, unmeasured");
    add_time(command, "--every", arguments.every, "The time between frames and log rows",
             least_magnitude);
    command
        .add_option("--out", arguments.outputs, "Save the spheres as " + formats + "; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.add_option("--log", arguments.log, "Save the summary as rows of CSV")
        ->type_name("FILE.csv");
    command.add_option("--contacts", arguments.contacts, "Save the lasting contacts at the end")
        ->type_name("FILE.csv");
    CLI::Option* checkpoint = command
                                  .add_option("--checkpoint", arguments.checkpoint,
                                              "Save the whole run now and then, for carom resume")
                                  ->type_name("FILE.carom");
    add_time(command, "--checkpoint-every", arguments.checkpoint_every,
             "The wall time between checkpoints; default 300")
        ->type_name("SECONDS")
        ->needs(checkpoint);
    add_plots(command, arguments.plots);
    command.add_flag("--json", arguments.json, "Print the summary as JSON");
    for (const char* name :
         {"--warmup", "--every", "--out", "--log", "--contacts", "--checkpoint", "--json"}) {
        command.get_option(name)->needs(time);
    }
    command.callback([time, &arguments] {
        if (time->empty() && arguments.plots.empty()) throw CLI::RequiredError("--time");
    });
    return command;
}

CLI::App& add_resume(CLI::App& app, ResumeArguments& arguments) {
    CLI::App& command = *app.add_subcommand("resume", "Finish a run that was cut short");
    command.add_option("FILE.carom", arguments.scene.source, "The run's checkpoint")
        ->required()
        ->type_name("");
    add_threads(command, arguments.scene);
    command.add_flag("--json", arguments.json, "Print the summary as JSON");
    return command;
}

CLI::App& add_render(CLI::App& app, RenderArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("render", "Make a picture or a film, without a display");
    add_scene(command, arguments.scene);
    command.add_option("--out", arguments.output, "The picture (.png) or the film (.mp4, .gif)")
        ->type_name("FILE")
        ->required();
    add_time(command, "--time", arguments.time,
             "The time to simulate; without it, a particle file is shown as it is");
    add_size(command, arguments.size, "The size in pixels; default 1280x720");
    add_value(command, "--fps", "N", arguments.fps, "A film's frames a second; default 30",
              "a whole number from 1 to 240",
              [](std::string_view text) { return parse_between(text, 1, 240); });
    command.add_flag("--turntable", arguments.turntable, "Turn once around during the film");
    command.add_flag("--labels", arguments.labels,
                     "Add the title, the legend, the window's other figures and the open plot");
    add_value(command, "--theme", "light|dark", arguments.light, "The colours; default dark",
              "light or dark", [](std::string_view text) {
                  return text == "light" || text == "dark" ? std::optional(text == "light")
                                                           : std::nullopt;
              });
    command.add_flag("--next-collision", arguments.next_collision,
                     "Go on from --time to the next collision, and picture that");
    return command;
}

CLI::App& add_info(CLI::App& app, InfoArguments& arguments) {
    CLI::App& command = *app.add_subcommand("info", "Check a file, and say what it holds");
    command.add_option("FILE", arguments.scene.source, "A particle file or a scene")
        ->required()
        ->type_name("");
    add_settings(command, arguments.scene);
    add_threads(command, arguments.scene);
    command.add_flag("--json", arguments.json, "Print it as JSON");
    return command;
}

CLI::App& add_convert(CLI::App& app, ConvertArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("convert", "Save a particle file's frames, or a scene's start");
    add_scene(command, arguments.scene);
    command.add_option("FILE", arguments.output, "Its extension picks the format: " + formats)
        ->required()
        ->type_name("");
    return command;
}

CLI::App& add_export(CLI::App& app, ExportArguments& arguments) {
    CLI::App& command = *app.add_subcommand("export", "Write a LAMMPS job that runs under MPI");
    add_scene(command, arguments.scene);
    command.add_option("FOLDER", arguments.folder, "For in.lammps and spheres.data")
        ->required()
        ->type_name("");
    add_time(command, "--time", arguments.time, "The time that the job simulates")->required();
    return command;
}

/// Makes `carom [SCENE]` into `carom view [SCENE]`, unless the word is plainly meant as a command.
void default_to_view(std::vector<std::string>& words) {
    const std::string first = words.empty() ? "" : words.front();
    if (std::ranges::count(commands, first) > 0 || first == "-h" || first == "--help" ||
        first == "--version") {
        return;
    }
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(first, ignored) && !preset_text(first)) {
        const std::string guess = suggestion(first, commands);
        if (guess.ends_with('?')) {
            throw CLI::ValidationError(
                fmt::format("unknown command {}; {}", in_quotes(first), guess));
        }
    }
    words.insert(words.begin(), "view");
}

int dispatch(std::vector<std::string> words) {
    CLI::App app(
        "Spheres colliding in a box, exactly. `carom SCENE` is short for `carom view SCENE`.",
        "carom");
    app.set_version_flag("--version", fmt::format("carom {}", version()));
    app.require_subcommand(1);
    ViewArguments view_arguments;
    RunArguments run_arguments;
    ResumeArguments resume_arguments;
    RenderArguments render_arguments;
    InfoArguments info_arguments;
    ConvertArguments convert_arguments;
    ExportArguments export_arguments;
    std::optional<std::string> preset;
    const CLI::App& view_command = add_view(app, view_arguments);
    const CLI::App& run_command = add_run(app, run_arguments);
    const CLI::App& resume_command = add_resume(app, resume_arguments);
    const CLI::App& render_command = add_render(app, render_arguments);
    const CLI::App& info_command = add_info(app, info_arguments);
    const CLI::App& convert_command = add_convert(app, convert_arguments);
    const CLI::App& export_command = add_export(app, export_arguments);
    app.add_subcommand("presets", "List the presets, or print one as a scene file")
        ->add_option("NAME", preset)
        ->type_name("");
    try {
        default_to_view(words);
        std::ranges::reverse(words);
        app.parse(words);
    } catch (const CLI::Success& success) {
        return app.exit(success);
    } catch (const CLI::ParseError& error) {
        const auto used = app.get_subcommands();
        print_error(fmt::format("{} (see carom {}--help)", error.what(),
                                used.empty() ? "" : used.front()->get_name() + " "));
        return exit_usage;
    }
    if (view_command.parsed()) return view(view_arguments);
    if (run_command.parsed())
        return run_command.count("--time") > 0 ? run(run_arguments) : plot_frames(run_arguments);
    if (resume_command.parsed()) return resume(resume_arguments);
    if (render_command.parsed()) return render(render_arguments);
    if (info_command.parsed()) return info(info_arguments);
    if (convert_command.parsed()) return convert(convert_arguments);
    if (export_command.parsed()) return export_job(export_arguments);
    return presets(preset);
}

}  // namespace
}  // namespace carom::cli

int main(int count, char** words) {
    namespace cli = carom::cli;
    cli::survive_failed_writes();
    int status = cli::exit_failure;
    cli::reporting_failure([&] {
        try {
            status = cli::dispatch({words + 1, words + count});
        } catch (const cli::Interrupted&) {
            cli::print_notes({"interrupted before there was anything to save"});
            status = cli::exit_status();
        } catch (const cli::UsageError& error) {
            cli::print_error(error.what());
            status = cli::exit_usage;
        }
    });
    return status;
}
