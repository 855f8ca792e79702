#include <numbers>

#include "geometry/tessellation.hpp"
#include "model/motion.hpp"
#include "render/paints.hpp"
#include "render/pick.hpp"
#include "render/rendering.hpp"
#include "render/section.hpp"

namespace carom::test {
namespace {

class Surfaces : public Rendering {
protected:
    const View plain_{.color = "material", .occlusion = false, .shadows = false};
    static constexpr Turn along_z{{1, 0, 0}, 90};

    static Obstacle cylinder(double radius, double length, Turn turn = {}) {
        return {.shape = ObstacleShape::cylinder,
                .center = Vec3{5},
                .radius = radius,
                .rotation = turn,
                .material = "1",
                .length = length};
    }

    /// A closed ring about z with a square section, between the radii 2 and 3. A third of its faces
    /// are flipped.
    static Obstacle ring(std::uint32_t sides = 48) {
        TriangleMesh mesh;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const double angle = 2 * std::numbers::pi * side / sides;
            for (const Vec2 p : {Vec2{2, -1}, Vec2{3, -1}, Vec2{3, 1}, Vec2{2, 1}})
                mesh.vertices.emplace_back(p.x * std::cos(angle), p.x * std::sin(angle), p.y);
            const std::uint32_t here = 4 * side;
            const std::uint32_t next = 4 * ((side + 1) % sides);
            for (std::uint32_t k = 0; k < 4; ++k) {
                mesh.triangles.push_back({here + k, next + k, next + (k + 1) % 4});
                mesh.triangles.push_back({here + k, next + (k + 1) % 4, here + (k + 1) % 4});
                if (side % 3 == 0) std::swap(mesh.triangles.back()[0], mesh.triangles.back()[1]);
            }
        }
        return {.shape = ObstacleShape::mesh,
                .center = Vec3{5},
                .material = "1",
                .mesh = std::make_shared<const TriangleMesh>(std::move(mesh))};
    }

    Image picture_of(const Obstacle& obstacle, int dimensions = 3, double time = 0) {
        return picture({.time = time,
                        .physics = {.dimensions = dimensions},
                        .materials = paints,
                        .obstacles = {obstacle}},
                       level, plain_);
    }
};

TEST_F(Surfaces, AConeHasItsOutlineAndIsShadedAsRound) {
    Obstacle cone = cylinder(3, 6);
    cone.high_radius = 1;
    for (const int dimensions : {2, 3}) {
        const Image image = picture_of(cone, dimensions);
        for (const double y : {2.3, 5.0, 7.7}) {
            const double radius = 3 - (y - 2) / 3;
            EXPECT_EQ(paint_of(at(image, {5 + radius - 0.12, y, 5})), 1) << y;
            EXPECT_EQ(paint_of(at(image, {5 + radius + 0.12, y, 5})), 0) << y;
        }
        EXPECT_EQ(paint_of(at(image, {5, 8.15, 5})), 0);
    }
    // Light comes from the left, so it fades steadily toward the right.
    const Image image = picture_of(cone);
    for (int i = 0; i < 8; ++i)
        EXPECT_GT(at(image, {5 + 0.2 * i, 5, 5}).r, at(image, {5.2 + 0.2 * i, 5, 5}).r) << i;
}

TEST_F(Surfaces, SpheresShowAndArePickedInsideEveryKindOfVesselButNotBehindASolid) {
    Obstacle drum = cylinder(3, 6);
    drum.hollow = true;
    Obstacle thick = ring();
    thick.rotation = along_z;
    const Obstacle shell{.shape = ObstacleShape::sphere,
                         .center = Vec3{5},
                         .radius = 3,
                         .material = "1",
                         .hollow = true};
    Snapshot snapshot{.spheres = {{.position = Vec3{5}, .radius = 0.8, .id = 7, .material = 2}},
                      .materials = paints};
    const int bare = at(picture(snapshot, level, plain_), Vec3{5}).g;
    const auto picked = [&](const View& view, double x) {
        return pick(snapshot, view, level, size, level.project({x, 5, 5}, size)).value().kind;
    };
    for (const Obstacle& vessel : {drum, shell, thick}) {
        snapshot.obstacles = {vessel};
        const Image image = picture(snapshot, level, plain_);
        EXPECT_GT(at(image, Vec3{5}).g, 0.6 * bare);
        EXPECT_EQ(paint_of(at(image, {3.5, 5, 5})), 1);
        EXPECT_EQ(picked(plain_, 5), Pick::Kind::sphere);
        EXPECT_EQ(picked(plain_, 3.5), Pick::Kind::obstacle);
        View closed = plain_;
        closed.shell_opacity = 1;
        EXPECT_EQ(paint_of(at(picture(snapshot, level, closed), Vec3{5})), 1);
        EXPECT_EQ(picked(closed, 5), Pick::Kind::obstacle);
    }
    snapshot.obstacles = {cylinder(1, 6)};
    snapshot.obstacles[0].center->z = 8;
    EXPECT_EQ(paint_of(at(picture(snapshot, level, plain_), Vec3{5})), 1);
    EXPECT_EQ(picked(plain_, 5), Pick::Kind::obstacle);
}

TEST_F(Surfaces, In2DAClosedMeshIsItsFilledSectionAndAShellIsALine) {
    const Image solid = picture_of(ring(), 2);
    Obstacle drum = cylinder(3, 4, along_z);
    drum.hollow = true;
    const Image shell = picture_of(drum, 2);
    const Snapshot flat{.physics = {.dimensions = 2}, .obstacles = {ring()}};
    for (int i = 0; i < 20; ++i) {
        const auto around = [&](double radius) {
            return Vec3{5} + radius * Vec3{std::cos(i), std::sin(i), 0};
        };
        for (const auto& [radius, paint] : {std::pair{1.85, 0}, {2.15, 1}, {2.85, 1}, {3.15, 0}}) {
            EXPECT_EQ(paint_of(at(solid, around(radius))), paint) << radius;
            EXPECT_EQ(pick(flat, {}, level, size, level.project(around(radius), size)).has_value(),
                      paint == 1);
        }
        for (const auto& [radius, paint] : {std::pair{2.8, 0}, {3.0, 1}, {3.2, 0}})
            EXPECT_EQ(paint_of(at(shell, around(radius))), paint) << radius;
    }
}

TEST_F(Surfaces, ASolidIsCappedWhereTheBoxOrTheCutSlicesIt) {
    // It runs through both walls, so without caps nothing of it would face the eye.
    const Snapshot pillar{.materials = paints, .obstacles = {cylinder(2, 30, along_z)}};
    EXPECT_EQ(paint_of(at(picture(pillar, level, plain_), Vec3{5})), 1);
    View cut = plain_;
    cut.cut = Axis::z;
    cut.cut_at = 0.3;
    EXPECT_EQ(paint_of(at(picture(pillar, level, cut), Vec3{5})), 1);
    EXPECT_TRUE(
        near(pick(pillar, cut, level, size, Vec2(size) / 2.0).value().point, {5, 5, 3}, 1e-9));
    const Image tall = picture_of(cylinder(2, 30));
    EXPECT_EQ(paint_of(at(tall, {5, 9.8, 5})), 1);
    EXPECT_EQ(paint_of(at(tall, {5, 10.3, 5})), 0);
}

TEST_F(Surfaces, AMeshIsUploadedOnceHoweverItIsPosed) {
    Obstacle mesh = ring(1000);
    for (const double scale : {1.0, 0.5}) {
        mesh.scale = scale;
        mesh.center = Vec3{4 + scale, 5, 5};
        mesh.rotation = {.degrees = 40 * scale};
        const Image image = picture_of(mesh);
        EXPECT_EQ(paint_of(at(image, *mesh.center + Vec3{2.5 * scale, 0, 0})), 1);
        EXPECT_EQ(paint_of(at(image, *mesh.center + Vec3{3.4 * scale, 0, 0})), 0);
    }
    EXPECT_EQ(renderer_.triangles_uploaded(), 8000);
}

TEST_F(Surfaces, StripesTravelWithASpinningDiscAndWithABeltUntilItStops) {
    Obstacle disc = cylinder(4, 2, along_z);
    disc.spin = {0, 0, 0.5};
    const Obstacle belt{.center = Vec3{5},
                        .size = Vec3{9, 4, 2},
                        .material = "1",
                        .belt = {0.5, 0, 0},
                        .moves_until = 0.5};
    const auto on_disc = [](double s, double t) {
        return Vec3{5} + 3.0 * Vec3{std::cos(s + t / 2), std::sin(s + t / 2), 0};
    };
    const auto on_belt = [](double s, double t) { return Vec3{2 + s + t / 2, 5, 5}; };
    for (const int dimensions : {2, 3}) {
        const auto check = [&](const Obstacle& obstacle, auto place) {
            const Image before = picture_of(obstacle, dimensions);
            const Image after = picture_of(posed_at(obstacle, 0, 0.5), dimensions, 0.5);
            int changed_in_place = 0;
            int changed_along = 0;
            for (int i = 0; i < 100; ++i) {
                const int then = at(before, place(0.06 * i, 0)).r;
                changed_in_place += std::abs(at(after, place(0.06 * i, 0)).r - then) > 40 ? 1 : 0;
                changed_along += std::abs(at(after, place(0.06 * i, 0.5)).r - then) > 40 ? 1 : 0;
            }
            EXPECT_GT(changed_in_place, 35) << dimensions;
            EXPECT_LT(changed_along, 5) << dimensions;
        };
        check(disc, on_disc);
        check(belt, on_belt);
    }
    EXPECT_EQ(picture_of(belt, 3, 0.5).pixels, picture_of(belt, 3, 0.8).pixels);
}

TEST_F(Surfaces, AGateIsNeitherDrawnNorPickedOnceItHasVanished) {
    for (Obstacle gate :
         {cylinder(2, 2), Obstacle{.center = Vec3{5}, .size = Vec3{2}, .material = "1"}}) {
        gate.removed_at = 2;
        for (const double time : {1.9, 2.0, 1.0}) {
            EXPECT_EQ(paint_of(at(picture_of(gate, 3, time), Vec3{5})), time < 2 ? 1 : 0);
            EXPECT_EQ(pick({.time = time, .obstacles = {gate}}, {}, level, size, Vec2(size) / 2.0)
                          .has_value(),
                      time < 2);
        }
    }
}

TEST(Sections, FillExactlyTheAreaThatAPlaneCutsFromATurnedBox) {
    const TriangleMesh box = triangles_of({.size = Vec3{2, 3, 20}});
    const Mat3 tipped = mat3_cast(quaternion_of({{1, 0, 0}, 60}));
    const TriangleMesh cap = filled(section_of(box, tipped, {1, 2, 3}, 2, 3.5), 2);
    double area = 0;
    for (const auto& [a, b, c] : cap.triangles) {
        area +=
            length(cross(cap.vertices[b] - cap.vertices[a], cap.vertices[c] - cap.vertices[a])) / 2;
    }
    EXPECT_NEAR(area, 2 * 3 / 0.5, 1e-12);
}

}  // namespace
}  // namespace carom::test
