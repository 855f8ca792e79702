#include "render/section.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

constexpr std::size_t most_fill_triangles = 500'000;

}  // namespace

std::optional<Vec2> span_within(const Region& room, Vec3 origin, Vec3 direction) {
    Vec2 span{-HUGE_VAL, HUGE_VAL};
    for (int axis = 0; axis < 3; ++axis) {
        const Vec2 gaps = Vec2{room.low[axis], room.high[axis]} - origin[axis];
        if (direction[axis] == 0) {
            if (gaps.x > 0 || gaps.y < 0) return std::nullopt;
            continue;
        }
        const Vec2 times = gaps / direction[axis];
        span = {std::max(span.x, std::min(times.x, times.y)),
                std::min(span.y, std::max(times.x, times.y))};
    }
    return span.x <= span.y ? std::optional(span) : std::nullopt;
}

std::optional<Segment> part_within(const Region& room, const Segment& segment) {
    const Vec3 course = segment[1] - segment[0];
    const std::optional<Vec2> span = span_within(room, segment[0], course);
    if (!span || span->x >= 1 || span->y <= 0) return std::nullopt;
    return Segment{segment[0] + course * std::max(span->x, 0.0),
                   segment[0] + course * std::min(span->y, 1.0)};
}

Region posed_bounds(const Region& own, const Mat3& pose, Vec3 shift) {
    const Vec3 middle = pose * (own.low + own.high) / 2.0 + shift;
    const Vec3 half = Mat3{abs(pose[0]), abs(pose[1]), abs(pose[2])} * (own.high - own.low) / 2.0;
    return {middle - half, middle + half};
}

std::vector<Segment> section_of(const TriangleMesh& mesh, const Mat3& pose, Vec3 shift, int axis,
                                double level) {
    const Vec3 normal{pose[0][axis], pose[1][axis], pose[2][axis]};
    std::vector<double> heights(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, heights.begin(),
                           [&](Vec3 vertex) { return dot(normal, vertex) + shift[axis] - level; });
    std::vector<Segment> segments;
    for (const auto& triangle : mesh.triangles) {
        Segment segment;
        std::size_t found = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            std::uint32_t below = triangle[i];
            std::uint32_t above = triangle[(i + 1) % 3];
            if ((heights[below] > 0) == (heights[above] > 0)) continue;
            // Both triangles at an edge must find the very same point.
            if (heights[below] > 0) std::swap(below, above);
            const double share = heights[below] / (heights[below] - heights[above]);
            Vec3& point = segment[found++];
            point = pose * mix(mesh.vertices[below], mesh.vertices[above], share) + shift;
            point[axis] = level;
        }
        if (found == 2) segments.push_back(segment);
    }
    return segments;
}

// A sweep cuts the plane into strips at the segments' ends. In each strip, the segments pair up
// from one side into trapezoids.
TriangleMesh filled(std::span<const Segment> outline, int axis) {
    const int across = (axis + 1) % 3;
    const int along = (axis + 2) % 3;
    std::vector<Segment> waiting;
    std::vector<double> levels;
    for (Segment segment : outline) {
        if (segment[0][along] > segment[1][along]) std::swap(segment[0], segment[1]);
        levels.insert(levels.end(), {segment[0][along], segment[1][along]});
        waiting.push_back(segment);
    }
    std::ranges::sort(waiting, std::greater{}, [&](const Segment& s) { return s[0][along]; });
    std::ranges::sort(levels);
    levels.erase(std::ranges::unique(levels).begin(), levels.end());
    const auto at = [&](const Segment& s, double level) {
        Vec3 point = mix(s[0], s[1], (level - s[0][along]) / (s[1][along] - s[0][along]));
        point[along] = level;
        return point;
    };

    TriangleMesh mesh;
    std::vector<Segment> active;
    for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
        const double low = levels[i];
        const double high = levels[i + 1];
        for (; !waiting.empty() && waiting.back()[0][along] <= low; waiting.pop_back())
            active.push_back(waiting.back());
        std::erase_if(active, [&](const Segment& s) { return s[1][along] <= low; });
        std::ranges::sort(active, {},
                          [&](const Segment& s) { return at(s, (low + high) / 2)[across]; });
        for (std::size_t k = 0; k + 1 < active.size(); k += 2) {
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.insert(mesh.vertices.end(),
                                 {at(active[k], low), at(active[k + 1], low), at(active[k], high),
                                  at(active[k + 1], high)});
            mesh.triangles.push_back({first, first + 1, first + 2});
            mesh.triangles.push_back({first + 2, first + 1, first + 3});
        }
        if (mesh.triangles.size() > most_fill_triangles) return {};
    }
    return mesh;
}

}  // namespace carom
