#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <cstdlib>
#include <list>

#include "trial.hpp"

namespace {

btVector3 vector_of(Trial::Triple parts) {
    return {parts[0], parts[1], parts[2]};
}

Trial::Triple triple_of(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// With its usual margins and thresholds, an elastic gas gains a quarter of its energy a second.
void tune_for_a_gas(btContactSolverInfo& settings) {
    gContactBreakingThreshold = 1e-4F;
    settings.m_restitutionVelocityThreshold = 0;
    settings.m_splitImpulsePenetrationThreshold = 0;
}

}  // namespace

int main(int count, char** words) try {
    const Trial trial({words, words + count});
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broad_phase;
    broad_phase.m_deferedcollide = true;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
    world.setGravity({0, -trial.gravity, 0});
    world.setForceUpdateAllAabbs(false);
    if (!trial.is_pile) tune_for_a_gas(world.getSolverInfo());

    std::list<btRigidBody> bodies;
    const auto place = [&](btCollisionShape* shape, float mass, Trial::Triple center) {
        const float inertia = 0.4F * mass * Trial::radius * Trial::radius;
        btRigidBody* body =
            &bodies.emplace_back(mass, nullptr, shape, btVector3{inertia, inertia, inertia});
        body->setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), vector_of(center)));
        // A contact takes the product of its bodies' values.
        body->setRestitution(std::sqrt(trial.restitution));
        body->setFriction(std::sqrt(trial.friction));
        body->setFlags(0);  // No gyroscopic term.
        world.addRigidBody(body);
        return body;
    };
    btSphereShape ball(Trial::radius);
    std::vector<btRigidBody*> balls;
    for (const Trial::Sphere& sphere : trial.spheres) {
        balls.push_back(place(&ball, 1, sphere.position));
        balls.back()->setLinearVelocity(vector_of(sphere.velocity));
        balls.back()->setActivationState(DISABLE_DEACTIVATION);
    }
    std::list<btBoxShape> slabs;
    for (const Trial::Slab& wall : trial.walls())
        place(&slabs.emplace_back(vector_of(wall.half_size)), 0, wall.center);
    broad_phase.optimize();

    trial.run([&] { world.stepSimulation(Trial::step, 0); },
              [&](std::size_t index) {
                  return Trial::Sphere{triple_of(balls[index]->getCenterOfMassPosition()),
                                       triple_of(balls[index]->getLinearVelocity())};
              });
    std::_Exit(0);  // Taking a large world apart takes minutes.
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
