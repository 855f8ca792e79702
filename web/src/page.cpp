#include <emscripten/bind.h>

#include <chrono>
#include <limits>

#include "base/translation.hpp"
#include "carom/simulation.hpp"
#include "host.hpp"
#include "io/scene_writer.hpp"
#include "io/summary.hpp"
#include "platform/browser.hpp"
#include "sim/engine.hpp"
#include "viewer/state/session.hpp"
#include "viewer/viewer.hpp"
#include "viewer/widgets/widgets.hpp"

// What the page's JavaScript asks of the viewer: the `Viewer` of page/viewer.d.ts.

namespace carom::page {
namespace {

using emscripten::val;
using Clock = std::chrono::steady_clock;

val names_of(std::span<const std::filesystem::path> files) {
    val names = val::array();
    for (const auto& file : files) names.call<void>("push", file.string());
    return names;
}

class HostBrowser final : public Browser {
    [[nodiscard]] bool is_touched() const override { return host().call<bool>("isTouched"); }
    void pick_files() override { host().call<void>("pickFiles"); }
    void hold_back(std::span<const std::filesystem::path> files) override {
        host().call<void>("holdBack", names_of(files));
    }
    bool copy_link(const std::string& fragment) override {
        return host().call<bool>("copyLink", fragment);
    }
    void save_page(const std::string& name, std::span<const std::filesystem::path> files) override {
        host().call<void>("savePage", name, names_of(files));
    }
};

std::unique_ptr<OpenViewer> viewer;

/// Gives what `work` returns, or else an error for JavaScript to throw.
template <class Work>
val attempt(Work work) try {
    return val(work());
} catch (const std::bad_alloc&) {
    return val::global("RangeError")
        .new_(std::string(
            tr("The page has run out of memory. Use fewer spheres, or a smaller file.")));
} catch (const std::exception& error) {
    return val::global("Error").new_(std::string(error.what()));
}

/// It starts on an empty box, so that no first scene can fail.
val start() {
    return attempt([] {
        static HostBrowser browser;
        Browser::present = &browser;
        Document empty;
        empty.loaded.scene.view.paused = true;
        viewer = open_viewer(empty);
        return val::undefined();
    });
}

/// Gives the runner about `milliseconds`, and draws. Returns how many may pass before the next.
val turn(int milliseconds) {
    return attempt([&] {
        Session& session = viewer->session();
        // A step serves only one request, and a drag may have sent several.
        const std::chrono::milliseconds slice{milliseconds};
        const Clock::time_point halfway = Clock::now() + slice / 2;
        for (int steps = 0; steps < 4 && session.runner_has_work(); ++steps) {
            session.step_runner(slice);
            if (Clock::now() >= halfway) break;
        }
        if (viewer->turn() || session.runner_has_work()) return 0.0;
        return session.notices.shown().empty() ? std::numeric_limits<double>::infinity() : 250.0;
    });
}

val open(const std::string& source, const val& then) {
    return attempt([&] {
        viewer->session().open(open_document(source),
                               [then](const std::optional<std::string>& refusal) {
                                   then(refusal ? val(*refusal) : val::null());
                               });
        return val::undefined();
    });
}

val scene() {
    return attempt(
        [] { return scene_text(viewer->session().saver.scene_to_save(), "scene.toml"); });
}

val measure() {
    return attempt([] {
        Session& session = viewer->session();
        // Only a paused runner hands out its engine. It first gets a slice, so that a script which
        // asks often does not stall the run.
        session.step_runner(std::chrono::milliseconds(10));
        session.settle(std::chrono::milliseconds(0));
        const std::shared_ptr<const Frame> frame = session.frame();
        session.send();
        session.step_runner(std::chrono::milliseconds(0));
        return summary_json(
            frame->engine ? frame->engine->measure(frame->snapshot) : frame->measurements, 0);
    });
}

val copy_of(const std::vector<double>& numbers) {
    return val::global("Float64Array")
        .new_(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

/// Runs a scene apart from the window, as `carom run` does.
val simulate(const std::string& source, double duration) {
    return attempt([&] {
        Simulation simulation(load(source).scene, 1);
        const Clock::time_point began = Clock::now();
        simulation.advance(duration);
        const std::chrono::duration<double> seconds = Clock::now() - began;
        const Snapshot state = simulation.snapshot();
        val result = val::object();
        result.set("summary", summary_json(simulation.measure(), seconds.count()));
        std::vector<double> numbers;
        for (const auto& [name, member] : {std::pair{"position", &Particle::position},
                                           {"velocity", &Particle::velocity},
                                           {"spin", &Particle::spin}}) {
            for (const Particle& sphere : state.spheres)
                numbers.insert(numbers.end(),
                               {(sphere.*member).x, (sphere.*member).y, (sphere.*member).z});
            result.set(name, copy_of(std::exchange(numbers, {})));
        }
        for (const auto& [name, member] :
             {std::pair{"radius", &Particle::radius}, {"mass", &Particle::mass}}) {
            for (const Particle& sphere : state.spheres) numbers.push_back(sphere.*member);
            result.set(name, copy_of(std::exchange(numbers, {})));
        }
        return result;
    });
}

val renew_graphics() {
    return attempt([] {
        viewer->renew_graphics();
        return val::undefined();
    });
}

}  // namespace

EMSCRIPTEN_BINDINGS(page) {
    using emscripten::function;
    function("start", start);
    function("turn", turn);
    function("open", open);
    function("scene", scene);
    function("measure", measure);
    function("simulate", simulate);
    function("renewGraphics", renew_graphics);
    function(
        "hasUnsavedEdits", +[] { return viewer->session().saver.has_unsaved_edits(); });
    function(
        "widgetMap", +[] { return viewer->widgets().map(); });
}

}  // namespace carom::page
