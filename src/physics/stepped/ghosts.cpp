#include "physics/stepped/ghosts.hpp"

#include "physics/stepped/seams.hpp"

namespace carom::stepped {

void place_ghosts(Assembly& assembly, const World& world, const Workers& workers) {
    const NeighborPair* const pairs = assembly.pairs.data() + assembly.sphere_pairs();
    std::array<Wall, Wall::count> walls;
    std::array<Vec3, Wall::count> normals;
    for (std::uint32_t number = 0; number < Wall::count; ++number)
        normals[number] = (walls[number] = world.wall(number)).normal();
    workers.for_each_chunk(assembly.ghosts.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t ghost = first; ghost < end; ++ghost) {
            const NeighborPair& pair = pairs[ghost];
            const Body& sphere = assembly.bodies[pair.a];
            const std::uint32_t number = assembly.ghosts[ghost].boundary;
            const Surface surface = assembly.ghosts[ghost].surface =
                number < Wall::count
                    ? Surface{walls[number].gap(sphere.position, 0), normals[number],
                              normals[number] * walls[number].speed}
                    : assembly.boundary_of(pair, world).surface(sphere.position, 0);
            // Even a centre that is past the surface must be pushed back.
            const double distance = std::max(surface.distance, 1e-3 * sphere.radius);
            assembly.bodies[pair.b] = {sphere.position + surface.normal * distance, 0,
                                       surface.velocity};
            assembly.loads[pair.b] = {};
        }
    });
    if (world.obstacles.any_parts()) share_overlaps(assembly, world, workers);
}

}  // namespace carom::stepped
