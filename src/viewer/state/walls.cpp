#include "viewer/state/walls.hpp"

#include "model/codec.hpp"
#include "model/roster.hpp"
#include "viewer/state/slider_scale.hpp"

namespace carom {
namespace {

/// A hold needs a value above 0, even for an empty box.
Value value_to_hold(double present) {
    return {present > 0 ? rounded_to(3, present) : 1.0};
}

}  // namespace

Vec3 goal_of_walls(const Session& session) {
    const Box& now = session.frame()->snapshot.box;
    return session.scene().box.pressure ? now.size : now.target_size.value_or(now.size);
}

void move_walls(Session& session, Vec3 size) {
    session.editor.set("box.target_size", Codec<Vec3>::encode(size));
}

void resize_box(Session& session, int axis, double side) {
    const Scene& scene = session.scene();
    const bool has_piston = scene.box.target_size || scene.box.pressure;
    const bool restarts = session.frame()->snapshot.time == scene.time || scene.box.periodic[axis];
    if (!has_piston || !restarts) {
        Vec3 size = goal_of_walls(session);
        size[axis] = side;
        return has_piston ? move_walls(session, size)
                          : session.editor.set("box.size", Codec<Vec3>::encode(size));
    }
    Box box = with_packing_applied(scene).box;
    if (box.target_size && (*box.target_size)[axis] == box.size[axis])
        (*box.target_size)[axis] = side;
    box.size[axis] = side;
    session.editor.apply(
        {SetKey{"box.size", Codec<Vec3>::encode(box.size)},
         box.pressure ? SetKey{"box.pressure", {*box.pressure}}
                      : SetKey{"box.target_size", Codec<Vec3>::encode(*box.target_size)}},
        "box.size", true);
}

bool is_held(const Session& session, Held what) {
    const Box& box = session.scene().box;
    if (what == Held::temperature) return box.temperature.has_value();
    if (what == Held::pressure) return box.pressure.has_value();
    return !box.pressure && goal_of_walls(session) == session.frame()->snapshot.box.size;
}

void hold(Session& session, Held what, bool held) {
    const Frame& frame = *session.frame();
    if (what == Held::temperature) {
        const double now = frame.measurements.temperature.value_or(0);
        session.editor.set("box.temperature", held ? value_to_hold(now) : Value{});
    } else if (held == (what == Held::volume)) {
        move_walls(session, frame.snapshot.box.size);
    } else {
        session.editor.set("box.pressure", value_to_hold(present_pressure(frame)));
    }
}

double present_pressure(const Frame& frame) {
    const Measurements& now = frame.measurements;
    return now.pressure.value_or(static_cast<double>(now.spheres) * now.temperature.value_or(0) /
                                 now.free_volume);
}

}  // namespace carom
