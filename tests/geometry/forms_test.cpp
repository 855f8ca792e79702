#include <numbers>

#include "geometry/polygon.hpp"
#include "support/meshes.hpp"

namespace carom::test {
namespace {

const Space wide_space(Box{.size = Vec3{20}, .origin = Vec3{-10}}, 3);

PosedShape posed(const Obstacle& obstacle) {
    return posed_shape(obstacle, 0, wide_space);
}

/// By another method than the mesh's: the foot's barycentric coordinates, or else the sides.
double distance_by_all_triangles(const TriangleMesh& mesh, Vec3 point) {
    double least = HUGE_VAL;
    for (const auto& corners : mesh.triangles) {
        const Vec3 a = mesh.vertices[corners[0]];
        const Vec3 u = mesh.vertices[corners[1]] - a;
        const Vec3 v = mesh.vertices[corners[2]] - a;
        const Vec3 n = cross(u, v);
        const double s = dot(cross(point - a, v), n) / squared(n);
        const double t = dot(cross(u, point - a), n) / squared(n);
        if (s >= 0 && t >= 0 && s + t <= 1)
            least = std::min(least, distance(a + s * u + t * v, point));
        for (const auto& [from, along] : {std::pair{a, u}, {a, v}, {a + u, v - u}}) {
            const double share = std::clamp(dot(point - from, along) / squared(along), 0.0, 1.0);
            least = std::min(least, distance(from + share * along, point));
        }
    }
    return least;
}

TEST(Meshes, GiveTheNearestPointOfAnyTriangle) {
    const TriangleMesh hills = sheet(24, 9, [](double u, double v) {
        return Vec3{6 * u * u - 3, std::sin(9 * u) * v, 4 * v - 2 + u};
    });
    Obstacle obstacle = mesh_obstacle(hills);
    obstacle.scale = 2;
    const geometry::Form form = posed(obstacle).shape;
    Random random(1, Random::places);
    for (int i = 0; i < 100; ++i) {
        const Vec3 point = 3.0 * random.normal_vector(3);
        const auto [distance, normal] = clearance(form, point);
        ASSERT_NEAR(distance, 2 * distance_by_all_triangles(hills, point / 2.0), 1e-12);
        ASSERT_NEAR(clearance(form, point - normal * distance).distance, 0, 1e-12);

        std::vector<std::uint32_t> parts;
        parts_near(form, point, distance + 0.3, parts);
        for (std::uint32_t part = 0; part < part_count(form); ++part) {
            ASSERT_EQ(std::ranges::count(parts, part),
                      clearance(form, point, part).distance < distance + 0.3 ? 1 : 0);
        }
    }
}

/// Walks a point past a part, and compares each answer with that of a search from scratch.
void expect_same_with_hint(const geometry::Form& form, Vec3 point, Vec3 step, int& listed) {
    std::vector<std::uint32_t> parts;
    parts_near(form, point, clearance(form, point).distance + 0.1, parts);
    ASSERT_FALSE(parts.empty());
    for (const std::uint32_t part : {parts.front(), parts.back()}) {
        geometry::Hint hint;
        for (int i = 0; i < 40; ++i) {
            geometry::Probe probe{point + step * (i - 20.0), part, &hint};
            const geometry::Clearance fresh = clearance(form, probe.point, part);
            const geometry::Clearance hinted = clearance(form, probe.point, part, hint);
            follow(form, std::span(&probe, 1));
            for (const auto& [distance, normal] : {hinted, probe.clearance}) {
                ASSERT_EQ(distance, fresh.distance);
                ASSERT_EQ(normal, fresh.normal);
            }
            listed += hint.steps > 0 ? 1 : 0;
        }
    }
}

TEST(Meshes, GiveTheSameBitsWithAHintAsWithout) {
    const TriangleMesh plate = sheet(32, 32, [](double u, double v) { return Vec3{u, 0, v}; });
    const TriangleMesh hills = sheet(60, 30, [](double u, double v) {
        return Vec3{6 * u * u, 0.1 * std::sin(9 * u) * v, 4 * v + u};
    });
    Random random(1, Random::places);
    for (const TriangleMesh& mesh :
         {plate, untidy(plate), hills, band({2, -4}, {2, 4}, 3000), band({0, 0}, {2, 1}, 500)}) {
        Obstacle obstacle = mesh_obstacle(mesh);
        obstacle.scale = 2;
        const geometry::Form form = posed(obstacle).shape;
        int listed = 0;
        for (std::size_t i = 0; i < 120; ++i) {
            const Vec3 corner = 2.0 * mesh.vertices[i * 7919 % mesh.vertices.size()];
            const double pace = std::ldexp(1.0, -5 - static_cast<int>(i % 11));
            expect_same_with_hint(form, corner + 0.5 * random.direction(3),
                                  random.direction(3) * pace, listed);
            // Over an edge and on it, facets tie.
            expect_same_with_hint(form, corner + Vec3{0, i % 2 == 0 ? 0.5 : 0, 0}, {pace, 0, 0},
                                  listed);
        }
        EXPECT_GT(listed, 2000);
    }
}

TEST(Meshes, AreNeverNearerThanTheirGridSays) {
    const auto index = geometry::index_of(mesh_obstacle(band({4, -3}, {4, 3}, 200, 20)).mesh);
    Random random(1, Random::places);
    for (int i = 0; i < 500; ++i) {
        const Vec3 point = 3.0 * random.normal_vector(3);
        ASSERT_LT(index->grid.least_distance(point),
                  length(index->tree.nearest(point, geometry::whole, HUGE_VAL).offset));
    }
    EXPECT_GT(index->grid.least_distance(Vec3{0}), 2);
}

TEST(Meshes, OfSliversAreSearchedInFewFacets) {
    const auto index = geometry::index_of(mesh_obstacle(band({8, -14}, {8, 14}, 20000)).mesh);
    Random random(1, Random::places);
    int visits = 0;
    for (int i = 0; i < 100; ++i) {
        const Vec2 around = 7.5 * portable::cos_sin(i / 100.3);
        const Vec3 point{around.x, 10 * random.direction(3).y, around.y};
        // No search can pass over a box that is as near as the nearest facet.
        const double least = squared(index->tree.nearest(point, geometry::whole, HUGE_VAL).offset);
        index->tree.search_around(point, geometry::whole, least,
                                  [&](const geometry::Facet&) { ++visits; });
    }
    EXPECT_LT(visits, 400);
}

TEST(RoundShapes, AgreeWithTheirTrianglesInDistancesRaysAndBounds) {
    for (const std::string keys :
         {"cylinder obstacle.length=3 obstacle.radius=2",
          "cylinder obstacle.length=3 obstacle.radius=[2,0]",
          "cylinder obstacle.length=1 obstacle.radius=[0.5,2] obstacle.hollow=true",
          "sphere obstacle.radius=2 obstacle.hollow=true"}) {
        SCOPED_TRACE(keys);
        const Obstacle round =
            scene_with("obstacle.center=1 obstacle.rotation=[1,2,3,50] obstacle.shape=" + keys)
                .obstacles[0];
        const TriangleMesh triangles = triangles_of(round, round.length ? 720 : 180);
        Obstacle faceted = mesh_obstacle(triangles, *round.center);
        faceted.rotation = round.rotation;
        faceted.hollow = round.hollow;
        const PosedShape exact = posed(round);
        const PosedShape mesh = posed(faceted);
        Random random(2, Random::places);
        int hits = 0;
        for (int i = 0; i < 300; ++i) {
            const Vec3 point = 1.5 * random.normal_vector(3);
            ASSERT_NEAR(signed_clearance(exact.shape, point, 99).distance,
                        signed_clearance(mesh.shape, point, 99).distance, 1e-3);
            const geometry::Ray ray{point + 1.0, 2.0 * random.direction(3)};
            const auto hit = cast(ray, exact);
            const auto other = cast(ray, mesh);
            ASSERT_EQ(hit.has_value(), other.has_value());
            if (!hit) continue;
            ++hits;
            ASSERT_NEAR(hit->t, other->t, 0.01);
            ASSERT_TRUE(near(hit->normal, other->normal, 0.04));
        }
        EXPECT_GT(hits, 40);
        Region reached{Vec3{HUGE_VAL}, Vec3{-HUGE_VAL}};
        for (const Vec3& vertex : triangles.vertices) {
            const Vec3 placed = exact.rotation * vertex + exact.center;
            reached = spanning(reached, {placed, placed});
        }
        EXPECT_TRUE(near(exact.bounds().low, reached.low, 2e-3));
        EXPECT_TRUE(near(exact.bounds().high, reached.high, 2e-3));
    }
}

TEST(Meshes, ThatAreFlatAreOnePatchAndFourRimsHoweverFine) {
    const TriangleMesh plate = sheet(50, 40, [](double u, double v) {
        return Vec3{5 * u, u + 2 * v, 3 * v};
    });
    EXPECT_EQ(part_count(posed(mesh_obstacle(plate)).shape), 5);
}

double free_volume_around(const std::vector<Obstacle>& obstacles) {
    Scene scene = scene_with("box.size=10 box.origin=-5");
    scene.obstacles = obstacles;
    return Simulation(scene, 1).measure().free_volume;
}

TEST(Meshes, TakeRoomOnlyIfTheyAreClosed) {
    const TriangleMesh cube = box_mesh(Vec3{6});
    const auto volume_of = [](const TriangleMesh& mesh, bool hollow = false) {
        Obstacle obstacle = mesh_obstacle(mesh);
        obstacle.rotation = {{1, 1, 0}, 5};
        obstacle.hollow = hollow;
        return 1000 - free_volume_around({obstacle});
    };
    EXPECT_NEAR(volume_of(cube), 216, 0.5);
    EXPECT_NEAR(volume_of(untidy(cube)), 216, 0.5);
    EXPECT_EQ(volume_of(cube, true), 0);

    TriangleMesh inside_out = cube;
    for (auto& triangle : inside_out.triangles) std::swap(triangle[0], triangle[1]);
    EXPECT_NEAR(volume_of(inside_out), 216, 0.5);

    TriangleMesh vessel = box_mesh(Vec3{8});
    append(vessel, inside_out);
    EXPECT_NEAR(volume_of(vessel), 512 - 216, 0.5);

    TriangleMesh crossing = cube;
    append(crossing, cube, Vec3{1});
    EXPECT_NEAR(volume_of(crossing), 2 * 216 - 125, 0.5);

    TriangleMesh open = cube;
    open.triangles.pop_back();
    EXPECT_EQ(volume_of(open), 0);
}

TEST(RoundShapes, TakeTheirVolumeFromTheBox) {
    const auto volume_of = [](const std::string& keys) {
        return 1000 -
               free_volume_around(
                   scene_with("obstacle.center=0 obstacle.shape=cylinder " + keys).obstacles);
    };
    using std::numbers::pi;
    EXPECT_NEAR(volume_of("obstacle.radius=3 obstacle.length=50"), 90 * pi, 0.5);
    EXPECT_NEAR(volume_of("obstacle.radius=[3,1] obstacle.length=6 obstacle.rotation=[1,0,2,70]"),
                26 * pi, 0.5);
    EXPECT_EQ(volume_of("obstacle.radius=3 obstacle.length=5 obstacle.hollow=true"), 0);
}

TEST(Polygons, AreCutIntoTrianglesThatCoverThemOnce) {
    const std::vector<std::pair<std::vector<Vec2>, double>> outlines{
        {{{0, 0}, {10, 1}, {0, 2}, {4, 1}}, 6},  // A dart, whose shorter diagonal lies outside it.
        {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 1.5}}, 7},
        // A frame, joined to its hole by a cut.
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8}};
    for (const auto& [outline, area] : outlines) {
        for (std::size_t first = 0; first < outline.size(); ++first) {
            TriangleMesh mesh;
            std::vector<std::uint32_t> corners;
            for (const Vec2& point : outline) {
                corners.push_back(
                    static_cast<std::uint32_t>((first + corners.size()) % outline.size()));
                mesh.vertices.emplace_back(point.y - 40, 7, point.x + 100);
            }
            ASSERT_TRUE(geometry::add_polygon(corners, mesh));
            double covered = 0;
            for (const auto& [a, b, c] : mesh.triangles)
                covered +=
                    geometry::Facet(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]).area();
            EXPECT_EQ(covered, area) << first;
        }
    }
}

}  // namespace
}  // namespace carom::test
