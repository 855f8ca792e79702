#include "geometry/weld.hpp"

#include <unordered_map>

#include "geometry/bounds.hpp"
#include "geometry/facet.hpp"
#include "geometry/locality.hpp"

namespace carom::geometry {
namespace {

/// Numbers points, and gives those that are close together one number.
class CornerTable {
public:
    CornerTable(Vec3 origin, double tolerance, std::vector<Vec3>& corners)
        : origin_(origin), tolerance_(tolerance), corners_(corners) {}

    std::uint32_t number_of(Vec3 point) {
        const Cell first = cell_of(point - tolerance_);
        const Cell last = cell_of(point + tolerance_);
        for (Cell cell = first; cell.z <= last.z; ++cell.z) {
            for (cell.y = first.y; cell.y <= last.y; ++cell.y) {
                for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                    const auto found = latest_.find(key_of(cell));
                    if (found == latest_.end()) continue;
                    for (std::uint32_t i = found->second; i != none; i = earlier_[i]) {
                        if (largest_part(corners_[i] - point) <= tolerance_) return i;
                    }
                }
            }
        }
        const auto number = static_cast<std::uint32_t>(corners_.size());
        std::uint32_t& latest = latest_.try_emplace(key_of(cell_of(point)), none).first->second;
        earlier_.push_back(latest);
        corners_.push_back(point);
        return latest = number;
    }

    static constexpr std::uint32_t none = ~0U;

private:
    using Cell = glm::vec<3, std::int64_t>;

    [[nodiscard]] Cell cell_of(Vec3 point) const {
        return Cell{floor((point - origin_) / (8 * tolerance_) + 0.5)};
    }
    [[nodiscard]] static std::uint64_t key_of(Cell cell) {
        return cell_key(cell.x, cell.y, cell.z);
    }

    Vec3 origin_;
    double tolerance_;
    std::vector<Vec3>& corners_;
    std::unordered_map<std::uint64_t, std::uint32_t> latest_;  // By cell.
    std::vector<std::uint32_t> earlier_;                       // By corner: the next in its cell.
};

}  // namespace

Box bounds(const TriangleMesh& mesh) {
    Box box = empty_box;
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t corner : triangle) box = including(box, mesh.vertices[corner]);
    }
    return box;
}

double weld_tolerance(const TriangleMesh& mesh) {
    std::vector<double> sides;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += mesh.triangles.size() / 1000 + 1) {
        const auto [a, b, c] = mesh.triangles[i];
        sides.push_back(
            length(Facet(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]).longest_side()));
    }
    if (sides.empty()) return 1;
    std::ranges::sort(sides);
    const Box box = bounds(mesh);
    const double size = largest_part(box.high - box.low);
    if (size == 0) return 1;
    // One huge triangle must not weld a fine part beside it shut.
    return std::clamp(1e-3 * sides[sides.size() / 2], 1e-12 * size, 1e-6 * size);
}

TriangleMesh welded(const TriangleMesh& mesh, double tolerance) {
    TriangleMesh result;
    CornerTable table(bounds(mesh).low, tolerance, result.vertices);
    std::vector<std::uint32_t> numbers(mesh.vertices.size(), CornerTable::none);
    for (std::array<std::uint32_t, 3> triangle : mesh.triangles) {
        for (std::uint32_t& corner : triangle) {
            if (numbers[corner] == CornerTable::none)
                numbers[corner] = table.number_of(mesh.vertices[corner]);
            corner = numbers[corner];
        }
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
        const auto [a, b, c] = triangle;
        if (a != b && b != c && c != a) result.triangles.push_back(triangle);
    }
    std::ranges::sort(result.triangles);
    result.triangles.erase(std::ranges::unique(result.triangles).begin(), result.triangles.end());
    return result;
}

}  // namespace carom::geometry
