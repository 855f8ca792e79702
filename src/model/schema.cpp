#include "model/schema.hpp"

#include "model/codec.hpp"

namespace carom {
namespace {

/// The struct that holds a section's keys. `S` is `Scene`, const or not.
template <class Owner, class S>
auto& owner_in(S& scene, [[maybe_unused]] std::size_t entry) {
    if constexpr (std::is_same_v<Owner, Box>) {
        return scene.box;
    } else if constexpr (std::is_same_v<Owner, Physics>) {
        return scene.physics;
    } else if constexpr (std::is_same_v<Owner, Fill>) {
        return scene.fills.at(entry);
    } else if constexpr (std::is_same_v<Owner, Sphere>) {
        return scene.spheres.at(entry);
    } else if constexpr (std::is_same_v<Owner, Material>) {
        return scene.materials.at(entry);
    } else if constexpr (std::is_same_v<Owner, MaterialPair>) {
        return scene.pairs.at(entry);
    } else if constexpr (std::is_same_v<Owner, Import>) {
        return scene.imported.value();
    } else if constexpr (std::is_same_v<Owner, Obstacle>) {
        return scene.obstacles.at(entry);
    } else if constexpr (std::is_same_v<Owner, Sensor>) {
        return scene.sensors.at(entry);
    } else if constexpr (std::is_same_v<Owner, Inlet>) {
        return scene.inlets.at(entry);
    } else if constexpr (std::is_same_v<Owner, Outlet>) {
        return scene.outlets.at(entry);
    } else if constexpr (std::is_same_v<Owner, Keyframe>) {
        return scene.keyframes.at(entry);
    } else if constexpr (std::is_same_v<Owner, View>) {
        return scene.view;
    } else {
        return scene;
    }
}

template <class Owner, class T>
Key key(std::string_view name, T Owner::*member, std::string_view help, KeyTraits traits = {}) {
    const auto get = [member](const Scene& scene, std::size_t entry) {
        return Codec<T>::encode(owner_in<Owner>(scene, entry).*member);
    };
    const auto set = [member](Scene& scene, std::size_t entry, const Value& value) {
        auto decoded = Codec<T>::decode(value);
        if (decoded) owner_in<Owner>(scene, entry).*member = *decoded;
        return decoded.has_value();
    };
    return {name, help, traits, traits.spelled_out ? "three numbers, [x, y, z]" : Codec<T>::shape(),
            get,  set};
}

Section table(std::string_view name, std::vector<Key> keys) {
    return {name, false, [](const Scene&) { return std::size_t{1}; }, nullptr, std::move(keys)};
}

template <auto Member>
Section list(std::string_view name, std::vector<Key> keys) {
    return {name,
            true,
            [](const Scene& scene) { return (scene.*Member).size(); },
            [](Scene& scene) { (scene.*Member).emplace_back(); },
            std::move(keys),
            [](Scene& scene, std::size_t entry) {
                (scene.*Member).erase((scene.*Member).begin() + entry);
            }};
}

Section rules(Section section) {
    section.holds_rules = true;
    return section;
}

Section looks(Section section) {
    section.holds_view = true;
    return section;
}

constexpr Range positive{least_magnitude, greatest_magnitude};
constexpr Range not_negative{0, greatest_magnitude};
constexpr Effect live = Effect::live;

/// Appends the values that the default material, a named one and a pair all have.
template <class Owner>
std::vector<Key> with_contact_keys(std::vector<Key> keys) {
    const KeyTraits amount{.range = not_negative, .effect = live};
    keys.push_back(key("restitution", &Owner::restitution,
                       "The share of its closing speed that an impact gives back: 1 is elastic, "
                       "and 0 does not bounce.",
                       {.range = {0, 1}, .effect = live}));
    keys.push_back(key(
        "restitution_falloff", &Owner::restitution_falloff,
        "Makes harder impacts bounce less: restitution is divided by 1 + falloff × closing speed.",
        amount));
    keys.push_back(key("friction", &Owner::friction,
                       "Coulomb's coefficient. Friction makes spheres spin and roll.", amount));
    keys.push_back(key("rolling_friction", &Owner::rolling_friction,
                       "The torque that resists rolling, over normal force × radius.", amount));
    keys.push_back(key("tangential_restitution", &Owner::tangential_restitution,
                       "The share of its slip that an impact gives back reversed, where friction "
                       "suffices: 0 ends rolling, and 1 is a superball.",
                       {.range = {0, 1}, .effect = live, .terse = true}));
    keys.push_back(key("stick", &Owner::stick,
                       "Spheres that touch stay joined, and move and turn as one.",
                       {.effect = live, .terse = true}));
    return keys;
}

Section top_level() {
    return table("",
                 {key("title", &Scene::title, "The scene's name.", {.effect = live, .terse = true}),
                  key("description", &Scene::description, "What to watch for.",
                      {.effect = live, .terse = true}),
                  key("topic", &Scene::topic, "The group in which the gallery shows it.",
                      {.effect = live, .terse = true}),
                  key("seed", &Scene::seed, "The same scene and seed always give the same run."),
                  key("time", &Scene::time, "The clock at the start.", {.terse = true}),
                  key("next_id", &Scene::next_id, "The least id that a new sphere may get.",
                      {.range = {0, 1e15}})});
}

Section box() {
    return table(
        "box",
        {key("size", &Box::size,
             "The box's sides along x, y and z. Walls move there at the wall speed, and do work on "
             "the spheres; a periodic side restarts the scene.",
             {.range = positive}),
         key("origin", &Box::origin, "The box's low corner."),
         key("periodic", &Box::periodic,
             "Along a periodic axis there are no walls: what leaves one side enters the other."),
         key("packing", &Box::packing, "Scales the box so that spheres fill this share of it.",
             {.range = {least_magnitude, 1}}),
         key("material", &Box::material, "The material of the walls.", {.effect = live}),
         key("temperature", &Box::temperature, "Spheres leave thermal walls with this temperature.",
             {.range = positive, .effect = live}),
         key("target_size", &Box::target_size, "The high walls move to this size, then stop.",
             {.range = positive, .effect = live, .alternative = "pressure"}),
         key("wall_speed", &Box::wall_speed, "How fast the walls move to a new size.",
             {.range = positive, .effect = live}),
         key("pressure", &Box::pressure,
             "The high x wall moves, at up to the wall speed, to hold this pressure on it.",
             {.range = positive, .effect = live, .alternative = "target_size"}),
         key("shake", &Box::shake, "How far all walls swing to either side.",
             {.effect = live, .spelled_out = true}),
         key("shake_frequency", &Box::shake_frequency, "Swings in unit time.",
             {.range = positive, .effect = live})});
}

Section physics() {
    return table(
        "physics",
        with_contact_keys<Physics>(
            {key("solver", &Physics::solver,
                 "The exact solver goes from impact to impact. The stepped solver also knows "
                 "lasting contacts, so spheres can roll and rest. Auto chooses.",
                 {.effect = live}),
             key("dimensions", &Physics::dimensions,
                 "Spheres in space, or discs in the box's middle plane.", {.range = {2, 3}}),
             key("gravity", &Physics::gravity, "The acceleration of every sphere.",
                 {.effect = live, .spelled_out = true}),
             key("step", &Physics::step, "The stepped solver's step.",
                 {.range = positive, .effect = live}),
             key("substeps", &Physics::substeps,
                 "The fewest substeps in a step. The stepped solver takes more where speeds or "
                 "stacks need them.",
                 {.range = {1, 10'000}, .effect = live}),
             key("rest_speed", &Physics::rest_speed,
                 "In the stepped solver, slower inelastic impacts do not bounce.",
                 {.range = not_negative, .effect = live, .terse = true}),
             key("stiffness", &Physics::stiffness,
                 "The spring constant of lasting contacts. By default it follows from the loads in "
                 "the scene.",
                 {.range = positive, .effect = live}),
             key("sleep", &Physics::sleep, "Lets the stepped solver skip spheres at rest.",
                 {.effect = live, .terse = true})}));
}

Section material() {
    return list<&Scene::materials>(
        "material",
        with_contact_keys<Material>(
            {key("name", &Material::name, "What spheres and walls call it.",
                 {.effect = live, .required = true}),
             key("color", &Material::color, "Its colour, where spheres are coloured by material.",
                 {.effect = live}),
             key("density", &Material::density,
                 "For its spheres that give neither mass nor density.", {.range = positive})}));
}

Section material_pair() {
    return list<&Scene::pairs>("pair",
                               with_contact_keys<MaterialPair>(
                                   {key("materials", &MaterialPair::materials, "The two materials.",
                                        {.effect = live, .required = true})}));
}

Section fill() {
    return list<&Scene::fills>(
        "fill",
        {key("name", &Fill::name, "What the window calls these spheres.", {.effect = live}),
         key("count", &Fill::count, "How many spheres.", {.range = {0, most_spheres}}),
         key("radius", &Fill::radius, "The radius of each sphere.", {.range = positive}),
         key("mass", &Fill::mass, "The mass of each sphere. At one temperature, heavy is slow.",
             {.range = positive, .effect = live, .alternative = "density"}),
         key("density", &Fill::density, "Mass for each unit of volume.",
             {.range = positive, .alternative = "mass"}),
         key("temperature", &Fill::temperature,
             "Twice the kinetic energy of a sphere along one axis, on average.",
             {.range = not_negative, .effect = live, .alternative = "speed"}),
         key("speed", &Fill::speed, "One speed for all, in random directions.",
             {.range = not_negative, .alternative = "temperature"}),
         key("arrangement", &Fill::arrangement, "Random places, or a crystal.", {.terse = true}),
         key("region", &Fill::region, "The part of the box to fill."),
         key("material", &Fill::material, "What the spheres are made of.", {.effect = live}),
         key("velocity", &Fill::velocity, "A velocity that is added to all.",
             {.terse = true, .spelled_out = true}),
         key("type", &Fill::type, "A label for other programs.", {.terse = true})});
}

Section inlet() {
    const KeyTraits shown{.effect = live};
    const KeyTraits extra{.effect = live, .terse = true};
    return list<&Scene::inlets>(
        "inlet",
        {key("name", &Inlet::name, "What the window calls it.", shown),
         key("region", &Inlet::region, "The part of the box in which spheres appear.",
             {.effect = live, .required = true}),
         key("rate", &Inlet::rate, "Spheres in unit time. Where there is no room, it waits.",
             {.range = not_negative, .effect = live, .required = true}),
         key("count", &Inlet::count, "How many spheres it adds in all.",
             {.range = {0, 1e15}, .effect = live}),
         key("from", &Inlet::from, "The time at which it opens.", shown),
         key("until", &Inlet::until, "The time at which it closes.", shown),
         key("radius", &Inlet::radius, "The radius of each sphere.",
             {.range = positive, .effect = live}),
         key("mass", &Inlet::mass, "The mass of each sphere.",
             {.range = positive, .effect = live, .alternative = "density"}),
         key("density", &Inlet::density, "Mass for each unit of volume.",
             {.range = positive, .effect = live, .alternative = "mass"}),
         key("material", &Inlet::material, "What the spheres are made of.", shown),
         key("type", &Inlet::type, "A label for other programs.", extra),
         key("velocity", &Inlet::velocity, "The velocity with which spheres come in.",
             {.effect = live, .terse = true, .spelled_out = true}),
         key("temperature", &Inlet::temperature, "Adds random velocities with this temperature.",
             {.range = not_negative, .effect = live, .terse = true}),
         key("inserted", &Inlet::inserted, "How many of its count it has already added.",
             {.range = {0, 1e15}, .terse = true}),
         key("next_at", &Inlet::next_at, "The time at which its next sphere is due.")});
}

Section outlet() {
    return list<&Scene::outlets>(
        "outlet", {key("name", &Outlet::name, "What the window calls it.", {.effect = live}),
                   key("region", &Outlet::region,
                       "A sphere whose centre enters this part of the box is removed.",
                       {.effect = live, .required = true}),
                   key("material", &Outlet::material, "Takes only spheres of this material.",
                       {.effect = live})});
}

Section sphere() {
    return list<&Scene::spheres>(
        "sphere",
        {key("position", &Sphere::position, "The centre.", {.required = true}),
         key("velocity", &Sphere::velocity, "The velocity."),
         key("spin", &Sphere::spin, "The angular velocity.", {.terse = true}),
         key("radius", &Sphere::radius, "The radius.", {.range = positive}),
         key("mass", &Sphere::mass, "The mass.", {.range = positive, .alternative = "density"}),
         key("density", &Sphere::density, "Mass for each unit of volume.",
             {.range = positive, .alternative = "mass"}),
         key("id", &Sphere::id, "The number that names it in output.", {.range = {0, 1e15}}),
         key("type", &Sphere::type, "A label for other programs.", {.terse = true}),
         key("image", &Sphere::image, "Periodic sides crossed so far.",
             {.range = {-1e9, 1e9}, .terse = true}),
         key("material", &Sphere::material, "What it is made of.")});
}

Section imported() {
    return {"import",
            false,
            [](const Scene& scene) { return std::size_t{scene.imported ? 1U : 0U}; },
            [](Scene& scene) { scene.imported.emplace(); },
            {key("file", &Import::file, "The particle file.", {.required = true}),
             key("frame", &Import::frame, "The frame, from 0; negative counts from the end."),
             key("radius", &Import::radius, "The radius, where the file has none.",
                 {.range = positive}),
             key("radius_scale", &Import::radius_scale, "Multiplies the radius of every sphere.",
                 {.range = positive, .terse = true}),
             key("mass", &Import::mass, "One mass for all, in place of the file's.",
                 {.range = positive, .effect = live, .alternative = "masses"}),
             key("temperature", &Import::temperature,
                 "Scales the file's velocities to this temperature, or draws them if it has none.",
                 {.range = not_negative, .effect = live}),
             key("materials", &Import::materials,
                 "A material for each type or species of the file.", {.terse = true}),
             key("header", &Import::header, "The names of a table's columns, in place of its own."),
             key("decimal", &Import::decimal,
                 "A table's decimal mark, where its numbers leave that open."),
             key("timestep", &Import::timestep, "The time of a step, where the file has no times.",
                 {.range = positive}),
             key("radii", &Import::radii, "A radius for each type or species of the file.",
                 {.range = positive}),
             key("masses", &Import::masses, "A mass for each type or species of the file.",
                 {.range = positive, .alternative = "mass"}),
             key("checksum", &Import::checksum,
                 "Ties a saved state to the spheres that it was saved with."),
             key("laws", &Import::laws,
                 "Takes the laws, materials and obstacles that carom saved in the file.",
                 {.terse = true})}};
}

/// One key for two members: a number, or a cone's two radii.
Key obstacle_radius() {
    using Ends = Codec<std::array<double, 2>>;
    const auto get = [](const Scene& scene, std::size_t entry) {
        const Obstacle& obstacle = scene.obstacles.at(entry);
        if (obstacle.high_radius)
            return Ends::encode({obstacle.radius.value_or(0), *obstacle.high_radius});
        return Codec<std::optional<double>>::encode(obstacle.radius);
    };
    const auto set = [](Scene& scene, std::size_t entry, const Value& value) {
        const auto ends = Ends::decode<true>(value);
        if (!ends && !value.empty()) return false;
        Obstacle& obstacle = scene.obstacles.at(entry);
        obstacle.radius.reset();
        obstacle.high_radius.reset();
        if (ends) obstacle.radius = ends->front();
        if (ends && value.as<Value::List>()) obstacle.high_radius = ends->back();
        return true;
    };
    return {"radius",
            "The radius of a sphere or a cylinder, or those at a cone's two ends.",
            {.range = not_negative, .effect = live},
            "a number, or [at the low end, at the high end]",
            get,
            set};
}

/// Another file has another mesh, which is yet to be read.
Key obstacle_file() {
    using File = Codec<std::optional<std::filesystem::path>>;
    const auto get = [](const Scene& scene, std::size_t entry) {
        return File::encode(scene.obstacles.at(entry).file);
    };
    const auto set = [](Scene& scene, std::size_t entry, const Value& value) {
        const auto file = File::decode(value);
        if (!file) return false;
        Obstacle& obstacle = scene.obstacles.at(entry);
        if (obstacle.file != *file) obstacle.mesh.reset();
        obstacle.file = *file;
        return true;
    };
    return {"file", "A mesh's file: STL or OBJ.", {.effect = live}, File::shape(), get, set};
}

Section obstacle() {
    const KeyTraits shown{.effect = live};
    const KeyTraits amount{.range = positive, .effect = live};
    const KeyTraits motion{.effect = live, .terse = true, .spelled_out = true};
    return list<&Scene::obstacles>(
        "obstacle",
        {key("shape", &Obstacle::shape,
             "A box, a sphere, the convex hull of some points, a cylinder or cone, or a mesh of "
             "triangles.",
             shown),
         key("center", &Obstacle::center, "Where it stands.", shown),
         key("size", &Obstacle::size, "A box's sides, before it is turned.",
             {.range = not_negative, .effect = live}),
         obstacle_radius(),
         key("length", &Obstacle::length, "A cylinder's length, along y before it is turned.",
             amount),
         key("points", &Obstacle::points, "A convex shape's points, from its centre.", shown),
         obstacle_file(),
         key("scale", &Obstacle::scale, "Multiplies a mesh's lengths.",
             {.range = positive, .effect = live, .terse = true}),
         key("hollow", &Obstacle::hollow,
             "Leaves a shell of no thickness. A cylinder's ends are then open.",
             {.effect = live, .terse = true}),
         key("rotation", &Obstacle::rotation,
             "An axis through its centre, and the degrees to turn about it.",
             {.effect = live, .terse = true}),
         key("material", &Obstacle::material, "What it is made of.", shown),
         key("name", &Obstacle::name, "What the forces and the window call it.", shown),
         key("velocity", &Obstacle::velocity, "How fast it slides.", motion),
         key("spin", &Obstacle::spin, "Radians in unit time, about its centre.", motion),
         key("shake", &Obstacle::shake, "How far it swings to either side.", motion),
         key("shake_frequency", &Obstacle::shake_frequency, "Swings in unit time.", amount),
         key("belt", &Obstacle::belt,
             "Its surface slides at this velocity, while it stays in place.", motion),
         key("moves_from", &Obstacle::moves_from, "It stands still before this time.", shown),
         key("moves_until", &Obstacle::moves_until, "It stands still after this time.", shown),
         key("removed_at", &Obstacle::removed_at, "It vanishes at this time, like a gate.",
             shown)});
}

Section sensor() {
    return list<&Scene::sensors>(
        "sensor",
        {key("name", &Sensor::name, "What the summary and the log call it.",
             {.effect = live, .required = true}),
         key("region", &Sensor::region, "The part of the box that it watches.",
             {.effect = live, .required = true}),
         key("by", &Sensor::by, "Whether any part of a sphere counts, or only its centre.",
             {.effect = live}),
         key("material", &Sensor::material, "Counts only spheres of this material.",
             {.effect = live})});
}

Section view() {
    const KeyTraits extra{.effect = live, .terse = true};
    const KeyTraits share{.range = {0, 1}, .effect = live, .terse = true};
    const KeyTraits shown{.effect = live};
    const KeyTraits amount{.range = positive, .effect = live};
    return table(
        "view",
        {key("orientation", &View::orientation, "Turns world axes into view axes.", shown),
         key("target", &View::target, "The point orbited.", shown),
         key("distance", &View::distance, "From the eye to the target.", amount),
         key("up", &View::up, "The axis that points up in the default view.", shown),
         key("speed", &View::speed, "Simulated time for each second of playback.", amount),
         key("paused", &View::paused, "Starts still.", shown),
         key("rotation", &View::rotation,
             "A quaternion turns the view by twice the arc that you drag. A matrix turns it by "
             "the arc itself, so the point that you grab stays under the pointer.",
             shown),
         key("equalize", &View::equalize,
             "Doubles the matrix's angle, so that both modes turn alike.", shown),
         key("projection", &View::projection,
             "In the orthographic view, far spheres are as large as near ones.", shown),
         key("color", &View::color, "The quantity that colours the spheres.", shown),
         key("panels", &View::panels, "Shows the panel and the read-outs.", shown),
         key("color_map", &View::color_map, "The colours that a quantity runs through.", extra),
         key("plot", &View::plot, "The open plot.", extra),
         key("arrows", &View::arrows, "Draws each sphere's velocity.", extra),
         key("trails", &View::trails, "Draws where spheres have been.", extra),
         key("center_of_mass", &View::center_of_mass, "Marks the centre of mass.", extra),
         key("forces", &View::forces,
             "Draws the force chains: a bar through each lasting contact, the wider the harder it "
             "presses.",
             extra),
         key("cells", &View::cells, "Draws the grid's cells around the selected sphere.", extra),
         key("occlusion", &View::occlusion, "Darkens crevices, so that depth reads well.", extra),
         key("obstacle_opacity", &View::obstacle_opacity, "Below 1, obstacles are see-through.",
             share),
         key("cut", &View::cut, "Cuts the scene open across this axis.", extra),
         key("cut_at", &View::cut_at, "Where the cut lies, as a share of the box's side.", share),
         key("cut_reversed", &View::cut_reversed,
             "Keeps the high side of the cut, not the low one.", extra),
         key("split", &View::split,
             "Turns the scene by quaternion on the left and by matrix on the right.", extra),
         key("selected", &View::selected, "The id of the selected sphere.",
             {.range = {0, 1e15}, .effect = live}),
         key("euler", &View::euler,
             "Compare also shows a pane turned by Euler angles, in its three gimbals.", extra),
         key("matrix_orientation", &View::matrix_orientation,
             "The orientation of Compare's matrix pane.", shown),
         key("euler_orientation", &View::euler_orientation,
             "The orientation of Compare's Euler pane.", shown),
         key("matrix_target", &View::matrix_target, "The point that the matrix pane orbits.",
             shown),
         key("euler_target", &View::euler_target, "The point that the Euler pane orbits.", shown),
         key("interpolation", &View::interpolation,
             "How the camera turns from one keyframe to the next.", extra),
         key("pin_ball", &View::pin_ball, "Keeps the ball and the last arc in sight.", extra),
         key("color_range", &View::color_range, "The values at the two ends of the colour scale.",
             shown),
         key("shadows", &View::shadows, "Soft shadows on the floor beneath the spheres.", extra),
         key("piston", &View::piston, "Draws the high x wall as a piston, with a handle to drag.",
             extra),
         key("shell_opacity", &View::shell_opacity,
             "How much shells and hollow meshes hide of the spheres inside them.",
             {.range = {0, 1}, .effect = live, .terse = true}),
         key("ruler", &View::ruler, "Shows a ruler.", extra),
         key("controls", &View::controls, "The keys that get this scene's own sliders.", shown),
         key("readouts", &View::readouts, "The keys of the summary that this scene shows.", shown),
         key("units", &View::units, "The labels for length, mass and time.", extra)});
}

Section keyframe() {
    const KeyTraits needed{.effect = live, .required = true};
    return list<&Scene::keyframes>(
        "keyframe",
        {key("time", &Keyframe::time, "When the camera is here, in seconds of playback.",
             {.range = not_negative, .effect = live, .required = true}),
         key("orientation", &Keyframe::orientation, "Turns world axes into view axes.", needed),
         key("target", &Keyframe::target, "The point orbited.", {.effect = live}),
         key("distance", &Keyframe::distance, "From the eye to the target.",
             {.range = positive, .effect = live})});
}

}  // namespace

std::span<const Section> sections() {
    static const std::vector<Section> all{top_level(),
                                          rules(box()),
                                          rules(physics()),
                                          rules(material()),
                                          rules(material_pair()),
                                          fill(),
                                          imported(),
                                          rules(sensor()),
                                          rules(inlet()),
                                          rules(outlet()),
                                          looks(view()),
                                          looks(keyframe()),
                                          rules(obstacle()),
                                          sphere()};
    return all;
}

}  // namespace carom
