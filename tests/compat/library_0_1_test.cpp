// Programs that follow the manual of carom 0.1. They change only for a deliberate break, by the
// upgrade step that CHANGELOG.md gives.

#include <gtest/gtest.h>

#include <carom/arcball.hpp>
#include <carom/error.hpp>
#include <carom/geometry.hpp>
#include <carom/io.hpp>
#include <carom/simulation.hpp>
#include <carom/version.hpp>
#include <numbers>

#include "support/files.hpp"

namespace release_0_1 {
namespace {

using carom::Vec3;

// NOLINTNEXTLINE(readability-function-size): it is one list of names.
carom::Scene scene_with_every_member() {
    const carom::Region left{.low = Vec3{0}, .high = {5, 10, 10}};
    const carom::Particle grain{.position = {8, 8, 8},
                                .velocity = Vec3{0},
                                .spin = Vec3{0},
                                .radius = 0.5,
                                .mass = 1,
                                .id = 9,
                                .type = 1,
                                .image = {0, 0, 0},
                                .material = 0,
                                .orientation = {1, 0, 0, 0}};
    return {.title = "A",
            .description = "B",
            .seed = 3,
            .time = 1,
            .box = carom::Box{.size = Vec3{10},
                              .origin = Vec3{0},
                              .periodic = glm::bvec3{false},
                              .packing = {},
                              .material = "oak",
                              .temperature = {},
                              .target_size = {},
                              .wall_speed = 1},
            .physics = carom::Physics{.solver = carom::SolverChoice::automatic,
                                      .dimensions = 3,
                                      .gravity = Vec3{0},
                                      .restitution = 1,
                                      .restitution_falloff = 0,
                                      .friction = 0,
                                      .rolling_friction = 0,
                                      .step = 0.01,
                                      .substeps = 4,
                                      .rest_speed = 0,
                                      .sleep = true},
            .fills = {carom::Fill{.count = 20,
                                  .radius = carom::RadiusRange{.least = 0.2, .greatest = 0.3},
                                  .mass = 1,
                                  .density = {},
                                  .temperature = 2,
                                  .speed = {},
                                  .arrangement = carom::Arrangement::random,
                                  .region = left,
                                  .material = "oak"}},
            .spheres = {carom::Sphere{.position = {8, 5, 5},
                                      .velocity = {2, 0, 0},
                                      .spin = Vec3{0},
                                      .radius = 0.5,
                                      .mass = 1,
                                      .density = {},
                                      .id = 1,
                                      .type = 1,
                                      .image = {0, 0, 0},
                                      .material = {}}},
            .imported =
                carom::Import{.file = "unread.xyz",
                              .frame = 0,
                              .radius = {},
                              .radius_scale = 1,
                              .mass = {},
                              .temperature = {},
                              .particles = std::make_shared<std::vector<carom::Particle>>(1, grain),
                              .materials = {},
                              .columns = std::make_shared<std::vector<carom::Column>>(
                                  1, carom::Column{.name = "charge", .values = {4}}),
                              .header = {},
                              .decimal = {}},
            .view = carom::View{.orientation = carom::Quat{1, 0, 0, 0},
                                .target = Vec3{5},
                                .distance = 30,
                                .up = carom::Axis::y,
                                .speed = 1,
                                .paused = false,
                                .rotation = carom::RotationMode::quaternion,
                                .equalize = false,
                                .projection = carom::Projection::perspective,
                                .color = "charge",
                                .panels = true,
                                .color_map = carom::ColorMap::dusk,
                                .plot = carom::Plot::none,
                                .arrows = false,
                                .trails = false,
                                .center_of_mass = false,
                                .cells = false,
                                .occlusion = true,
                                .obstacle_opacity = 1,
                                .cut = carom::Axis::x,
                                .cut_at = 0.5,
                                .cut_reversed = false,
                                .split = false,
                                .selected = 1},
            .materials = {carom::Material{.name = "oak",
                                          .restitution = 1,
                                          .restitution_falloff = 0,
                                          .friction = 0,
                                          .rolling_friction = 0,
                                          .color = "#963",
                                          .density = 1}},
            .pairs = {carom::MaterialPair{.materials = {"oak", "oak"},
                                          .restitution = 1,
                                          .restitution_falloff = 0,
                                          .friction = 0,
                                          .rolling_friction = 0}},
            .obstacles = {carom::Obstacle{.shape = carom::ObstacleShape::box,
                                          .center = Vec3{5},
                                          .size = Vec3{0.01, 12, 12},
                                          .radius = {},
                                          .points = {},
                                          .rotation = carom::Turn{.axis = {1, 0, 0}, .degrees = 90},
                                          .material = {}}},
            .sensors = {carom::Sensor{
                .name = "left", .region = left, .by = carom::Sensing::center, .material = {}}}};
}

// The values that the scene above does not name.
[[maybe_unused]] constexpr std::tuple other_choices{carom::SolverChoice::exact,
                                                    carom::SolverChoice::stepped,
                                                    carom::Arrangement::fcc,
                                                    carom::Axis::z,
                                                    carom::Projection::orthographic,
                                                    carom::ColorMap::viridis,
                                                    carom::ColorMap::inferno,
                                                    carom::ColorMap::gray,
                                                    carom::Plot::energy,
                                                    carom::Plot::temperature,
                                                    carom::Plot::pressure,
                                                    carom::Plot::speeds,
                                                    carom::Plot::rdf,
                                                    carom::Plot::msd,
                                                    carom::Plot::density,
                                                    carom::Plot::sensors,
                                                    carom::ObstacleShape::sphere,
                                                    carom::ObstacleShape::convex,
                                                    carom::Sensing::overlap};

TEST(Release01, SimulatesAndMeasures) {
    carom::Simulation simulation(scene_with_every_member(), 1);
    simulation.advance(1);
    simulation.reset_measurements();
    carom::Simulation checkpoint = simulation;
    simulation.advance(100);
    checkpoint = simulation;
    EXPECT_EQ(checkpoint.time(), 102);
    EXPECT_TRUE(checkpoint.notes().empty());

    const carom::Measurements m = checkpoint.measure();
    EXPECT_EQ(std::tie(m.time, m.spheres, m.solver, m.volume),
              std::make_tuple(102, 22, "exact", 1000));
    EXPECT_NEAR(m.kinetic_energy, 62, 1e-9);
    EXPECT_NEAR(m.temperature.value(), m.mean_temperature.value(), 1e-9);
    for (const double zero :
         {m.potential_energy, m.dissipated_energy, m.added_energy, m.energy_error, m.max_overlap})
        EXPECT_NEAR(zero, 0, 1e-9);
    for (const std::optional<double>& positive : {m.pressure, m.wall_pressure, m.compressibility,
                                                  m.pressure_error, m.compressibility_error, m.msd})
        EXPECT_GT(positive, 0);
    EXPECT_GT(m.wall_collisions, m.collisions);
    EXPECT_GT(glm::length(m.momentum) * m.packing, 0);
    const carom::SensorCount& count = m.sensors.at(0);
    EXPECT_EQ(std::tie(count.name, count.inside, count.entered), std::make_tuple("left", 20, 0));

    const carom::Snapshot now = simulation.snapshot();
    EXPECT_EQ(std::tie(now.time, now.box.size, now.physics.dimensions),
              std::make_tuple(102, Vec3{10}, 3));
    EXPECT_EQ(now.materials.size() + now.pairs.size() + now.obstacles.size() + now.sensors.size(),
              4);
    EXPECT_EQ(now.spheres.at(1).id, 9);
    EXPECT_EQ(now.columns->at(0).values.at(1), 4);
    EXPECT_FALSE(now.tilted_box);
}

TEST(Release01, LoadsAndSaves) {
    const carom::test::Folder folder;
    std::vector<std::string> notes;
    carom::save_scene(carom::load_scene("gas"), folder / "gas.toml");
    const carom::Snapshot start =
        carom::Simulation(carom::load_scene(folder / "gas.toml", &notes)).snapshot();
    carom::save_state(start, folder / "gas.xyz");
    EXPECT_EQ(carom::load_scene(folder / "gas.xyz").imported->particles->back().position,
              start.spheres.back().position);
    EXPECT_THROW((void)carom::load_scene(folder / "none.toml"), carom::Error);
    EXPECT_NE(carom::version().find('.'), std::string_view::npos);
}

TEST(Release01, ReadsAMixtureThatHasStepsButNoTimes) {
    const carom::test::Folder folder;
    const carom::Import mixture{.file = CAROM_SOURCE "/tests/compat/format_1/mixture.dump",
                                .timestep = 0.25,
                                .radii = {{"1", 0.5}, {"2", 0.75}},
                                .masses = {{"2", 3}}};
    carom::save_scene({.imported = mixture}, folder / "a.toml");
    EXPECT_THROW(carom::Simulation({.imported = mixture}), carom::Error);
    carom::Snapshot now = carom::Simulation(carom::load_scene(folder / "a.toml")).snapshot();
    EXPECT_EQ(std::tie(now.time, now.spheres.at(1).radius, now.spheres.at(1).mass),
              std::make_tuple(1000, 0.75, 3));
    now.step = 7;
    now.has_time = false;
    carom::save_state(now, folder / "b.dump");
    EXPECT_TRUE(folder.read("b.dump").starts_with("ITEM: TIMESTEP\n7\n"));
}

TEST(Release01, OpensAFileWithoutRadiiAndSaysWhatItAssumed) {
    std::vector<std::string> notes;
    carom::Scene scene =
        carom::load_scene(CAROM_SOURCE "/tests/compat/format_1/mixture.dump", &notes);
    EXPECT_EQ(scene.imported->particles->at(0).radius, 2);
    EXPECT_NE(notes.at(0).find("no radii"), std::string::npos);
    scene.imported->radius_is_guessed = false;  // The upgrade step.
    EXPECT_EQ(carom::Simulation(scene).measure().spheres, 2);
}

TEST(Release01, TurnsAnArcball) {
    carom::Arcball ball;
    ball.set_orientation({1, 0, 0, 0});
    ball.set_mode(carom::RotationMode::matrix);
    ball.set_equalized(true);
    const carom::Vec2 viewport{200, 100};
    ball.press(carom::Arcball::pointer_at({100, 50}, viewport));
    ball.drag_to(
        carom::Arcball::pointer_at({100 + carom::Arcball::radius_in(viewport) / 2, 50}, viewport));
    const carom::Arcball::Drag drag = ball.drag().value();
    ball.release();
    EXPECT_NEAR(drag.arc, std::numbers::pi / 6, 1e-12);
    EXPECT_NEAR(drag.angle, std::numbers::pi / 3, 1e-12);
    EXPECT_NEAR(drag.from.z * drag.to.x * drag.axis.y, 0.5, 1e-12);
    const carom::Mat3 matrix = ball.matrix();
    EXPECT_NEAR(matrix[0].x, 0.5, 1e-12);
    EXPECT_NEAR(ball.orientation().y, 0.5, 1e-12);
    EXPECT_TRUE(ball.equalized() && ball.mode() == carom::RotationMode::matrix);
}

TEST(Release01, TestsShapes) {
    namespace geometry = carom::geometry;
    const geometry::Box box{.low = Vec3{-1}, .high = Vec3{1}};
    const geometry::Sphere sphere{.center = Vec3{0}, .radius = 1};
    const geometry::Hull hull =
        geometry::Hull(geometry::Hull(box).corners()).placed({1, 0, 0, 0}, Vec3{0});
    const auto check = [](const auto& shape) {
        const geometry::Hit hit =
            geometry::cast(geometry::Ray{.origin = {3, 0, 0}, .direction = {-1, 0, 0}}, shape)
                .value();
        EXPECT_NEAR(hit.t * hit.normal.x, 2, 1e-12);
        EXPECT_NEAR(geometry::closest_point(shape, {3, 0, 0}).x, 1, 1e-12);
        EXPECT_TRUE(geometry::contains(shape, Vec3{0}) && geometry::overlap(shape, shape));
        EXPECT_EQ(geometry::bounds(shape).high, Vec3{1});
    };
    check(box);
    check(sphere);
    check(hull);
    check(geometry::Shape{hull});
    EXPECT_TRUE(geometry::overlap(sphere, box) && geometry::overlap(sphere, hull));
    const geometry::Hull::Edge& edge = hull.edges().at(0);
    const geometry::Hull::Face& face = hull.faces().at(edge.faces[0]);
    EXPECT_EQ(face.corners.size(), 4);
    EXPECT_NEAR(glm::dot(face.normal, hull.corners().at(edge.corners[0])), 1, 1e-12);
}

}  // namespace
}  // namespace release_0_1
