#include "physics/stepped/ghosts.hpp"

#include "physics/stepped/seams.hpp"

namespace carom::stepped {

void place_ghosts(Assembly& assembly, const World& world, const Workers& workers, double elapsed) {
    const NeighborPair* const pairs = assembly.pairs.data() + assembly.sphere_pairs();
    std::array<Wall, Wall::count> walls;
    std::array<Surface, Wall::count> planes;
    for (std::uint32_t number = 0; number < Wall::count; ++number) {
        walls[number] = world.wall(number);
        planes[number] = Boundary(world, number).surface(Vec3{0}, 0);
    }
    workers.for_each_chunk(assembly.ghosts.size(), [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const NeighborPair& pair = pairs[i];
            const Body& sphere = assembly.bodies[pair.a];
            Ghost& ghost = assembly.ghosts[i];
            const std::uint32_t number = ghost.boundary;
            const Surface surface = ghost.surface =
                number < Wall::count
                    ? Surface{walls[number].gap(sphere.position, 0), planes[number].normal,
                              planes[number].velocity}
                    : assembly.boundary_of(pair, world).surface(sphere.position, 0);
            // Even a centre that is past the surface must be pushed back.
            const double distance = std::max(surface.distance, 1e-3 * sphere.radius);
            assembly.bodies[pair.b] = {sphere.position + surface.normal * distance, 0,
                                       surface.velocity};
            assembly.loads[pair.b] = {};
            if (const Drive* drive = world.drives.of(number)) {
                Body& body = assembly.bodies[pair.b];
                body.velocity -=
                    assembly.boundary_of(pair, world).acceleration(body.position) * (elapsed / 2);
                ghost.spin = drive->now().spin;
                ghost.torque = Vec3{0};
            }
        }
    });
    if (world.obstacles.any_parts()) share_overlaps(assembly, world, workers);
}

}  // namespace carom::stepped
