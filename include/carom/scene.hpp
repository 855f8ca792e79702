#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <glm/ext/quaternion_float.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "carom/arcball.hpp"
#include "carom/vector.hpp"

// A scene as plain values. Members mirror the keys of a scene file, which docs/scenes.md explains.
// Later versions add members at the end of a struct, so set them by name.

namespace carom {

/// The container: a pair of walls, or a wrap-around, along each axis.
struct Box {
    Vec3 size{10};
    Vec3 origin{0};  ///< The low corner.
    glm::bvec3 periodic{false};
    std::optional<double> packing;  ///< Scales the box and all positions in it to this packing.
    /// Without one, a wall takes the values of the sphere that hits it.
    std::optional<std::string> material;
    std::optional<double> temperature;  ///< Makes the walls thermal.
    std::optional<Vec3> target_size;    ///< The high walls move there, then stop.
    double wall_speed = 0.1;
    /// All walls are displaced by this × sin(2π × `shake_frequency` × time).
    std::optional<Vec3> shake;
    std::optional<double> shake_frequency;
    std::optional<double> pressure;  ///< The high x wall moves to hold this pressure on it.
};

/// `exact` goes from impact to impact; `stepped` also takes contacts that last.
enum class SolverChoice { automatic, exact, stepped };

/// The laws of a scene, and how they are solved.
struct Physics {
    SolverChoice solver = SolverChoice::automatic;
    int dimensions = 3;  ///< 2 makes discs in the box's middle plane of constant z.
    Vec3 gravity{0};

    // The default material.
    double restitution = 1;
    double restitution_falloff = 0;
    double friction = 0;
    double rolling_friction = 0;

    // For the stepped solver.
    std::optional<double> step;
    int substeps = 4;
    double rest_speed = 0;
    bool sleep = true;

    // More of the default material.
    double tangential_restitution = 0;
    bool stick = false;

    std::optional<double> stiffness;  ///< Of lasting contacts.
};

/// How spheres, walls or obstacles of one name bounce and grip. What it leaves out comes from
/// `Physics`.
struct Material {
    std::string name;
    std::optional<double> restitution;
    std::optional<double> restitution_falloff;
    std::optional<double> friction;
    std::optional<double> rolling_friction;
    std::optional<std::string> color;  ///< Such as "#d95f02".
    std::optional<double> density;     ///< For its spheres that give neither mass nor density.
    std::optional<double> tangential_restitution;
    std::optional<bool> stick;
};

/// Overrides the values that two materials would have together.
struct MaterialPair {
    std::array<std::string, 2> materials;
    std::optional<double> restitution;
    std::optional<double> restitution_falloff;
    std::optional<double> friction;
    std::optional<double> rolling_friction;
    std::optional<double> tangential_restitution;
    std::optional<bool> stick;
};

/// An axis-aligned part of space.
struct Region {
    Vec3 low{0};
    Vec3 high{0};
};

/// Radii are drawn uniformly between the two.
struct RadiusRange {
    double least = 0.5;
    double greatest = 0.5;
};

/// `fcc` is a face-centred cubic crystal, or a triangular one in 2D.
enum class Arrangement { random, fcc };

/// Many spheres, placed without overlap around all else.
struct Fill {
    std::int64_t count = 100;
    RadiusRange radius;
    std::optional<double> mass;  ///< 1 unless it or `density` is given.
    std::optional<double> density;
    std::optional<double> temperature;  ///< 1 unless it or `speed` is given.
    std::optional<double> speed;
    Arrangement arrangement = Arrangement::random;
    std::optional<Region> region;
    std::optional<std::string> material;
    std::optional<std::string> name;
    Vec3 velocity{0};  ///< Added to all.
    int type = 1;
};

/// Adds spheres at an even rate, wherever its region has room.
struct Inlet {
    std::optional<std::string> name;
    Region region;
    double rate = 1;                    ///< Spheres in unit time.
    std::optional<std::int64_t> count;  ///< In all.
    std::optional<double> from;         ///< With `until`, the times when it is open.
    std::optional<double> until;
    RadiusRange radius;
    std::optional<double> mass;  ///< 1 unless it or `density` is given.
    std::optional<double> density;
    std::optional<std::string> material;
    int type = 1;
    Vec3 velocity{0};
    double temperature = 0;

    // How far it has come, which snapshots and saved states keep.
    std::int64_t inserted = 0;
    std::optional<double> next_at;  ///< When its next sphere is due.
};

/// Removes each sphere whose centre enters its region.
struct Outlet {
    std::optional<std::string> name;
    Region region;
    std::optional<std::string> material;  ///< Takes only these spheres.
};

/// One sphere, placed by hand.
struct Sphere {
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 spin{0};
    double radius = 0.5;
    std::optional<double> mass;  ///< 1 unless it or `density` is given.
    std::optional<double> density;
    std::optional<std::int64_t> id;  ///< By default, the next that is free.
    int type = 1;
    glm::ivec3 image{0};
    std::optional<std::string> material;
};

/// A sphere at one moment, with every value settled.
struct Particle {
    Vec3 position{0};
    Vec3 velocity{0};
    Vec3 spin{0};  ///< Angular velocity.
    double radius = 0.5;
    double mass = 1;
    std::int64_t id = 0;  ///< Kept for life.
    int type = 1;         ///< A label for other programs.
    glm::ivec3 image{0};  ///< Periodic sides crossed: position + image × size is unwrapped.
    int material = 0;     ///< From 1 in the list of materials; 0 is the default material.
    glm::quat orientation{1, 0, 0, 0};  ///< For drawing. Only a `.carom` file saves it.
};

/// A particle file's column that means nothing to the physics, kept for colouring and writing.
struct Column {
    std::string name;
    std::vector<double> values;  ///< One for each sphere.
};

/// Spheres from a particle file. `load_scene` reads them into `particles`. After that, only
/// `radius_scale`, `mass` and `temperature` still act on them; the rest say how to read the file.
struct Import {
    std::filesystem::path file;
    std::int64_t frame = -1;
    std::optional<double> radius;  ///< For a file that has none.
    double radius_scale = 1;
    std::optional<double> mass;  ///< Replaces the file's masses.
    /// Scales the file's velocities, or draws them if all are 0.
    std::optional<double> temperature;
    std::shared_ptr<const std::vector<Particle>> particles;
    std::map<std::string, std::string> materials;  ///< By the file's type or species.
    std::shared_ptr<const std::vector<Column>> columns;
    std::optional<std::string> header;     ///< Names a table's columns, such as "id x y z radius".
    std::optional<std::string> decimal;    ///< A table's decimal mark: "." or ",".
    std::optional<double> timestep;        ///< The time of a step, for a file that gives no times.
    std::map<std::string, double> radii;   ///< By type or species, in place of the file's.
    std::map<std::string, double> masses;  ///< Likewise, and not together with `mass`.
    std::optional<std::string> checksum;   ///< Ties a saved state to its file of spheres.
    bool laws = true;  ///< Takes the laws, materials and obstacles that carom saved in the file.
    /// Set by `load_scene` for a particle file without radii. A `Simulation` refuses it until this
    /// is cleared.
    bool radius_is_guessed = false;
};

/// `convex` is the hull of a list of points. A `cylinder` lies along y, and may be a cone.
enum class ObstacleShape { box, sphere, convex, cylinder, mesh };

/// A surface of triangles, in the units and the frame of its file.
struct TriangleMesh {
    std::vector<Vec3> vertices;
    std::vector<std::array<std::uint32_t, 3>> triangles;  ///< Places in `vertices`.
};

/// A turn about an axis, anticlockwise as seen from the axis's tip.
struct Turn {
    Vec3 axis{0, 0, 1};
    double degrees = 0;
};

/// A solid or a shell that spheres cannot move. `center` and `rotation` are its pose at the time of
/// its scene or snapshot. In 2D, discs meet a solid's shadow along z, and a shell's or a mesh's
/// section in their plane.
struct Obstacle {
    ObstacleShape shape = ObstacleShape::box;
    std::optional<Vec3> center;    ///< A convex shape or a mesh may leave it out, for 0.
    std::optional<Vec3> size;      ///< Of a box.
    std::optional<double> radius;  ///< Of a sphere or a cylinder, or at a cone's low end.
    std::vector<Vec3> points;      ///< Of a convex shape, from `center`.
    Turn rotation;                 ///< About `center`.
    /// Without one, it takes the values of the sphere that hits it.
    std::optional<std::string> material;
    std::optional<std::string> name;  ///< By default `obstacle_K`, with its place in the list.

    std::optional<double> high_radius;          ///< At a cone's high end.
    std::optional<double> length;               ///< Of a cylinder or a cone.
    std::optional<std::filesystem::path> file;  ///< Of a mesh: STL or OBJ.
    double scale = 1;                           ///< Multiplies a mesh's lengths.
    std::shared_ptr<const TriangleMesh> mesh;   ///< `load_scene` reads it from `file`.
    bool hollow = false;                        ///< Leaves a shell of no thickness.

    Vec3 velocity{0};
    Vec3 spin{0};               ///< Radians in unit time, about `center`.
    std::optional<Vec3> shake;  ///< As for the box.
    std::optional<double> shake_frequency;
    Vec3 belt{0};                      ///< Its surface slides so, while it stays in place.
    std::optional<double> moves_from;  ///< With `moves_until`: it is still outside these times.
    std::optional<double> moves_until;
    std::optional<double> removed_at;  ///< Makes it a gate, which vanishes then.
};

/// What of a sphere must be in a sensor's region: any part, or its centre.
enum class Sensing { overlap, center };

/// A hit box: it counts spheres, and deflects none.
struct Sensor {
    std::string name;
    Region region;
    Sensing by = Sensing::overlap;
    std::optional<std::string> material;  ///< Counts only these spheres.
};

// The choices in a `View`.
enum class Axis { x, y, z };
enum class Projection { perspective, orthographic };
enum class ColorMap { dusk, viridis, inferno, gray };
enum class Plot {
    none,
    energy,
    temperature,
    pressure,
    speeds,
    rdf,
    msd,
    density,
    sensors,
    momentum,
    path,
    pv,
    structure_factor
};
enum class Interpolation { slerp, euler, matrix };

/// A view that the camera passes through.
struct Keyframe {
    double time = 0;  ///< In seconds of playback.
    Quat orientation{1, 0, 0, 0};
    std::optional<Vec3> target;
    std::optional<double> distance;
};

/// How the scene is shown. It never changes a run.
struct View {
    std::optional<Quat> orientation;  ///< Turns world axes into view axes.
    std::optional<Vec3> target;
    std::optional<double> distance;
    std::optional<Axis> up;
    double speed = 1;  ///< Simulated time for a second of playback.
    bool paused = false;
    RotationMode rotation = RotationMode::quaternion;
    bool equalize = false;
    Projection projection = Projection::perspective;
    std::string color = "speed";  ///< A quantity, or a column of the import.
    bool panels = true;
    ColorMap color_map = ColorMap::dusk;
    Plot plot = Plot::none;
    bool arrows = false;
    bool trails = false;
    bool center_of_mass = false;
    bool cells = false;
    bool occlusion = true;
    double obstacle_opacity = 1;
    std::optional<Axis> cut;  ///< Hides what lies beyond `cut_at` along this axis.
    double cut_at = 0.5;      ///< A share of the box's side.
    bool cut_reversed = false;
    bool split = false;
    std::optional<std::int64_t> selected;  ///< A sphere's id.
    bool forces = false;                   ///< Draws force chains.

    Interpolation interpolation = Interpolation::slerp;  ///< Between keyframes.
    bool euler = false;  ///< Compare also shows a pane turned by Euler angles.
    bool pin_ball = false;
    /// Those of Compare's other panes, where they differ from `orientation`.
    std::optional<Quat> matrix_orientation;
    std::optional<Quat> euler_orientation;
    std::optional<Vec3> matrix_target;
    std::optional<Vec3> euler_target;

    std::optional<std::array<double, 2>> color_range;
    bool ruler = false;
    std::optional<std::vector<std::string>> controls;  ///< Keys, such as "physics.restitution".
    std::optional<std::vector<std::string>> readouts;  ///< Keys of the summary.
    std::map<std::string, std::string> units;          ///< Labels for length, mass and time.

    bool shadows = true;
    bool piston = false;         ///< Draws the high x wall as one, even while it stands still.
    double shell_opacity = 0.3;  ///< Of shells and hollow meshes.
};

/// What a sphere touches or hits: another sphere, or a boundary.
struct Partner {
    enum class Kind { sphere, wall, obstacle };

    Kind kind = Kind::sphere;
    /// A sphere's id, an obstacle's place in its list, or a wall's place in the order `x_low`,
    /// `x_high`, `y_low` and so on.
    std::int64_t id = 0;

    auto operator<=>(const Partner&) const = default;
};

/// A lasting contact of the sphere `id`.
struct Contact {
    std::int64_t id = 0;
    Partner other;
    Vec3 point{0};
    Vec3 normal{0};      ///< Of unit length, from the sphere toward the other.
    double overlap = 0;  ///< A length.
    Vec3 force{0};       ///< On the sphere `id`.
    Vec3 torque{0};      ///< On it too, besides the force's own: from rolling friction or `stick`.
    bool stuck = false;
};

/// What a `.carom` file holds of a run beyond its scene.
struct SavedRun;

/// The recipe for a run: the same scene always gives the same run.
struct Scene {
    std::string title;
    std::string description;
    std::int64_t seed = 1;
    double time = 0;
    Box box;
    Physics physics;
    std::vector<Fill> fills;
    std::vector<Sphere> spheres;
    std::optional<Import> imported;
    View view;
    std::vector<Material> materials;
    std::vector<MaterialPair> pairs;
    std::vector<Obstacle> obstacles;
    std::vector<Sensor> sensors;
    /// Those of a saved pile, with which it goes on as it was. Null if there are none.
    std::shared_ptr<const std::vector<Contact>> contacts;
    /// From a `.carom` file. A simulation goes on with that run, unless more than the scene's view,
    /// title or description has been changed.
    std::shared_ptr<const SavedRun> saved_run;
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;
    std::vector<Keyframe> keyframes;
    /// The least id that a sphere added during the run may get, so that none is used twice.
    std::optional<std::int64_t> next_id;
    std::string topic;  ///< Groups presets in the gallery.
};

/// A run at one moment, for looking at and saving.
struct Snapshot {
    double time = 0;
    Box box;
    Physics physics;
    /// The scene's own spheres, then the imported ones, then each fill, and then those added since,
    /// by id. The order never changes.
    std::vector<Particle> spheres;
    std::vector<Material> materials;
    std::vector<MaterialPair> pairs;
    std::vector<Obstacle> obstacles;
    std::vector<Sensor> sensors;
    /// In the order of `spheres`. Null if there are none.
    std::shared_ptr<const std::vector<Column>> columns;
    /// The edges, as columns, of a particle file's tilted box. Such a box is never simulated.
    std::optional<Mat3> tilted_box;
    std::optional<double> step;  ///< A particle file's own number for this frame.
    /// False for a frame of a file without times: `time` then counts steps or frames, and is not
    /// saved.
    bool has_time = true;
    /// The lasting contacts, by `id` and then `other`. Null if there are none.
    std::shared_ptr<const std::vector<Contact>> contacts;
    /// False for a frame of a file that states no gravity, restitution or friction: `physics` then
    /// has defaults, which are not saved as the file's own.
    bool has_laws = true;
    std::vector<Inlet> inlets;
    std::vector<Outlet> outlets;
    /// As in `Scene`. It is set once the sphere with the highest id so far has gone.
    std::optional<std::int64_t> next_id;
};

}  // namespace carom
