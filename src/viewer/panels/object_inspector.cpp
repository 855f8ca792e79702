#include "viewer/panels/object_inspector.hpp"

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/motion.hpp"
#include "viewer/panels/inspector_rows.hpp"
#include "viewer/state/object_edits.hpp"

namespace carom {
namespace {

void inspect_pose(Obstacle& obstacle, int dimensions, InspectorRows& rows) {
    Obstacle shown = centered(obstacle);
    const Turn before = shown.rotation;
    if (rows.vector(tr("Centre"), "obstacle.center", *shown.center)) obstacle = shown;
    if (obstacle.shape == ObstacleShape::sphere) return;
    bool is_turned = rows.number(tr("Degrees"), "obstacle.rotation", shown.rotation.degrees);
    // In 2D too, a cylinder or a mesh may have to be stood on end.
    if (dimensions == 3 || obstacle.length || obstacle.mesh)
        is_turned |= rows.axis(tr("About"), "obstacle.rotation", shown.rotation.axis);
    if (!is_turned) return;
    // A mesh may lie far from its centre, and would swing out of the box.
    const Turn after = std::exchange(shown.rotation, before);
    const Vec3 middle = middle_of(shown);
    shown.rotation = after;
    obstacle = shown.mesh ? with_middle_at(shown, middle) : shown;
}

void inspect_cylinder(Obstacle& obstacle, InspectorRows& rows) {
    double top = obstacle.high_radius.value_or(*obstacle.radius);
    if (rows.number(tr("Top radius"), "obstacle.radius", top, ".high"))
        obstacle.high_radius = top == obstacle.radius ? std::nullopt : std::optional(top);
    rows.number(tr("Length"), "obstacle.length", *obstacle.length);
}

void inspect_mesh(Obstacle& obstacle, InspectorRows& rows) {
    std::optional<std::string> file = obstacle.file.value_or("").string();
    if (rows.words(tr("File"), "obstacle.file", file) && file) {
        obstacle.file = *file;
        obstacle.mesh.reset();
    }
    double scale = obstacle.scale;
    if (!rows.number(tr("Scale"), "obstacle.scale", scale)) return;
    const Vec3 middle = middle_of(obstacle);
    obstacle.scale = scale;
    obstacle = with_middle_at(obstacle, middle);
}

void inspect_motion(Obstacle& obstacle, InspectorRows& rows, Widgets& widgets) {
    const bool moves = !Motion::of(obstacle).is_none();
    if (!widgets.fold("fold.motion", tr("Motion"), moves ? tr("it moves") : tr("it is still")))
        return;
    rows.vector(tr("Velocity"), "obstacle.velocity", obstacle.velocity);
    rows.spin("obstacle.spin", obstacle.spin);
    rows.vector(tr("Belt"), "obstacle.belt", obstacle.belt);
    rows.shake("obstacle", obstacle.shake, obstacle.shake_frequency);
    if (moves || obstacle.moves_from || obstacle.moves_until) {
        rows.number(tr("Starts at"), "obstacle.moves_from", obstacle.moves_from, tr("the start"));
        rows.number(tr("Stops at"), "obstacle.moves_until", obstacle.moves_until, tr("never"));
    }
    rows.number(tr("Vanishes at"), "obstacle.removed_at", obstacle.removed_at, tr("never"));
}

void inspect_obstacle(std::size_t place, Session& session, Widgets& widgets) {
    InspectorRows rows(session, widgets);
    Obstacle obstacle = obstacle_at(session, place);
    rows.words(tr("Name"), "obstacle.name", obstacle.name);
    inspect_pose(obstacle, session.scene().physics.dimensions, rows);
    if (obstacle.size) rows.vector(tr("Size"), "obstacle.size", *obstacle.size);
    if (obstacle.radius) rows.number(tr("Radius"), "obstacle.radius", *obstacle.radius);
    if (obstacle.length) inspect_cylinder(obstacle, rows);
    if (obstacle.shape == ObstacleShape::mesh) inspect_mesh(obstacle, rows);
    if (obstacle.radius || obstacle.shape == ObstacleShape::mesh)
        rows.tick(tr("Hollow"), "obstacle.hollow", obstacle.hollow);
    rows.material("obstacle.material", obstacle.material, tr("as the sphere"));
    if (const std::optional<Vec3> load = session.frame()->load_on(place)) {
        InspectorRows::fact(tr("Load"), tr("({}, {}, {})", number_text(load->x, 3),
                                           number_text(load->y, 3), number_text(load->z, 3)));
    }
    inspect_motion(obstacle, rows, widgets);
    if (rows.changed()) set_obstacle(session, place, obstacle);
}

/// Returns whether the user changed what it counts by.
bool inspect_sensor(Sensor& sensor, std::size_t place, const Frame& frame, InspectorRows& rows,
                    Widgets& widgets) {
    std::optional<std::string> name = sensor.name;
    if (rows.words(tr("Name"), "sensor.name", name)) sensor.name = name.value_or("");
    rows.region("sensor.region", sensor.region);
    InspectorRows::label(tr("Counts"));
    const auto by = widgets.pick("sensor.by", {tr("any overlap"), tr("the centre")},
                                 static_cast<std::size_t>(sensor.by), KeyRows::help("sensor.by"));
    if (by) sensor.by = static_cast<Sensing>(*by);
    rows.material("sensor.material", sensor.material, tr("any"));
    if (const auto& counts = frame.measurements.sensors; place < counts.size()) {
        InspectorRows::fact(tr("Inside"), tr("{}  ·  {} entered", with_commas(counts[place].inside),
                                             with_commas(counts[place].entered)));
    }
    return by.has_value();
}

void inspect_new_spheres(Inlet& inlet, InspectorRows& rows) {
    RadiusRange& radius = inlet.radius;
    const double spread = radius.least / radius.greatest;
    if (rows.number(tr("Radius"), "inlet.radius", radius.greatest))
        radius.least = spread * radius.greatest;
    if (rows.number(tr("Smallest"), "inlet.radius", radius.least, ".least"))
        radius.greatest = std::max(radius.greatest, radius.least);
    if (rows.number(tr("Mass"), "inlet.mass", inlet.mass, inlet.density ? tr("by density") : ""))
        inlet.density.reset();
    if (rows.number(tr("Density"), "inlet.density", inlet.density, tr("by mass")))
        inlet.mass.reset();
    rows.material("inlet.material", inlet.material, tr("default"));
    rows.whole_number(tr("Type"), "inlet.type", inlet.type);
}

void inspect_inlet(Inlet& inlet, std::size_t place, const Frame& frame, InspectorRows& rows,
                   Widgets& widgets) {
    rows.words(tr("Name"), "inlet.name", inlet.name);
    rows.region("inlet.region", inlet.region);
    rows.number(tr("Rate"), "inlet.rate", inlet.rate);
    rows.vector(tr("Velocity"), "inlet.velocity", inlet.velocity);
    rows.number(tr("Temperature"), "inlet.temperature", inlet.temperature);
    if (place < frame.snapshot.inlets.size())
        InspectorRows::fact(tr("Added"), with_commas(frame.snapshot.inlets[place].inserted));
    if (widgets.fold("fold.inlet.spheres", tr("Its spheres"), "")) inspect_new_spheres(inlet, rows);
    if (!widgets.fold("fold.inlet.limits", tr("Limits"), "")) return;
    std::optional<double> count;
    if (inlet.count) count = static_cast<double>(*inlet.count);
    if (rows.number(tr("In all"), "inlet.count", count, tr("no limit")))
        inlet.count = count ? std::optional<std::int64_t>(std::llround(*count)) : std::nullopt;
    rows.number(tr("Opens at"), "inlet.from", inlet.from, tr("the start"));
    rows.number(tr("Closes at"), "inlet.until", inlet.until, tr("never"));
}

void inspect_outlet(Outlet& outlet, InspectorRows& rows) {
    rows.words(tr("Name"), "outlet.name", outlet.name);
    rows.region("outlet.region", outlet.region);
    rows.material("outlet.material", outlet.material, tr("any"));
}

void inspect_zone(SceneEntry entry, Session& session, Widgets& widgets) {
    InspectorRows rows(session, widgets);
    const Frame& frame = *session.frame();
    Scene zone = zone_at(session, entry);
    bool changed = false;
    if (entry.section == "sensor")
        changed = inspect_sensor(zone.sensors[0], entry.index, frame, rows, widgets);
    if (entry.section == "inlet") inspect_inlet(zone.inlets[0], entry.index, frame, rows, widgets);
    if (entry.section == "outlet") inspect_outlet(zone.outlets[0], rows);
    if ((changed || rows.changed()) && may_edit(session))
        session.editor.set_entry(entry, std::move(zone));
}

void inspect_walls(Session& session, Widgets& widgets) {
    InspectorRows rows(session, widgets, ".walls");
    Box box = session.scene().box;
    if (rows.shake("box", box.shake, box.shake_frequency)) {
        session.editor.apply({SetKey{"box.shake", Codec<std::optional<Vec3>>::encode(box.shake)},
                              SetKey{"box.shake_frequency",
                                     Codec<std::optional<double>>::encode(box.shake_frequency)}});
    }
    if (box.periodic.x) return;
    rows.tick(tr("Piston with a handle"), "view.piston", session.editor.view().piston);
    if (rows.number(tr("Pressure"), "box.pressure", box.pressure, tr("not held")))
        session.editor.set("box.pressure", Codec<std::optional<double>>::encode(box.pressure));
    if (rows.number(tr("Wall speed"), "box.wall_speed", box.wall_speed))
        session.editor.set("box.wall_speed", {box.wall_speed});
}

}  // namespace

void inspect_object(SceneEntry entry, Session& session, Widgets& widgets) {
    if (entry.section == "obstacle") return inspect_obstacle(entry.index, session, widgets);
    if (entry.section == "box") return inspect_walls(session, widgets);
    inspect_zone(entry, session, widgets);
}

}  // namespace carom
