#include <Jolt/Jolt.h>
// The other headers need that one first.
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "trial.hpp"

namespace {

enum Layer : JPH::ObjectLayer { walls, balls, layer_count };

struct TreeForEachLayer final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override { return layer_count; }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(layer);
    }
};

JPH::Vec3 vector_of(Trial::Triple parts) {
    return {parts[0], parts[1], parts[2]};
}

Trial::Triple triple_of(JPH::Vec3 vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}

JPH::PhysicsSettings settings_for(const Trial& trial) {
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = false;
    if (trial.is_pile) return settings;
    // With the usual values, an elastic gas loses nearly 1% of its energy a second.
    settings.mSpeculativeContactDistance = 0;
    settings.mMinVelocityForRestitution = 0;
    settings.mUseBodyPairContactCache = false;
    return settings;
}

JPH::BodyCreationSettings body_for(const Trial& trial, const JPH::Shape* shape,
                                   Trial::Triple center, Layer layer) {
    JPH::BodyCreationSettings body(
        shape, vector_of(center), JPH::Quat::sIdentity(),
        layer == balls ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static, layer);
    body.mRestitution = trial.restitution;
    body.mFriction = trial.friction;
    body.mLinearDamping = 0;
    body.mAngularDamping = 0;
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = 1;
    return body;
}

}  // namespace

int main(int count, char** words) try {
    const Trial trial({words, words + count});
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();

    const auto spheres = static_cast<JPH::uint>(trial.spheres.size());
    const JPH::uint most_contacts = 1000 + spheres * (trial.is_pile ? 6 : 1);
    const TreeForEachLayer trees;
    const JPH::ObjectVsBroadPhaseLayerFilter any_tree;
    const JPH::ObjectLayerPairFilter any_pair;
    JPH::PhysicsSystem system;
    system.Init(spheres + 6, 0, 2 * most_contacts, most_contacts, trees, any_tree, any_pair);
    system.SetGravity({0, -trial.gravity, 0});
    system.SetPhysicsSettings(settings_for(trial));

    JPH::BodyInterface& bodies = system.GetBodyInterfaceNoLock();
    for (const Trial::Slab& wall : trial.walls()) {
        bodies.CreateAndAddBody(
            body_for(trial, new JPH::BoxShape(vector_of(wall.half_size)), wall.center, walls),
            JPH::EActivation::DontActivate);
    }
    const JPH::ShapeRefC ball = new JPH::SphereShape(Trial::radius);
    std::vector<JPH::BodyID> ids;
    for (const Trial::Sphere& sphere : trial.spheres) {
        JPH::BodyCreationSettings body = body_for(trial, ball, sphere.position, balls);
        body.mLinearVelocity = vector_of(sphere.velocity);
        ids.push_back(bodies.CreateBody(body)->GetID());
    }
    std::vector<JPH::BodyID> shuffled = ids;
    const auto prepared = bodies.AddBodiesPrepare(shuffled.data(), static_cast<int>(spheres));
    bodies.AddBodiesFinalize(shuffled.data(), static_cast<int>(spheres), prepared,
                             JPH::EActivation::Activate);
    system.OptimizeBroadPhase();

    JPH::TempAllocatorImpl memory(20'000'000 + 1500 * most_contacts);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    const auto advance = [&] {
        if (system.Update(Trial::step, 1, &memory, &jobs) != JPH::EPhysicsUpdateError::None)
            throw std::runtime_error("Jolt ran out of room for contacts");
    };
    trial.run(advance, [&](std::size_t index) {
        return Trial::Sphere{triple_of(bodies.GetPosition(ids[index])),
                             triple_of(bodies.GetLinearVelocity(ids[index]))};
    });
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
