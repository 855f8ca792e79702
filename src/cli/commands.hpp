#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/load.hpp"

// What each command does, apart from how its arguments are parsed. Each returns the exit status.

namespace carom::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

/// A command line that is wrong in a way that only its command can tell.
class UsageError : public Error {
public:
    using Error::Error;
};

struct SceneArguments {
    std::string source;
    LoadOptions options;
    int threads = 0;
};

/// One `--plot`.
struct PlotRequest {
    Plot plot = Plot::none;
    std::string file;

    template <class Archive>
    void serialize(Archive& archive) {
        archive(plot, file);
    }
};

struct RunArguments {
    SceneArguments scene;
    double time = 0;
    double warmup = 0;
    std::optional<double> every;
    std::vector<std::string> outputs;
    std::optional<std::string> log;
    std::optional<std::string> contacts;
    std::vector<PlotRequest> plots;
    std::optional<std::string> checkpoint;
    double checkpoint_every = 300;  ///< Seconds of wall time.
    bool json = false;

    /// What `resume` takes over from the run.
    template <class Archive>
    void serialize(Archive& archive) {
        archive(time, warmup, every, outputs, log, contacts, plots, checkpoint_every);
    }
};

struct ResumeArguments {
    SceneArguments scene;
    bool json = false;
};

struct ViewArguments {
    SceneArguments scene{.source = "gas", .options = {.default_frame = 0}};
    bool paused = false;
    std::optional<glm::ivec2> size;
    std::optional<std::string> output;
};

struct RenderArguments {
    SceneArguments scene;
    std::string output;
    std::optional<double> time;
    std::optional<glm::ivec2> size;
    std::optional<int> fps;
    bool turntable = false;
    bool labels = false;
    bool light = false;
    bool next_collision = false;
};

struct InfoArguments {
    SceneArguments scene;
    bool json = false;
};

struct ConvertArguments {
    SceneArguments scene;
    std::string output;
};

struct ExportArguments {
    SceneArguments scene;
    std::string folder;
    double time = 0;
};

int run(const RunArguments& arguments);
int resume(const ResumeArguments& arguments);
int view(const ViewArguments& arguments);
int render(const RenderArguments& arguments);
int info(const InfoArguments& arguments);
int convert(const ConvertArguments& arguments);
int export_job(const ExportArguments& arguments);
int presets(const std::optional<std::string>& name);

}  // namespace carom::cli
