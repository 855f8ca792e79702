// Times one frame of a gas, drawn in several ways that take turns, and prints the medians as JSON.
// Each frame starts from a snapshot and ends when its pixels are done.

#include <CLI/CLI.hpp>
#include <chrono>
#include <ctime>
#include <iostream>
#include <nlohmann/json.hpp>

#include "carom/simulation.hpp"
#include "mesh_renderer.hpp"
#include "platform/headless_context.hpp"
#include "render/renderer.hpp"

namespace carom::bench {
namespace {

constexpr glm::ivec2 frame_size{1280, 720};

struct Options {
    std::int64_t spheres = 100'000;
    int rounds = 5;
    std::string camera = "whole";
    std::vector<std::string> contestants{"carom", "quads", "mesh"};
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

std::ptrdiff_t pixels_with_spheres(const Image& image) {
    return std::ranges::count_if(image.pixels, [](Rgba p) {
        return std::max({p.r, p.g, p.b}) - std::min({p.r, p.g, p.b}) > 25;
    });
}

class Contest {
public:
    explicit Contest(const Options& options) {
        const Scene scene{.box = {.packing = 0.2}, .fills = {{.count = options.spheres}}};
        snapshot_ = Simulation(scene).snapshot();
        lens_ = OrbitCamera(scene, Space(snapshot_), frame_size).lens();
        if (options.camera == "inside") lens_.distance = snapshot_.box.size.x / 4;
        if (options.camera == "cut") view_.cut = Axis::z;
    }

    void draw(const std::string& contestant) {
        if (contestant == "mesh") {
            mesh_.draw(snapshot_, lens_);
        } else {
            view_.occlusion = contestant == "shaded";
            renderer_.set_culling(contestant != "quads");
            renderer_.set_snapshot(snapshot_, view_);
            renderer_.draw(lens_, frame_size);
        }
        glFinish();
    }

    /// Of the contestant that drew last.
    [[nodiscard]] Image image(const std::string& contestant) const {
        return contestant == "mesh" ? Image::read(frame_size) : renderer_.image();
    }
    [[nodiscard]] std::size_t spheres_drawn(const std::string& contestant) const {
        return contestant == "mesh" ? snapshot_.spheres.size() : renderer_.spheres_drawn();
    }

private:
    HeadlessContext context_;
    Renderer renderer_;
    MeshRenderer mesh_{frame_size};
    Snapshot snapshot_;
    View view_;
    Lens lens_;
};

nlohmann::ordered_json measure(const Options& options) {
    Contest contest(options);
    nlohmann::ordered_json report{
        {"renderer", reinterpret_cast<const char*>(glGetString(GL_RENDERER))},
        {"spheres", options.spheres},
        {"camera", options.camera},
        {"size", {frame_size.x, frame_size.y}}};
    // The first frames, which compile the shaders, serve to check the pictures.
    std::map<std::string, Image> images;
    for (const std::string& name : options.contestants) {
        contest.draw(name);
        images[name] = contest.image(name);
        report[name] = {{"spheres_drawn", contest.spheres_drawn(name)},
                        {"pixels_with_spheres", pixels_with_spheres(images[name])}};
    }
    if (images.contains("carom") && images.contains("quads"))
        report["same_pixels"] = images["carom"].pixels == images["quads"].pixels;

    std::map<std::string, std::vector<double>> seconds;
    std::map<std::string, std::vector<double>> cpu_seconds;
    for (int round = 0; round < options.rounds; ++round) {
        for (const std::string& name : options.contestants) {
            const auto start = std::chrono::steady_clock::now();
            const std::clock_t cpu_start = std::clock();
            contest.draw(name);
            cpu_seconds[name].push_back(static_cast<double>(std::clock() - cpu_start) /
                                        CLOCKS_PER_SEC);
            seconds[name].push_back(
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        }
    }
    for (const std::string& name : options.contestants) {
        report[name]["seconds"] = median(seconds[name]);
        report[name]["cpu_seconds"] = median(cpu_seconds[name]);
    }
    return report;
}

}  // namespace
}  // namespace carom::bench

int main(int count, char** words) try {
    carom::bench::Options options;
    CLI::App app("Times a frame of a gas at a packing of 0.2, at 1280x720.");
    app.add_option("--spheres", options.spheres)->check(CLI::PositiveNumber);
    app.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber);
    app.add_option("--camera", options.camera, "The mesh knows only the first.")
        ->check(CLI::IsMember({"whole", "inside", "cut"}));
    app.add_option("contestants", options.contestants,
                   "carom; shaded: with occlusion; quads: with no sphere skipped; mesh")
        ->check(CLI::IsMember({"carom", "shaded", "quads", "mesh"}));
    CLI11_PARSE(app, count, words);
    std::cout << carom::bench::measure(options).dump(2) << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
