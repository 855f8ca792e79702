#include "geometry/mesh.hpp"

#include <map>
#include <mutex>

#include "carom/error.hpp"
#include "geometry/patches.hpp"
#include "geometry/weld.hpp"

namespace carom::geometry {

MeshIndex make_index(const TriangleMesh& untidy) {
    const double tolerance = weld_tolerance(untidy);
    const TriangleMesh mesh = welded(untidy, tolerance);
    if (mesh.triangles.empty()) throw Error("it has no triangle with three different corners");
    Patches patches = patches_of(mesh, tolerance);
    FacetTree tree(std::move(patches.facets), patches.parts);
    const Box box = bounds(mesh);
    DistanceGrid grid(tree, box);
    return {std::move(tree), box, std::move(grid), patches.is_closed, patches.is_oriented};
}

std::shared_ptr<const MeshIndex> index_of(const std::shared_ptr<const TriangleMesh>& mesh) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const TriangleMesh>, std::shared_ptr<const MeshIndex>,
                    std::owner_less<>>
        made;
    {
        const std::scoped_lock lock(mutex);
        if (const auto found = made.find(mesh); found != made.end()) return found->second;
        std::erase_if(made, [](const auto& entry) { return entry.first.expired(); });
    }
    // Without the lock, so that a large mesh does not hold up the window's use of a small one.
    auto index = std::make_shared<const MeshIndex>(make_index(*mesh));
    const std::scoped_lock lock(mutex);
    return made.try_emplace(mesh, std::move(index)).first->second;
}

std::vector<Hit> crossings(const Ray& line, const Mesh& mesh) {
    std::vector<Hit> hits;
    mesh.index->tree.find_crossings({line.origin / mesh.scale, line.direction / mesh.scale}, hits);
    std::ranges::stable_sort(hits, {}, &Hit::t);
    // A line through an edge has met both of its facets.
    const auto is_same = [&](const Hit& a, const Hit& b) {
        return b.t - a.t <= 1e-12 * std::abs(b.t) &&
               dot(a.normal, line.direction) * dot(b.normal, line.direction) > 0;
    };
    hits.erase(std::ranges::unique(hits, is_same).begin(), hits.end());
    return hits;
}

std::vector<Vec2> chords(const Ray& line, const Mesh& mesh) {
    std::vector<Vec2> inside;
    // The winding number lets bodies overlap. With flipped faces, only its parity means anything.
    int winding = 0;
    double entered = 0;
    for (const Hit& hit : crossings(line, mesh)) {
        if (winding == 0) entered = hit.t;
        winding = mesh.index->is_oriented ? winding + (dot(hit.normal, line.direction) < 0 ? 1 : -1)
                                          : 1 - winding;
        if (winding == 0) inside.emplace_back(entered, hit.t);
    }
    return inside;
}

bool contains(const Mesh& mesh, Vec3 point) {
    if (!mesh.is_solid || !contains(mesh.index->bounds, point / mesh.scale)) return false;
    // No drawing has edges along this direction, and it is so level that it leaves the walls of a
    // 2D section through their sides, not through their open ends.
    const Ray line{point, {0.8191, 0.5573, 0.1361}};
    return std::ranges::any_of(chords(line, mesh),
                               [](Vec2 chord) { return chord.x <= 0 && chord.y >= 0; });
}

}  // namespace carom::geometry
