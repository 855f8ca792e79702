#include <fmt/format.h>
#include <libqhull_r/qhull_ra.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <string>

#include "carom/error.hpp"
#include "carom/geometry.hpp"
#include "model/space.hpp"

namespace carom::geometry {
namespace {

/// Thinner than this share of the coordinates, a hull's faces are lost in rounding.
constexpr double least_thickness = 1e-12;

bool has_volume(std::span<const Vec3> points) {
    if (points.size() < 4) return false;
    double scale = 0;
    for (const Vec3& point : points) {
        if (!std::isfinite(point.x + point.y + point.z)) return false;
        scale = std::max(scale, largest_part(point));
    }
    // Gram and Schmidt: each round takes away the direction in which most is left.
    std::vector<Vec3> rest;
    for (const Vec3& point : points) rest.push_back((point - points.front()) / scale);
    for (int round = 0; round < 3; ++round) {
        const Vec3 longest = std::ranges::max(rest, {}, squared);
        if (!(length(longest) > least_thickness)) return false;
        for (Vec3& offset : rest) offset -= longest * (dot(offset, longest) / squared(longest));
    }
    return true;
}

/// One run of Qhull, on points brought to about unit size.
class Qhull {
public:
    explicit Qhull(std::span<const Vec3> points) {
        double extent = 0;
        double farthest = 0;
        for (const Vec3& point : points) {
            extent = std::max(extent, largest_part(point - points.front()));
            farthest = std::max(farthest, largest_part(point));
        }
        for (const Vec3& point : points) {
            const Vec3 scaled = (point - points.front()) * std::ldexp(1.0, -std::ilogb(extent));
            coordinates_.insert(coordinates_.end(), {scaled.x, scaled.y, scaled.z});
        }
        // No warnings of thin hulls; and faces that only rounding has creased are merged.
        std::string options = fmt::format("qhull Pp C-{:g}", 0x1p-48 * farthest / extent);
        qh_zero(&state_, stderr);
        succeeded_ = qh_new_qhull(&state_, 3, static_cast<int>(points.size()), coordinates_.data(),
                                  False, options.data(), nullptr, stderr) == 0;
    }
    Qhull(const Qhull&) = delete;
    Qhull& operator=(const Qhull&) = delete;
    ~Qhull() {
        int blocks_left = 0;
        int bytes_left = 0;
        qh_freeqhull(&state_, False);
        qh_memfreeshort(&state_, &blocks_left, &bytes_left);
    }

    /// Corners are places among the points, in order around the face, one way or the other.
    std::vector<Hull::Face> faces() {
        std::vector<Hull::Face> faces;
        for (facetT* facet = state_.facet_list; succeeded_ && facet->next; facet = facet->next) {
            Hull::Face& face = faces.emplace_back();
            face.normal = {facet->normal[0], facet->normal[1], facet->normal[2]};
            setT* ring = qh_facet3vertex(&state_, facet);
            for (int i = 0; i < qh_setsize(&state_, ring); ++i) {
                face.corners.push_back(qh_pointid(&state_, SETelemt_(ring, i, vertexT)->point));
            }
            qh_settempfree(&state_, &ring);
        }
        return faces;
    }

private:
    qhT state_;
    std::vector<double> coordinates_;
    bool succeeded_;
};

bool runs_clockwise(const Hull::Face& face, std::span<const Vec3> points) {
    const auto spoke = [&](std::size_t i) {
        return points[face.corners[i]] - points[face.corners[0]];
    };
    Vec3 area{0};
    for (std::size_t i = 2; i < face.corners.size(); ++i) area += cross(spoke(i - 1), spoke(i));
    return dot(area, face.normal) < 0;
}

}  // namespace

Hull::Hull(std::span<const Vec3> points) {
    if (has_volume(points)) faces_ = Qhull(points).faces();
    if (faces_.empty())
        throw Error("a hull needs at least four finite points that are not all in one plane");
    std::map<int, int> corner_of_point;
    for (Face& face : faces_) {
        if (runs_clockwise(face, points)) std::ranges::reverse(face.corners);
        for (int& corner : face.corners) {
            const auto [found, is_new] =
                corner_of_point.try_emplace(corner, static_cast<int>(corners_.size()));
            if (is_new) corners_.push_back(points[corner]);
            corner = found->second;
        }
    }
    find_edges();
}

Hull::Hull(const Box& box) {
    if (!all(lessThan(box.low, box.high)))
        throw Error("a box's low corner must be below its high corner along every axis");
    for (int bits = 0; bits < 8; ++bits) {
        corners_.push_back(mix(box.low, box.high, glm::bvec3(bits & 1, bits & 2, bits & 4)));
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int up = 1 << axis;
        const int first = 1 << (axis + 1) % 3;
        const int second = 1 << (axis + 2) % 3;
        faces_.push_back({-Mat3{1}[axis], {0, second, first + second, first}});
        faces_.push_back({Mat3{1}[axis], {up, up + first, up + first + second, up + second}});
    }
    find_edges();
}

void Hull::find_edges() {
    std::map<std::pair<int, int>, std::size_t> edge_between;
    for (int face = 0; face < std::ssize(faces_); ++face) {
        int from = faces_[face].corners.back();
        for (const int to : faces_[face].corners) {
            const auto [found, is_new] =
                edge_between.try_emplace(std::minmax(from, to), edges_.size());
            if (is_new) edges_.push_back({{from, to}, {face, face}});
            edges_[found->second].faces[1] = face;
            from = to;
        }
    }
}

Hull Hull::placed(Quat rotation, Vec3 translation) const {
    const Mat3 turn = mat3_cast(normalize(rotation));
    Hull moved = *this;
    for (Vec3& corner : moved.corners_) corner = turn * corner + translation;
    for (Face& face : moved.faces_) face.normal = turn * face.normal;
    return moved;
}

}  // namespace carom::geometry
