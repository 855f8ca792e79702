#include "physics/boundaries/free_space.hpp"

#include <tuple>
#include <variant>

#include "geometry/solids.hpp"

// Obstacles cross each other and the walls, so their volumes cannot simply be added. Instead many
// parallel lines are cut with them, which is exact along each line.

namespace carom {
namespace {

/// Two Fibonacci numbers in a row, which spread `count` points most evenly over a square.
struct LinePattern {
    std::int64_t count;
    std::int64_t stride;
};

constexpr LinePattern single_line{1, 0};
constexpr LinePattern few_lines{6765, 4181};
constexpr LinePattern usual_lines{28657, 17711};
constexpr LinePattern many_lines{832040, 514229};
constexpr std::int64_t lines_in_batch = 256;
/// Positions of a piston that sweeps over obstacles.
constexpr int piston_positions = 48;

struct BoundedShape {
    std::variant<geometry::Shape, PosedShape> shape;
    geometry::Box bounds;
};

/// The stretch of one line that lies in one shape, in shares of the line's length.
struct Chord {
    std::int64_t line;
    double from;
    double to;
};

/// `ray` runs from one end of the line to the other.
template <class Convex>
void add_chords(const Convex& shape, std::int64_t line, const geometry::Ray& ray,
                std::vector<Chord>& chords) {
    const auto in = cast(ray, shape);
    const auto out =
        in ? cast(geometry::Ray{ray.origin + ray.direction, -ray.direction}, shape) : std::nullopt;
    if (out) chords.push_back({line, in->t, 1 - out->t});
}

void add_chords(const BoundedShape& solid, std::int64_t line, const geometry::Ray& ray,
                std::vector<Chord>& chords) {
    const auto* posed = std::get_if<PosedShape>(&solid.shape);
    if (!posed) return add_chords(std::get<geometry::Shape>(solid.shape), line, ray, chords);
    const auto* mesh = std::get_if<geometry::Mesh>(&posed->shape);
    if (!mesh) return add_chords(*posed, line, ray, chords);
    for (const Vec2 chord : geometry::chords(posed->to_own(ray), *mesh)) {
        if (chord.x < 1 && chord.y > 0)
            chords.push_back({line, std::max(chord.x, 0.0), std::min(chord.y, 1.0)});
    }
}

/// A shell takes no room.
std::vector<BoundedShape> solid_shapes(std::span<const Obstacle> obstacles, const Space& space) {
    std::vector<BoundedShape> shapes;
    for (const Solid& solid : solids_of(obstacles, space))
        shapes.push_back({solid.shape, geometry::bounds(solid.shape)});
    if (std::ranges::all_of(obstacles, is_plain_solid)) return shapes;
    for (const auto& [posed, number] : copies_of(obstacles, space)) {
        if (!is_plain_solid(obstacles[number]) && is_solid(posed.shape))
            shapes.push_back({posed, posed.bounds()});
    }
    return shapes;
}

double length_of_union(std::vector<Chord>& chords) {
    std::ranges::sort(chords, {}, [](const Chord& c) { return std::tie(c.line, c.from, c.to); });
    double length = 0;
    Chord reached{-1, 0, 0};
    for (const Chord& chord : chords) {
        if (chord.line != reached.line) reached = {chord.line, 0, 0};
        length += std::max(0.0, chord.to - std::max(chord.from, reached.to));
        reached.to = std::max(reached.to, chord.to);
    }
    return length;
}

/// The share of a region, which may be flat, that the shapes cover. Lines run along `axes.x`, and
/// follow one another along `axes.y`.
double covered_share(std::span<const BoundedShape> shapes, const Region& region, glm::ivec3 axes,
                     LinePattern pattern) {
    const Vec3 sides = region.high - region.low;
    const Vec3 along = Mat3{1}[axes.x] * sides;
    const auto start_of = [&](std::int64_t line) {
        const auto count = static_cast<double>(pattern.count);
        Vec3 start = region.low;
        start[axes.y] += sides[axes.y] * (static_cast<double>(line) + 0.5) / count;
        start[axes.z] += sides[axes.z] *
                         (static_cast<double>(line * pattern.stride % pattern.count) + 0.5) / count;
        return start;
    };
    double length = 0;
    std::vector<Vec3> starts;
    std::vector<Chord> chords;
    for (std::int64_t first = 0; first < pattern.count; first += lines_in_batch) {
        starts.clear();
        chords.clear();
        for (std::int64_t line = first; line < std::min(first + lines_in_batch, pattern.count);
             ++line)
            starts.push_back(start_of(line));
        geometry::Box strip{region.low, region.high};
        strip.low[axes.y] = starts.front()[axes.y];
        strip.high[axes.y] = starts.back()[axes.y];
        for (const BoundedShape& shape : shapes) {
            const geometry::Box& bounds = shape.bounds;
            if (!overlap(bounds, strip)) continue;
            for (std::int64_t line = 0; line < std::ssize(starts); ++line) {
                const Vec3 start = starts[line];
                if (start[axes.z] < bounds.low[axes.z] || start[axes.z] > bounds.high[axes.z])
                    continue;
                add_chords(shape, line, {start, along}, chords);
            }
        }
        length += length_of_union(chords);
    }
    return length / static_cast<double>(pattern.count);
}

Region region_of(const Space& box) {
    const Vec3 half = box.extent() / 2.0;
    return {box.center() - half, box.center() + half};
}

double covered_volume(std::span<const BoundedShape> shapes, const Space& box) {
    const auto share_by = [&](LinePattern pattern) {
        return covered_share(shapes, region_of(box), {0, 1, 2}, pattern);
    };
    const double share = share_by(usual_lines);
    // The error is a share of the whole box, and counts for more where little of that is free.
    return box.volume() * (share < 0.75 ? share : share_by(many_lines));
}

double covered_wall_area(std::span<const BoundedShape> shapes, const Space& box) {
    double area = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (!box.has_walls(axis)) continue;
        const int along = (axis + 1) % box.dimensions;
        for (const double depth : {1e-6, 1 - 1e-6}) {
            Region wall = region_of(box);
            wall.low[axis] = wall.high[axis] = box.low[axis] + depth * box.size[axis];
            area += box.volume() / box.size[axis] *
                    covered_share(shapes, wall, {along, 3 - axis - along, axis},
                                  box.dimensions == 3 ? few_lines : single_line);
        }
    }
    return area;
}

}  // namespace

FreeSpace::FreeSpace(std::span<const Obstacle> obstacles, const Space& start, Vec3 target_size)
    : start_size_(start.size) {
    if (obstacles.empty()) return;
    const Vec3 way = target_size - start.size;
    const std::vector<BoundedShape> shapes = solid_shapes(obstacles, start);
    if (shapes.empty()) return;
    bool is_swept = false;
    for (const auto& [shape, bounds] : shapes) {
        const auto beyond =
            greaterThan(bounds.high, start.low + min(start.size, target_size) * (1 - 1e-6));
        is_swept = is_swept || any(beyond && notEqual(way, Vec3{0}));
    }
    travel_ = is_swept ? largest_part(way) / piston_positions : 0;
    auto covered = std::make_shared<std::vector<Covered>>();
    for (int position = 0; position <= (is_swept ? piston_positions : 0); ++position) {
        Space box = start;
        box.size += clamp(way, -position * travel_, position * travel_);
        covered->push_back({covered_volume(shapes, box), covered_wall_area(shapes, box)});
    }
    covered_ = std::move(covered);
}

OpenSpace FreeSpace::in(const Space& box) const {
    OpenSpace open{box.volume(), box.wall_area(), box.dimensions};
    if (!covered_) return open;
    const std::vector<Covered>& table = *covered_;
    const double place = travel_ > 0 ? largest_part(box.size - start_size_) / travel_ : 0;
    const std::size_t below = std::min(static_cast<std::size_t>(place), table.size() - 1);
    const Covered& low = table[below];
    const Covered& high = table[std::min(below + 1, table.size() - 1)];
    const double share = place - static_cast<double>(below);
    open.volume = std::max(0.0, open.volume - low.volume - share * (high.volume - low.volume));
    open.wall_area =
        std::max(0.0, open.wall_area - low.wall_area - share * (high.wall_area - low.wall_area));
    return open;
}

}  // namespace carom
