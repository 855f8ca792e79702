#include "geometry/polygon.hpp"

#include <algorithm>

namespace carom::geometry {
namespace {

/// What is left of a face while its ears are clipped, one by one.
class EarClipper {
public:
    EarClipper(std::span<const std::uint32_t> corners, std::span<const Vec3> vertices)
        : ring_(corners.begin(), corners.end()), vertices_(vertices) {
        for (std::size_t i = 2; i < size(); ++i) normal_ += cross(at(i - 1) - at(0), at(i) - at(0));
    }

    [[nodiscard]] std::size_t size() const { return ring_.size(); }

    [[nodiscard]] bool is_convex() const {
        for (std::size_t i = 0; i < size(); ++i) {
            if (turn(at(i), at(i + 1), at(i + 2)) < 0) return false;
        }
        return true;
    }

    /// A face that crosses itself may have no ear, and then loses any corner.
    std::array<std::uint32_t, 3> clip() {
        for (std::size_t tried = 0; tried < size() && !is_ear(next_); ++tried) ++next_;
        next_ %= size();
        const std::size_t tip = (next_ + 1) % size();
        const std::array ear{ring_[next_], ring_[tip], ring_[(tip + 1) % size()]};
        ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
        return ear;
    }

private:
    [[nodiscard]] Vec3 at(std::size_t place) const { return vertices_[ring_[place % size()]]; }
    /// Positive to the left.
    [[nodiscard]] double turn(Vec3 a, Vec3 b, Vec3 c) const {
        return dot(cross(b - a, c - b), normal_);
    }

    [[nodiscard]] bool is_ear(std::size_t first) const {
        const Vec3 a = at(first);
        const Vec3 b = at(first + 1);
        const Vec3 c = at(first + 2);
        // A face with a hole passes some points twice.
        const auto is_inside = [&](std::uint32_t corner) {
            const Vec3 p = vertices_[corner];
            return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a &&
                   p != b && p != c;
        };
        return a == b || b == c || (turn(a, b, c) > 0 && std::ranges::none_of(ring_, is_inside));
    }

    std::vector<std::uint32_t> ring_;
    std::span<const Vec3> vertices_;
    Vec3 normal_{0};
    std::size_t next_ = 0;
};

}  // namespace

bool add_polygon(std::span<const std::uint32_t> corners, TriangleMesh& mesh) {
    if (corners.size() > 3) {
        if (EarClipper clipper(corners, mesh.vertices); !clipper.is_convex()) {
            if (corners.size() > most_concave_corners) return false;
            while (clipper.size() > 2) mesh.triangles.push_back(clipper.clip());
            return true;
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    return true;
}

}  // namespace carom::geometry
