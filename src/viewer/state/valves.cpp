#include "viewer/state/valves.hpp"

#include "model/groups.hpp"
#include "model/roster.hpp"
#include "viewer/state/edits.hpp"
#include "viewer/state/slider_scale.hpp"

namespace carom {
namespace {

/// Of playback, in which the pump adds as many spheres as the scene starts with.
constexpr double seconds_to_double = 8;

template <class Entries>
std::size_t place_named(const Entries& entries, std::string_view name) {
    const auto found =
        std::ranges::find_if(entries, [&](const auto& one) { return one.name == name; });
    return static_cast<std::size_t>(found - entries.begin());
}

/// Between two shares of the box's height, and at least as large as a sphere needs.
Region on_low_wall(const Space& space, double from, double to, double radius) {
    const Vec3 low = space.size * Vec3{0, from, 0};
    const Vec3 high = max(space.size * Vec3{0.05, to, 1}, low + 3 * radius);
    return {space.low + low, space.low + min(high, space.size)};
}

Inlet pump_for(const Session& session) {
    const Scene& scene = session.scene();
    const Frame& frame = *session.frame();
    const Space space(frame.snapshot);
    Inlet pump{.name = "pump"};
    if (frame.snapshot.spheres.empty() && !scene.fills.empty()) {
        const Fill& fill = scene.fills.back();
        pump.radius = fill.radius;
        pump.mass = fill.mass;
        pump.density = fill.density;
        pump.material = fill.material;
    } else {
        const Particle model = new_sphere(session, space.center());
        pump.radius = {model.radius, model.radius};
        pump.mass = model.mass;
        if (model.material > 0) pump.material = scene.materials.at(model.material - 1).name;
    }
    pump.region = on_low_wall(space, 0, 0.3, pump.radius.greatest);
    const auto count = static_cast<double>(std::max<std::size_t>(sphere_count(scene), 16));
    pump.rate = rounded_to(2, count / (seconds_to_double * scene.view.speed));
    pump.temperature =
        rounded_to(3, scene.box.temperature.value_or(frame.measurements.temperature.value_or(1)));
    return pump;
}

}  // namespace

bool is_valve_open(const Scene& scene, std::string_view name) {
    return name == "pump" ? place_named(scene.inlets, name) < scene.inlets.size()
                          : place_named(scene.outlets, name) < scene.outlets.size();
}

void open_valve(Session& session, std::string_view name, const Scene& opened) {
    const Scene& scene = session.scene();
    const bool was_there = is_valve_open(opened, name);
    if (name == "pump") {
        const Inlet pump =
            was_there ? with_packing_applied(opened).inlets[place_named(opened.inlets, name)]
                      : pump_for(session);
        session.editor.set_entry({"inlet", scene.inlets.size()}, {.inlets = {pump}});
        return;
    }
    const Space space(session.frame()->snapshot);
    const Outlet vent =
        was_there
            ? with_packing_applied(opened).outlets[place_named(opened.outlets, name)]
            : Outlet{"vent", on_low_wall(space, 0.6, 1, new_sphere(session, space.low).radius)};
    session.editor.set_entry({"outlet", scene.outlets.size()}, {.outlets = {vent}});
}

void close_valve(Session& session, std::string_view name) {
    const Scene& scene = session.scene();
    session.editor.apply({name == "pump"
                              ? RemoveEntry{"inlet", place_named(scene.inlets, name)}
                              : RemoveEntry{"outlet", place_named(scene.outlets, name)}});
}

}  // namespace carom
