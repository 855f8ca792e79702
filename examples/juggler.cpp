// Keeps a ball in the air: whenever it lands, it is thrown up again, a little higher.

#include <carom/simulation.hpp>
#include <iostream>

int main() {
    carom::Simulation simulation{carom::Scene{}};
    simulation.set({{"physics.gravity", "[0, -10, 0]"}, {"physics.restitution", "0.5"}});
    const std::int64_t ball = simulation.add({.position = {5, 5.5, 5}});

    int landings = 0;
    while (landings < 3) {
        for (const carom::CollisionEvent& hit : simulation.advance_with_collisions(0.05)) {
            std::cout << "At time " << hit.time << " the floor gives an impulse of "
                      << hit.impulse.y << ".\n";
            simulation.update({.id = ball, .velocity = carom::Vec3{0, 5 + ++landings, 0}});
        }
    }
    simulation.remove(ball);
    std::cout << simulation.measure().spheres << " spheres are left.\n";
}
