#include <glm/gtc/quaternion.hpp>

#include "carom/geometry.hpp"
#include "support/scenes.hpp"

namespace carom::geometry {
namespace {

using test::near;
using Triangle = std::array<Vec3, 3>;

const Box unit_box{Vec3{0}, Vec3{1}};

/// Random shapes at one random scale and place.
class Workshop {
public:
    explicit Workshop(int seed)
        : scale(std::pow(10, seed % 13 - 6)), random_(seed, Random::places) {}

    Vec3 point(double spread = 1) { return origin_ + random_.normal_vector(3) * (spread * scale); }
    Vec3 direction() { return random_.direction(3) * random_.uniform(0.1, 10); }
    Sphere sphere() { return {point(), scale * random_.uniform(0.1, 1.5)}; }

    Box box() {
        const Vec3 a = point();
        const Vec3 b = point();
        return {min(a, b), max(a, b)};
    }

    std::vector<Vec3> cloud() {
        const Vec3 shift = point(0.7) - origin_;
        std::vector<Vec3> points(static_cast<std::size_t>(random_.uniform(4, 11)));
        for (Vec3& each : points) each = point(0.7) + shift;
        return points;
    }

    const double scale;

private:
    Random random_;
    Vec3 origin_ = random_.normal_vector(3) * (20 * scale);
};

std::vector<Vec3> corners_of(const Box& box) {
    std::vector<Vec3> corners;
    for (const double x : {box.low.x, box.high.x}) {
        for (const double y : {box.low.y, box.high.y}) {
            for (const double z : {box.low.z, box.high.z}) corners.emplace_back(x, y, z);
        }
    }
    return corners;
}

// The slow methods know no faces. A hull is the union of the tetrahedra on its points, and its
// surface is among the triangles on them.

std::vector<Triangle> all_triangles(const std::vector<Vec3>& points) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            for (std::size_t k = 0; k < j; ++k)
                triangles.push_back({points[i], points[j], points[k]});
        }
    }
    return triangles;
}

/// The weights on `edges` that give `offset`.
std::optional<Vec3> weights(const Mat3& edges, Vec3 offset) {
    if (std::abs(determinant(edges)) <
        1e-9 * length(edges[0]) * length(edges[1]) * length(edges[2]))
        return std::nullopt;
    return inverse(edges) * offset;
}

bool slow_contains(const std::vector<Vec3>& points, Vec3 point) {
    return std::ranges::any_of(
        all_triangles({points.begin() + 1, points.end()}), [&](const Triangle& base) {
            const auto w = weights({base[0] - points[0], base[1] - points[0], base[2] - points[0]},
                                   point - points[0]);
            return w && w->x >= 0 && w->y >= 0 && w->z >= 0 && w->x + w->y + w->z <= 1;
        });
}

double slow_cast(const std::vector<Vec3>& points, const Ray& ray) {
    double first = slow_contains(points, ray.origin) ? 0 : HUGE_VAL;
    for (const auto& [a, b, c] : all_triangles(points)) {
        const auto w = weights({b - a, c - a, -ray.direction}, ray.origin - a);
        if (w && w->x >= 0 && w->y >= 0 && w->x + w->y <= 1 && w->z >= 0)
            first = std::min(first, w->z);
    }
    return first;
}

double slow_distance(const std::vector<Vec3>& points, Vec3 point) {
    double least = slow_contains(points, point) ? 0 : HUGE_VAL;
    for (const auto& [a, b, c] : all_triangles(points)) {
        const auto w = weights({b - a, c - a, normalize(cross(b - a, c - a))}, point - a);
        if (w && w->x >= 0 && w->y >= 0 && w->x + w->y <= 1)
            least = std::min(least, std::abs(w->z));
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, a}}) {
            const double share =
                std::clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
            least = std::min(least, distance(point, mix(from, to, share)));
        }
    }
    return least;
}

/// Two hulls meet if a segment between two points of one meets the other.
bool slow_overlap(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    for (const auto& [own, other] : {std::pair{&a, &b}, {&b, &a}}) {
        for (std::size_t i = 0; i < own->size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (slow_cast(*other, {(*own)[i], (*own)[j] - (*own)[i]}) <= 1) return true;
            }
        }
    }
    return false;
}

/// Compares verdicts, and makes sure that both were common.
class Verdicts {
public:
    Verdicts() = default;
    Verdicts(const Verdicts&) = delete;
    Verdicts& operator=(const Verdicts&) = delete;
    ~Verdicts() { EXPECT_GE(std::min(hits_, total_ - hits_), 5) << hits_ << " hits of " << total_; }

    void check(bool actual, bool expected) {
        EXPECT_EQ(actual, expected) << "case " << total_;
        ++total_;
        hits_ += expected ? 1 : 0;
    }

private:
    int hits_ = 0;
    int total_ = 0;
};

void check_against_slow_methods(const Shape& shape, const std::vector<Vec3>& points,
                                Workshop& workshop, std::array<Verdicts, 3>& verdicts) {
    const double tolerance = 1e-9 * workshop.scale;
    const Sphere ball = workshop.sphere();
    const double gap = slow_distance(points, ball.center);
    const Vec3 closest = closest_point(shape, ball.center);
    EXPECT_NEAR(distance(closest, ball.center), gap, tolerance);
    EXPECT_LE(slow_distance(points, closest), tolerance);
    verdicts[0].check(overlap(ball, shape), gap <= ball.radius);

    const Vec3 probe =
        mix(ball.center, (points[0] + points[1] + points[2] + points.back()) / 4.0, 0.85);
    verdicts[1].check(contains(shape, probe), slow_contains(points, probe));

    const Ray ray{ball.center,
                  probe - ball.center + workshop.direction() * (0.05 * workshop.scale)};
    const std::optional<Hit> hit = cast(ray, shape);
    verdicts[2].check(hit.has_value(), slow_cast(points, ray) < HUGE_VAL);
    if (!hit) return;
    EXPECT_NEAR(hit->t, slow_cast(points, ray), 1e-9);
    if (hit->t == 0) return;
    // Only along the true normal is a step as long as its distance from the shape.
    EXPECT_NEAR(
        slow_distance(points, ray.origin + hit->t * ray.direction + hit->normal * workshop.scale),
        workshop.scale, tolerance);
}

TEST(Geometry, HullsAgreeWithSlowMethods) {
    std::array<Verdicts, 3> verdicts;
    for (int seed = 0; seed < 300; ++seed) {
        Workshop workshop(seed);
        const std::vector<Vec3> points = workshop.cloud();
        const Hull hull(points);
        EXPECT_EQ(hull.corners().size() + hull.faces().size(), hull.edges().size() + 2);
        check_against_slow_methods(hull, points, workshop, verdicts);
    }
}

TEST(Geometry, BoxesPlainAndTurnedAgreeWithSlowMethods) {
    std::array<Verdicts, 3> verdicts;
    for (int seed = 0; seed < 200; ++seed) {
        Workshop workshop(seed);
        const Box box = workshop.box();
        std::vector<Vec3> points = corners_of(box);
        check_against_slow_methods(box, points, workshop, verdicts);

        const Quat turn = angleAxis(static_cast<double>(seed), normalize(workshop.direction()));
        const Vec3 shift = box.low - turn * box.low;
        for (Vec3& point : points) point = turn * point + shift;
        check_against_slow_methods(Hull(box).placed(turn, shift), points, workshop, verdicts);
        EXPECT_EQ(Hull(points).faces().size(), 6);
    }
}

TEST(Geometry, OverlapsOfHullsAndBoxesAgreeWithSlowMethods) {
    std::array<Verdicts, 3> verdicts;
    for (int seed = 0; seed < 250; ++seed) {
        Workshop workshop(seed);
        const std::vector<Vec3> a = workshop.cloud();
        const std::vector<Vec3> b = workshop.cloud();
        const Box box = workshop.box();
        const Box other = workshop.box();
        verdicts[0].check(overlap(Hull(a), Hull(b)), slow_overlap(a, b));
        verdicts[1].check(overlap(Hull(a), box), slow_overlap(a, corners_of(box)));
        verdicts[2].check(overlap(box, other), slow_overlap(corners_of(box), corners_of(other)));
    }
}

TEST(Geometry, SpheresAgreeWithMarchingAlongALine) {
    std::array<Verdicts, 2> verdicts;
    for (int seed = 0; seed < 200; ++seed) {
        Workshop workshop(seed);
        const Sphere a = workshop.sphere();
        const Sphere b = workshop.sphere();
        const auto is_in = [](const Sphere& sphere, Vec3 point) {
            const Vec3 offset = (point - sphere.center) / sphere.radius;
            return std::hypot(offset.x, offset.y, offset.z) <= 1;
        };
        // If any point is in both, the one that divides their distance as their radii do is.
        const Vec3 between = mix(a.center, b.center, a.radius / (a.radius + b.radius));
        verdicts[0].check(overlap(a, b), is_in(a, between));
        EXPECT_EQ(contains(a, b.center), is_in(a, b.center));
        EXPECT_NEAR(distance(closest_point(a, b.center), b.center),
                    std::max(0.0, distance(a.center, b.center) - a.radius), 1e-9 * a.radius);

        const Ray ray{b.center, workshop.point() - b.center};
        double t = 0;
        while (t < 10 && !is_in(a, ray.origin + t * ray.direction)) t += 1e-3;
        const std::optional<Hit> hit = cast(ray, a);
        verdicts[1].check(hit && hit->t < 10, t < 10);
        EXPECT_NEAR(hit ? std::min(hit->t, 10.0) : 10, t, 1.1e-3);
    }
}

TEST(Geometry, TouchingCountsAsAHit) {
    const Hull cube(unit_box);
    for (const auto& [gap, touches] : {std::pair{0.0, true}, {1e-12, false}}) {
        const Vec3 away{gap, 0, 0};
        const Box neighbour{Vec3{1} + away, Vec3{2}};
        const Sphere ball{Vec3{4, 5, 0.5} + away, 5};
        EXPECT_EQ(contains(unit_box, Vec3{1} + away), touches);
        EXPECT_EQ(contains(cube, Vec3{1} + away), touches);
        EXPECT_EQ(contains(ball, {1, 1, 0.5}), touches);
        EXPECT_EQ(overlap(unit_box, neighbour), touches);
        EXPECT_EQ(overlap(cube, Hull(neighbour)), touches);
        EXPECT_EQ(overlap(cube, neighbour), touches);
        EXPECT_EQ(overlap(ball, unit_box), touches);
        EXPECT_EQ(overlap(ball, cube), touches);
        EXPECT_EQ(overlap(ball, Sphere{{-2, -3, 0.5}, 5}), touches);
        EXPECT_EQ(cast({Vec3{1, 0.5, 3} + away}, cube).has_value(), touches);
        EXPECT_EQ(cast({Vec3{1, 0, 3} + away}, Sphere{Vec3{0}, 1}).has_value(), touches);
    }
}

TEST(Geometry, BarsThatCrossOverlapThoughNoCornerIsInside) {
    const Box across{{-5, -1, -1}, {5, 1, 1}};
    const Box upright{{-0.5, -5, -0.5}, {0.5, 5, 0.5}};
    EXPECT_TRUE(overlap(across, upright));
    EXPECT_TRUE(overlap(Hull(across), Hull(upright)));
}

TEST(Geometry, BoundsHoldATurnedCube) {
    const Box box =
        bounds(Hull(unit_box).placed(angleAxis(std::numbers::pi / 4, Vec3{0, 0, 1}), {1, 0, 0}));
    EXPECT_TRUE(near(box.low, {1 - std::sqrt(0.5), 0, 0}, 1e-15));
    EXPECT_TRUE(near(box.high, {1 + std::sqrt(0.5), std::sqrt(2), 1}, 1e-15));
}

TEST(Geometry, AFlatOrEmptyHullIsAnError) {
    for (const std::vector<Vec3>& points : std::vector<std::vector<Vec3>>{
             {},
             std::vector(5, Vec3{0}),
             {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
             {{0.1, 0.2, 0.7}, {0.3, 0.3, 0.4}, {0.6, 0.1, 0.3}, {0.2, 0.7, 0.1}},
             {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, NAN}}}) {
        EXPECT_THAT(test::error_from([&] { Hull{points}; }), test::mentions("one plane"));
    }
    EXPECT_THAT(test::error_from([] {
                    Hull{Box{Vec3{1}, Vec3{0}}};
                }),
                test::mentions("low corner"));
}

}  // namespace
}  // namespace carom::geometry
