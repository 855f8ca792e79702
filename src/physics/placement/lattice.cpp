#include "physics/placement/lattice.hpp"

namespace carom {
namespace {

/// The points of a rectangular mesh whose three indices have an even sum.
class Lattice {
public:
    /// As many planes as keep neighbours `pitch` apart, stretched to fill the confines.
    Lattice(const Space& confines, double pitch) : first_(confines.center()) {
        const Vec3 least_step = confines.dimensions == 3
                                    ? Vec3{pitch / std::numbers::sqrt2}
                                    : Vec3{pitch / 2, pitch * std::numbers::sqrt3 / 2, 1};
        for (int axis = 0; axis < confines.dimensions; ++axis) {
            const double side = confines.size[axis];
            const bool wraps = confines.periodic[axis];
            const double planes = wraps ? 2 * std::floor(side / least_step[axis] / 2)
                                        : std::floor((side - pitch) / least_step[axis]) + 1;
            if (planes < 2) continue;
            planes_[axis] = planes;
            step_[axis] = wraps ? side / planes : (side - pitch) / (planes - 1);
            first_[axis] = confines.low[axis] + (wraps ? step_[axis] : pitch) / 2;
        }
    }

    [[nodiscard]] double site_count() const {
        return std::ceil(planes_.x * planes_.y * planes_.z / 2);
    }

    [[nodiscard]] std::vector<Vec3> free_sites(const SphereIndex& taken, const Obstacles& obstacles,
                                               double radius) const {
        std::vector<Vec3> sites;
        const glm::ivec3 planes{planes_};
        for (int z = 0; z < planes.z; ++z) {
            for (int y = 0; y < planes.y; ++y) {
                for (int x = (y + z) % 2; x < planes.x; x += 2) {
                    const Vec3 site = first_ + Vec3(x, y, z) * step_;
                    if (!taken.overlaps(site, radius) && obstacles.overlap(site, radius).depth == 0)
                        sites.push_back(site);
                }
            }
        }
        return sites;
    }

private:
    Vec3 first_;
    Vec3 step_{0};
    Vec3 planes_{1};
};

/// The greatest pitch, down to `least`, that gives this many sites.
double widest_pitch(const Space& confines, double least, double sites) {
    double too_wide = 2 * largest_part(confines.extent());
    for (int halving = 0; halving < 100; ++halving) {
        const double middle = (least + too_wide) / 2;
        (Lattice(confines, middle).site_count() >= sites ? least : too_wide) = middle;
    }
    return least;
}

}  // namespace

bool place_on_lattice(std::span<Particle> spheres, const Space& confines, SphereIndex& taken,
                      const Obstacles& obstacles, Random random) {
    const double radius = std::ranges::max(spheres, {}, &Particle::radius).radius;
    const auto count = static_cast<double>(spheres.size());
    std::vector<Vec3> sites;
    double wanted = count;
    while (sites.size() < spheres.size()) {
        const Lattice lattice(confines, widest_pitch(confines, 2 * radius, wanted));
        // Other spheres may cover nearly all the confines; give up before memory runs out.
        if (lattice.site_count() < wanted || wanted > 100 * count + 1e6) return false;
        sites = lattice.free_sites(taken, obstacles, radius);
        wanted = std::max(lattice.site_count() + 1, std::floor(wanted * 1.05));
    }

    std::size_t placed = 0;
    for (std::size_t site = 0; placed < spheres.size(); ++site) {
        const auto sites_left = static_cast<double>(sites.size() - site);
        if (random.uniform() * sites_left >= static_cast<double>(spheres.size() - placed)) continue;
        spheres[placed].position = sites[site];
        taken.insert(sites[site], spheres[placed++].radius, 0);
    }
    return true;
}

}  // namespace carom
