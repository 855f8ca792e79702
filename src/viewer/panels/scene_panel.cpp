#include "viewer/panels/scene_panel.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/totals.hpp"

namespace carom {
namespace {

/// The group's spheres in the newest frame, which may still show an older scene.
std::span<const Particle> spheres_of(const Session& session, std::size_t group) {
    const auto& frame = session.frame();
    if (!frame || group >= frame->groups.size()) return {};
    return frame->groups[group].in(frame->snapshot.spheres);
}

SliderScale around(double typical) {
    return {typical / 100, typical * 100};
}

}  // namespace

std::vector<ScenePanel::Subject> ScenePanel::subjects_of(const Scene& scene) {
    std::vector<Subject> subjects;
    if (scene.imported) subjects.push_back({"import", tr("Imported"), 0, std::nullopt});
    for (std::size_t i = 0; i < scene.fills.size(); ++i) {
        const auto& material = scene.fills[i].material;
        const std::string label = tr("Fill {}{}", i, material ? ": " + *material : "");
        subjects.push_back({fmt::format("fill.{}", i), label, i + 1, scene.fills[i]});
    }
    return subjects;
}

ScenePanel::Scales ScenePanel::scales_of(const Scene& scene, const Frame& frame) {
    Scales scales;
    const std::vector<Particle>& spheres = frame.snapshot.spheres;
    if (spheres.empty()) return scales;
    scales.radius = spheres.back().radius;
    scales.mass = spheres.back().mass;
    const double temperature = frame.measurements.temperature.value_or(0);
    // Where nothing moves yet, a sphere should cross its own diameter in a second of playback.
    scales.temperature = temperature > 0
                             ? temperature
                             : scales.mass * std::pow(2 * scales.radius / scene.view.speed, 2);
    scales.gravity = std::max(5 * scales.temperature / scales.mass / scales.radius,
                              2 * length(scene.physics.gravity));
    return scales;
}

void ScenePanel::choose_subject(const std::vector<Subject>& subjects, Widgets& widgets) {
    KeyRows::label(tr("Spheres of"));
    std::vector<std::string> labels;
    std::ranges::transform(subjects, std::back_inserter(labels), &Subject::label);
    chosen_ = widgets
                  .pick("subject", labels, chosen_,
                        tr("Which spheres the count, radius, mass and temperature apply to."))
                  .value_or(chosen_);
}

void ScenePanel::draw_live(Session& session, Widgets& widgets, const Subject* subject,
                           const Scales& scales) {
    KeyRows rows(widgets, session.editor);
    const int dimensions = session.scene().physics.dimensions;
    if (subject) {
        // These rows show what the spheres have now, which losses and walls change.
        const auto spheres = spheres_of(session, subject->group);
        const double temperature =
            temperature_of(translational_energy(spheres), spheres.size(), dimensions);
        const double mass = spheres.empty()
                                ? scales.mass
                                : total_mass(spheres) / static_cast<double>(spheres.size());
        rows.number(tr("Temperature"), subject->path + ".temperature", temperature,
                    around(scales.temperature));
        rows.number(tr("Mass"), subject->path + ".mass", mass, around(scales.mass));
    }

    const Vec3 gravity = session.scene().physics.gravity;
    KeyRows::label(tr("Gravity"));
    if (const auto strength = rows.ask("physics.gravity", length(gravity), {0, scales.gravity})) {
        const int up = static_cast<int>(session.scene().view.up.value_or(Axis::y));
        const Vec3 down = gravity == Vec3{0} ? -Mat3{1}[up] : normalize(gravity);
        session.editor.set("physics.gravity", Codec<Vec3>::encode(down * *strength + 0.0));
    }
    rows.vector("", "physics.gravity", gravity, dimensions);
    const Physics physics = session.scene().physics;
    rows.number(tr("Restitution"), "physics.restitution", physics.restitution, {0, 1, true});
    rows.number(tr("Friction"), "physics.friction", physics.friction, {0, 1, true});

    const Box box = session.scene().box;
    const auto& frame = session.frame();
    const Vec3 size = box.packing && frame
                          ? frame->snapshot.box.target_size.value_or(frame->snapshot.box.size)
                          : box.target_size.value_or(box.size);
    rows.vector(tr("Box size"), "box.size", size, dimensions);
}

void ScenePanel::draw_spheres(Session& session, Widgets& widgets, const Subject& subject,
                              const Scales& scales) {
    KeyRows rows(widgets, session.editor);
    if (!subject.fill) {
        const double scale =
            KeyRef::at("import.radius_scale").get(session.scene()).numbers().front();
        rows.number(tr("Radius scale"), "import.radius_scale", scale, {0.1, 3});
        return;
    }
    const Fill& fill = *subject.fill;
    rows.integer(tr("Count"), subject.path + ".count", fill.count, {1, 1e6});
    const std::string path = subject.path + ".radius";
    KeyRows::label(tr("Radius"));
    if (const auto radius =
            rows.ask(path, fill.radius.greatest, {scales.radius / 10, scales.radius * 3})) {
        const double spread = fill.radius.least / fill.radius.greatest;
        session.editor.set(path, Codec<RadiusRange>::encode({*radius * spread, *radius}));
    }
    rows.complaint(path);
}

void ScenePanel::draw_box(Session& session, Widgets& widgets) {
    SceneEditor& editor = session.editor;
    KeyRows rows(widgets, editor);
    const Box box = session.scene().box;
    const int dimensions = session.scene().physics.dimensions;

    if (!session.scene().imported) {
        KeyRows::label("");
        widgets.checkbox("keep_packing", tr("Keep the packing"), session.editor.keep_packing,
                         tr("Resize the box along with the count and the dimensions, so that the "
                            "spheres stay as crowded as they are."));
    }
    KeyRows::label(tr("Periodic"));
    const float width = equal_width(dimensions);
    for (int axis = 0; axis < dimensions; ++axis) {
        const std::string name(1, "xyz"[axis]);
        if (axis > 0) ImGui::SameLine();
        if (widgets.choice("box.periodic." + name, name.c_str(), box.periodic[axis], width,
                           KeyRows::help("box.periodic"))) {
            glm::bvec3 periodic = box.periodic;
            periodic[axis] = !periodic[axis];
            editor.set("box.periodic", Codec<glm::bvec3>::encode(periodic));
        }
    }
    rows.complaint("box.periodic");

    KeyRows::label(tr("Dimensions"));
    const float half = equal_width(2);
    for (const int choice : {2, 3}) {
        if (choice == 3) ImGui::SameLine();
        if (widgets.choice(fmt::format("physics.dimensions.{}", choice), choice == 2 ? "2D" : "3D",
                           choice == dimensions, half, KeyRows::help("physics.dimensions")) &&
            choice != dimensions) {
            editor.set("physics.dimensions", Codec<int>::encode(choice));
        }
    }
    rows.complaint("physics.dimensions");

    KeyRows::label(tr("Seed"));
    const auto seed = static_cast<double>(session.scene().seed);
    if (const auto typed = rows.typed("seed", "seed", seed, half, true))
        editor.set("seed", {*typed});
    ImGui::SameLine();
    if (widgets.button("seed.next", tr("Next"), half, tr("Try another random start.")))
        editor.set("seed", {seed + 1});
    rows.complaint("seed");
}

void ScenePanel::draw(Session& session, Widgets& widgets) {
    if (!scales_ && session.frame()) scales_ = scales_of(session.scene(), *session.frame());
    const Scales scales = scales_.value_or(Scales{});

    const std::vector<Subject> subjects = subjects_of(session.scene());
    section(tr("Conditions"), tr("apply at once"));
    if (chosen_ >= subjects.size()) chosen_ = 0;
    if (subjects.size() > 1) choose_subject(subjects, widgets);
    const Subject* subject = subjects.empty() ? nullptr : &subjects[chosen_];
    draw_live(session, widgets, subject, scales);

    if (subject) {
        section(tr("Spheres"), tr("restarts the scene"));
        draw_spheres(session, widgets, *subject, scales);
        const double packing = session.frame() ? session.frame()->measurements.packing : 0;
        KeyRows(widgets, session.editor)
            .number(tr("Packing"), "box.packing", session.scene().box.packing.value_or(packing),
                    {0, 0.6});
    }
    if (widgets.fold("fold.box", tr("Box"), tr("restarts the scene"))) draw_box(session, widgets);
}

}  // namespace carom
