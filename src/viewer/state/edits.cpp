#include "viewer/state/edits.hpp"

#include "base/translation.hpp"

namespace carom {
namespace {

void edit_spheres(Session& session, Command command) {
    if (may_edit(session)) session.editor.apply({std::move(command)});
}

}  // namespace

bool may_edit(Session& session) {
    if (session.plays_a_file())
        session.notify(tr("A file plays as it is. Press Simulate from here first."), true);
    return session.can_edit();
}

Vec3 kept_inside(const Space& space, Vec3 position, double radius) {
    for (int axis = 0; axis < 3; ++axis) {
        const double margin = space.has_walls(axis) ? radius : 0;
        const double reach = std::max(0.0, space.extent()[axis] / 2 - margin);
        const double middle = space.center()[axis];
        position[axis] = std::clamp(position[axis], middle - reach, middle + reach);
    }
    return position;
}

Particle new_sphere(const Session& session, Vec3 position) {
    const Snapshot& now = session.frame()->snapshot;
    const Space space(now);
    const Particle* model = session.selection.sphere();
    if (!model && !now.spheres.empty()) model = &now.spheres.back();
    Particle sphere{.radius = space.narrowest_side() / 20};
    if (model) {
        sphere = {.radius = model->radius,
                  .mass = model->mass,
                  .type = model->type,
                  .material = model->material};
    }
    sphere.position = kept_inside(space, position, sphere.radius);
    return sphere;
}

void add_sphere(Session& session, const Particle& sphere) {
    edit_spheres(session, AddSpheres{{sphere}});
}

void update_sphere(Session& session, const SphereUpdate& update) {
    edit_spheres(session, UpdateSpheres{{update}});
}

void scale_temperature(Session& session, double factor) {
    if (!may_edit(session)) return;
    if (session.frame()->measurements.kinetic_energy == 0) {
        session.notify(tr("Nothing moves, so there is no heat to scale. Throw a sphere first."));
        return;
    }
    edit_spheres(session, ScaleTemperature{factor});
}

void reverse_motion(Session& session) {
    edit_spheres(session, ReverseMotion{});
}

void delete_selected(Session& session) {
    if (!may_edit(session)) return;
    if (const Particle* sphere = session.selection.sphere()) {
        edit_spheres(session, RemoveSpheres{{sphere->id}});
    } else if (const auto entry = session.selection.entry(); entry && entry->section != "box") {
        session.editor.apply({RemoveEntry{std::string(entry->section), entry->index}});
    }
    session.selection.clear();
}

}  // namespace carom
