#include "window/desktop.hpp"

#include <fmt/format.h>

#include "carom/io.hpp"
#include "render/pixels.hpp"

namespace carom::test {

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "2000x1700x24", "-noreset", "-nolisten",
               "tcp"},
              folder_.path()) {
    if (!eventually(
            [&] { return server_.output_so_far().ends_with('\n') || !server_.running(); }) ||
        !server_.running()) {
        throw std::runtime_error("Xvfb did not start; scripts/test installs it");
    }
    display_ = "DISPLAY=:" + split(server_.output_so_far(), '\n').front();
    prefer("all_settings = true");
}

void Desktop::prefer(const std::string& preferences) {
    create_directories(folder_ / "config/carom");
    folder_.write("config/carom/preferences.toml", preferences);
}

void Desktop::open(const std::string& arguments, const Words& environment, bool saves) {
    Words launcher{"env",
                   "-u",
                   "WAYLAND_DISPLAY",
                   display_,
                   "LANGUAGE=en",
                   "CAROM_TEST_WIDGET_MAP=widgets",
                   "XDG_CONFIG_HOME=" + (folder_ / "config").string()};
    launcher.insert(launcher.end(), environment.begin(), environment.end());
    std::filesystem::remove(folder_ / "widgets");
    viewer_ = std::make_unique<Process>(
        carom_command("view " + arguments + (saves ? " --out saved.toml" : ""), launcher),
        folder_.path());
    if (!eventually([&] { return exists(folder_ / "widgets") || !viewer_->running(); }) ||
        !viewer_->running()) {
        throw std::runtime_error("the viewer did not start: " + viewer_->wait().err);
    }
    window_ = split(on_display({"xdotool", "search", "--name", "carom$"}).out, '\n').at(0);
    xdotool("windowmove " + window_ + " 0 0 mousemove 3 3");
}

Scene Desktop::quit() {
    xdotool("mousemove 3 3 key ctrl+q");
    const Outcome outcome = viewer_->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return load_scene(folder_ / "saved.toml");
}

Outcome Desktop::on_display(const Words& command) {
    Words words{"env", display_};
    words.insert(words.end(), command.begin(), command.end());
    Outcome outcome = Process(words, folder_.path()).wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome;
}

void Desktop::xdotool(const std::string& arguments) {
    on_display(split("xdotool " + arguments, ' '));
}

void Desktop::move_to(glm::ivec2 pixel) {
    xdotool(fmt::format("mousemove {} {}", pixel.x, pixel.y));
}

void Desktop::drag(glm::ivec2 from, glm::ivec2 to, int button) {
    xdotool(fmt::format(
        "mousemove {0} {1} mousedown {4} mousemove {2} {1} mousemove {2} {3} mouseup {4}", from.x,
        from.y, to.x, to.y, button));
}

bool Desktop::shows(const std::string& widget) const {
    return ("\n" + folder_.read("widgets")).find("\n" + widget + " ") != std::string::npos;
}

glm::dvec4 Desktop::bounds_of(const std::string& widget) const {
    glm::dvec4 bounds{0};
    EXPECT_TRUE(eventually([&] {
        for (const std::string& line : split(folder_.read("widgets"), '\n')) {
            const Words words = split(line, ' ');
            if (words[0] != widget) continue;
            for (int i = 0; i < 4; ++i) bounds[i] = std::stod(words[i + 1]);
            return true;
        }
        return false;
    })) << widget;
    return bounds;
}

glm::ivec2 Desktop::place_of(const std::string& widget, double share) const {
    const glm::dvec4 bounds = bounds_of(widget);
    return {std::lerp(bounds[0] + 1, bounds[2] - 2, share), (bounds[1] + bounds[3]) / 2};
}

std::string Desktop::side_out_of_sight(const std::string& widget) const {
    for (const std::string& line : split(folder_.read("widgets"), '\n')) {
        const Words words = split(line, ' ');
        if (words[0] == widget) return words.size() > 5 ? words[5] : "";
    }
    return "";
}

void Desktop::scroll_to(const std::string& widget) {
    for (int turns = 0; turns < 50; ++turns) {
        const glm::dvec4 bounds = bounds_of(widget);
        const std::string side = side_out_of_sight(widget);
        if (side.empty()) return;
        const glm::dvec4 window = bounds_of(widget + ".window");
        move_to({window[0] + 3, (window[1] + window[3]) / 2});
        xdotool(side == "above" ? "click 4" : "click 5");
        ASSERT_TRUE(eventually([&] { return bounds_of(widget) != bounds; })) << widget;
    }
}

void Desktop::click(const std::string& widget, double share) {
    scroll_to(widget);
    move_to(place_of(widget, share));
    xdotool("click --delay 0 1");
}

void Desktop::type_into(const std::string& widget, const std::string& text) {
    click(widget);
    xdotool("type -- " + text);
    xdotool("key Return");
}

Image Desktop::screenshot() {
    xdotool("key F12");
    std::filesystem::path file;
    EXPECT_TRUE(eventually([&] {
        for (const std::string& name : folder_.names()) {
            if (name.ends_with(".png")) file = folder_ / name;
        }
        return !file.empty();
    }));
    Image image = read_png(file);
    std::filesystem::remove(file);
    return image;
}

}  // namespace carom::test
