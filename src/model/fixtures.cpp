#include "model/fixtures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/translation.hpp"
#include "model/codec.hpp"
#include "model/key_checks.hpp"
#include "model/materials.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

void validate_mesh(const Obstacle& obstacle, const std::string& path) {
    if (!obstacle.mesh) {
        throw KeyError(path,
                       fmt::format("the mesh in {} has not been read; open it with load_scene",
                                   obstacle.file->string()));
    }
    const auto& [vertices, triangles] = *obstacle.mesh;
    if (triangles.empty() || triangles.size() > most_triangles) {
        throw KeyError(path, fmt::format("a mesh must have from 1 to {} triangles; give {} another",
                                         with_commas(most_triangles), path));
    }
    const auto is_sound = [](Vec3 vertex) {
        return Range{}.holds(vertex.x) && Range{}.holds(vertex.y) && Range{}.holds(vertex.z);
    };
    const auto has_corners = [count = vertices.size()](const auto& triangle) {
        return std::ranges::max(triangle) < count;
    };
    if (std::ranges::all_of(vertices, is_sound) && std::ranges::all_of(triangles, has_corners))
        return;
    throw KeyError(path, fmt::format("the mesh of {} has a corner that is missing or out of range; "
                                     "mend its vertices",
                                     path));
}

/// Which keys a shape needs, and which it cannot have.
void validate_shape(const Obstacle& obstacle, std::size_t index) {
    const auto path = [&](std::string_view key) {
        return fmt::format("obstacle.{}.{}", index, key);
    };
    const std::string shape = Codec<ObstacleShape>::encode(obstacle.shape).text();
    const auto check = [&](std::string_view key, bool given, bool needed) {
        if (given == needed) return;
        throw KeyError(
            path(key),
            given ? fmt::format("{} does not go with shape = {}; remove it, or change the shape",
                                path(key), shape)
                  : fmt::format("{} is missing or empty, and shape = {} needs it; give it as {}",
                                path(key), shape, KeyRef::at(path(key)).key().shape));
    };
    const auto is = [&](ObstacleShape kind) { return obstacle.shape == kind; };
    check("points", !obstacle.points.empty(), is(ObstacleShape::convex));
    const bool is_round = is(ObstacleShape::sphere) || is(ObstacleShape::cylinder);
    const bool is_mesh = is(ObstacleShape::mesh);
    check("radius", obstacle.radius.has_value(), is_round);
    check("size", obstacle.size.has_value(), is(ObstacleShape::box));
    check("length", obstacle.length.has_value(), is(ObstacleShape::cylinder));
    check("file", (obstacle.file && !obstacle.file->empty()) || (is_mesh && obstacle.mesh),
          is_mesh);
    if (!is(ObstacleShape::convex) && !is_mesh) check("center", obstacle.center.has_value(), true);
    if (!is_mesh) check("scale", obstacle.scale != 1, false);
    if (!is_mesh && !is_round) check("hollow", obstacle.hollow, false);
    if (obstacle.high_radius && is(ObstacleShape::sphere)) {
        throw KeyError(path("radius"), fmt::format("{} has two numbers, which only a cone takes; "
                                                   "give one, or set shape = \"cylinder\"",
                                                   path("radius")));
    }
    if (is_mesh) validate_mesh(obstacle, path("file"));
}

void validate_obstacle(const Scene& scene, std::size_t index) {
    const Obstacle& obstacle = scene.obstacles[index];
    const auto path = [&](std::string_view key) {
        return fmt::format("obstacle.{}.{}", index, key);
    };
    validate_shape(obstacle, index);
    if (obstacle.radius &&
        std::max(*obstacle.radius, obstacle.high_radius.value_or(0)) < least_magnitude) {
        throw KeyError(path("radius"), path("radius") + " must be above 0");
    }
    for (int axis = 0; obstacle.size && axis < scene.physics.dimensions; ++axis) {
        if ((*obstacle.size)[axis] >= least_magnitude) continue;
        throw KeyError(path("size"), tr("{} is 0 along {}; make it above 0, however thin",
                                        path("size"), "xyz"[axis]));
    }
    if (obstacle.points.size() > most_hull_points) {
        throw KeyError(path("points"), fmt::format("{} may hold up to {} points; use fewer",
                                                   path("points"), most_hull_points));
    }
    if (obstacle.rotation.degrees != 0 && length(obstacle.rotation.axis) < least_magnitude) {
        throw KeyError(path("rotation"),
                       tr("{} has no axis; write it like [0, 0, 1, 30]", path("rotation")));
    }
    material_number(scene.materials, obstacle.material, path("material"));
}

/// A name becomes part of the log's column names, so it must need no quoting there.
bool is_plain(std::string_view name) {
    return !name.empty() && std::ranges::none_of(name, [](unsigned char byte) {
        return byte < ' ' || byte == 0x7f || byte == ',' || byte == '"';
    });
}

void validate_obstacle_names(const Scene& scene) {
    std::set<std::string> taken;
    for (const Partner boundary : boundaries_of(Space{}, scene.obstacles.size())) {
        if (boundary.kind == Partner::Kind::wall || !scene.obstacles[boundary.id].name)
            taken.insert(boundary_name(boundary, scene.obstacles));
    }
    for (std::size_t index = 0; index < scene.obstacles.size(); ++index) {
        const std::optional<std::string>& name = scene.obstacles[index].name;
        if (!name) continue;
        const std::string path = fmt::format("obstacle.{}.name", index);
        // Where a sphere's id or a boundary's name may stand, a number is an id.
        if (!is_plain(*name) || name->find_first_not_of("0123456789") == std::string::npos) {
            throw KeyError(path, tr("{} must be one line of text without commas or "
                                    "quotes, and not a number, unlike {}",
                                    path, in_quotes(*name)));
        }
        if (taken.insert(*name).second) continue;
        throw KeyError(path,
                       tr("a wall or another obstacle is already named {}; rename obstacle.{}",
                          in_quotes(*name), index));
    }
}

void validate_sensor(const Scene& scene, std::size_t index) {
    const Sensor& sensor = scene.sensors[index];
    const auto path = [&](std::string_view key) { return fmt::format("sensor.{}.{}", index, key); };
    if (!is_plain(sensor.name)) {
        throw KeyError(path("name"),
                       tr("{} must be one line of text without commas or quotes, not {}",
                          path("name"), in_quotes(sensor.name)));
    }
    if (&*std::ranges::find(scene.sensors, sensor.name, &Sensor::name) != &sensor) {
        throw KeyError(path("name"),
                       tr("two sensors are named {}; rename one", in_quotes(sensor.name)));
    }
    check_corners(sensor.region, scene.physics.dimensions, path("region"));
    material_number(scene.materials, sensor.material, path("material"));
}

}  // namespace

std::string boundary_name(Partner boundary, std::span<const Obstacle> obstacles) {
    if (boundary.kind == Partner::Kind::wall)
        return fmt::format("{}_{}", "xyz"[boundary.id / 2], boundary.id % 2 == 0 ? "low" : "high");
    return obstacles[boundary.id].name.value_or(fmt::format("obstacle_{}", boundary.id));
}

bool may_exist(Partner partner, std::size_t obstacles) {
    using enum Partner::Kind;
    const std::size_t count = partner.kind == wall ? 6 : partner.kind == obstacle ? obstacles : 0;
    return partner.kind == sphere || (partner.id >= 0 && std::cmp_less(partner.id, count));
}

std::vector<Partner> boundaries_of(const Space& box, std::size_t obstacles) {
    std::vector<Partner> boundaries;
    for (int wall = 0; wall < 6; ++wall) {
        if (box.has_walls(wall / 2)) boundaries.push_back({Partner::Kind::wall, wall});
    }
    for (std::size_t index = 0; index < obstacles; ++index)
        boundaries.push_back({Partner::Kind::obstacle, static_cast<std::int64_t>(index)});
    return boundaries;
}

void validate_fixtures(const Scene& scene) {
    if (scene.obstacles.size() > most_obstacles || scene.sensors.size() > most_sensors) {
        throw KeyError(scene.sensors.size() > most_sensors ? "sensor.0" : "obstacle.0",
                       fmt::format("a scene may have up to {} obstacles and {} sensors; use fewer",
                                   with_commas(most_obstacles), with_commas(most_sensors)));
    }
    for (std::size_t i = 0; i < scene.obstacles.size(); ++i) validate_obstacle(scene, i);
    validate_obstacle_names(scene);
    for (std::size_t i = 0; i < scene.sensors.size(); ++i) validate_sensor(scene, i);
}

}  // namespace carom
